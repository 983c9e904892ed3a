receive("suite-large/data/choices-1.js",{
"lines":[
["msd-margin","chemistry-fail","0.0665","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","county-executions","-0.716","The defaults won on 3 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","flight-cancelled","0.394","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = minority (on 2 of 3 splits)\nThe defaults won on 1 of 3 splits."],
["msd-margin","gss-abortion","-0.0945","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","police-search","-0.162","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."]
],
"tuning":[

]
});
