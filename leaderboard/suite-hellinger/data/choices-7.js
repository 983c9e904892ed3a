receive("suite-hellinger/data/choices-7.js",{
"lines":[
["cart","abalone19","0.00347","criterion = gini (on 4 of 5 splits)\nmax_depth = 5 (on 1 of 5 splits)\nmin_samples_leaf = 1 (1 to 6)\nThe defaults won on 1 of 5 splits.","criterion = gini\nmax_depth = 4 (2 to 5)\nmin_samples_leaf = 2 (1 to 3)"],
["cart","appendicitis","0.5","criterion = entropy (on 3 of 5 splits)\nmax_depth = 11 (on 1 of 5 splits)\nmin_samples_leaf = 1 (1 to 5)\nThe defaults won on 1 of 5 splits.","criterion = entropy (on 4 of 5 splits)\nmax_depth = 8 (5 to 28)\nmin_samples_leaf = 3 (1 to 5)"],
["cart","car-good","0.0833","criterion = gini\nmax_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1 (1 to 3)\nThe defaults won on 3 of 5 splits.","criterion = gini (on 3 of 5 splits)\nmax_depth = 10 (6 to 32)\nmin_samples_leaf = 4 (2 to 12)"],
["cart","contraceptive","0.245","criterion = gini (on 3 of 5 splits)\nmax_depth = 6 (2 to 28)\nmin_samples_leaf = 8 (1 to 47)","criterion = entropy (on 3 of 5 splits)\nmax_depth = 9 (5 to 31)\nmin_samples_leaf = 8 (1 to 47)"],
["cart","dermatology-6","0.5","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["cart","ecoli3","0.17","criterion = entropy (on 3 of 5 splits)\nmax_depth = 14 (2 to 31)\nmin_samples_leaf = 5 (1 to 8)","criterion = entropy (on 3 of 5 splits)\nmax_depth = 10 (2 to 31)\nmin_samples_leaf = 3 (1 to 8)"],
["cart","flare-F","0.0747","criterion = gini (on 4 of 5 splits)\nmax_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 1 (1 to 2)\nThe defaults won on 2 of 5 splits.","criterion = gini (on 4 of 5 splits)\nmax_depth = 4 (2 to 32)\nmin_samples_leaf = 10 (7 to 10)"],
["cart","german","0.342","criterion = gini (on 4 of 5 splits)\nmax_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 4 (1 to 8)\nThe defaults won on 2 of 5 splits.","criterion = gini (on 3 of 5 splits)\nmax_depth = 7 (3 to 9)\nmin_samples_leaf = 8 (4 to 21)"],
["cart","glass6","0.5","criterion = gini (on 3 of 5 splits)\nmax_depth = 9 (on 2 of 5 splits)\nmin_samples_leaf = 2 (1 to 3)\nThe defaults won on 1 of 5 splits.","criterion = gini (on 4 of 5 splits)\nmax_depth = 4 (on 1 of 5 splits)\nmin_samples_leaf = 2 (1 to 6)\nThe defaults won on 1 of 5 splits."],
["cart","haberman","0.347","criterion = gini (on 4 of 5 splits)\nmax_depth = 3 (2 to 32)\nmin_samples_leaf = 4 (1 to 19)","criterion = gini (on 4 of 5 splits)\nmax_depth = 27 (9 to 32)\nmin_samples_leaf = 19 (10 to 19)"],
["cart","hepatitis","0.275","criterion = gini (on 4 of 5 splits)\nmax_depth = 4 (on 2 of 5 splits)\nmin_samples_leaf = 3 (1 to 3)\nThe defaults won on 1 of 5 splits.","criterion = gini\nmax_depth = 27 (on 1 of 5 splits)\nmin_samples_leaf = 5 (1 to 7)\nThe defaults won on 1 of 5 splits."],
["cart","hypothyroid","0.0896","criterion = entropy (on 4 of 5 splits)\nmax_depth = 32 (on 2 of 5 splits)\nmin_samples_leaf = 7 (1 to 17)\nThe defaults won on 1 of 5 splits.","criterion = entropy (on 3 of 5 splits)\nmax_depth = 5 (2 to 9)\nmin_samples_leaf = 4 (1 to 23)"],
["cart","kc1","0.144","criterion = gini (on 4 of 5 splits)\nmax_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1\nThe defaults won on 3 of 5 splits.","criterion = entropy (on 3 of 5 splits)\nmax_depth = 4 (2 to 20)\nmin_samples_leaf = 11 (1 to 49)"],
["cart","kr-vs-k-zero_vs_eight","0.5","criterion = gini (on 4 of 5 splits)\nmax_depth = None (on 4 of 5 splits)\nmin_samples_leaf = 1\nThe defaults won on 4 of 5 splits.","criterion = gini (on 4 of 5 splits)\nmax_depth = None (on 4 of 5 splits)\nmin_samples_leaf = 1\nThe defaults won on 4 of 5 splits."],
["cart","new_thyroid1","0.317","criterion = entropy (on 4 of 5 splits)\nmax_depth = 10 (2 to 30)\nmin_samples_leaf = 3 (2 to 5)","criterion = entropy (on 3 of 5 splits)\nmax_depth = 16 (2 to 30)\nmin_samples_leaf = 3 (2 to 4)"],
["cart","page-blocks-1-3_vs_4","0.5","criterion = gini (on 4 of 5 splits)\nmax_depth = None (on 4 of 5 splits)\nmin_samples_leaf = 1 (1 to 2)\nThe defaults won on 4 of 5 splits.","criterion = gini (on 4 of 5 splits)\nmax_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1 (1 to 3)\nThe defaults won on 3 of 5 splits."],
["cart","pc1","0.0635","criterion = gini (on 4 of 5 splits)\nmax_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1\nThe defaults won on 3 of 5 splits.","criterion = entropy (on 4 of 5 splits)\nmax_depth = 4 (2 to 5)\nmin_samples_leaf = 9 (2 to 17)"],
["cart","poker-8-9_vs_6","0.25","criterion = gini (on 3 of 5 splits)\nmax_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 1 (1 to 2)\nThe defaults won on 2 of 5 splits.","criterion = gini (on 3 of 5 splits)\nmax_depth = 14 (on 1 of 5 splits)\nmin_samples_leaf = 2 (1 to 6)\nThe defaults won on 1 of 5 splits."],
["cart","spectfheart","0.218","criterion = entropy (on 4 of 5 splits)\nmax_depth = 3 (2 to 8)\nmin_samples_leaf = 4 (4 to 12)","criterion = entropy (on 4 of 5 splits)\nmax_depth = 3 (2 to 8)\nmin_samples_leaf = 5 (4 to 12)"],
["cart","vehicle1","0.183","criterion = entropy (on 3 of 5 splits)\nmax_depth = 6 (on 2 of 5 splits)\nmin_samples_leaf = 1 (1 to 3)\nThe defaults won on 1 of 5 splits.","criterion = gini (on 3 of 5 splits)\nmax_depth = 6 (5 to 9)\nmin_samples_leaf = 6 (1 to 37)"],
["cart","winequality-red-4","0.0301","criterion = gini (on 4 of 5 splits)\nmax_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 1 (1 to 2)\nThe defaults won on 2 of 5 splits.","criterion = entropy (on 3 of 5 splits)\nmax_depth = 4 (3 to 13)\nmin_samples_leaf = 3 (1 to 7)"],
["cart","yeast4","0.0278","criterion = entropy (on 3 of 5 splits)\nmax_depth = None (on 1 of 5 splits)\nmin_samples_leaf = 3 (1 to 6)\nThe defaults won on 1 of 5 splits.","criterion = entropy (on 3 of 5 splits)\nmax_depth = 2 (2 to 29)\nmin_samples_leaf = 6 (2 to 12)"]
],
"tuning":[

]
});
