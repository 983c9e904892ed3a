receive("suite-large/data/choices-7.js",{
"lines":[
["cart","chemistry-fail","0.118","The defaults won on 3 of 3 splits.","criterion = entropy\nmax_depth = 5 (2 to 5)\nmin_samples_leaf = 2 (1 to 4)"],
["cart","county-executions","0.00973","criterion = gini (on 2 of 3 splits)\nmax_depth = None (on 2 of 3 splits)\nmin_samples_leaf = 1\nThe defaults won on 2 of 3 splits.","criterion = entropy\nmax_depth = 2 (2 to 3)\nmin_samples_leaf = 1 (1 to 10)"],
["cart","flight-cancelled","0.031","The defaults won on 3 of 3 splits.","criterion = entropy (on 2 of 3 splits)\nmax_depth = 4 (2 to 4)\nmin_samples_leaf = 9 (4 to 10)"],
["cart","gss-abortion","0.106","criterion = gini (on 2 of 3 splits)\nmax_depth = 17 (on 1 of 3 splits)\nmin_samples_leaf = 1\nThe defaults won on 1 of 3 splits.","criterion = entropy (on 2 of 3 splits)\nmax_depth = 5 (4 to 7)\nmin_samples_leaf = 4 (1 to 11)"],
["cart","police-search","0.0914","The defaults won on 3 of 3 splits.","criterion = entropy (on 2 of 3 splits)\nmax_depth = 8 (6 to 8)\nmin_samples_leaf = 45 (35 to 45)"]
],
"tuning":[

]
});
