receive("suite-imbalance/data/choices-1.js",{
"lines":[
["msd-margin","caravan","0.0341","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-margin","caravan@imbalance_ratio=1","0.28","balance = range (on 2 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","caravan@imbalance_ratio=16","-0.284","The defaults won on 3 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","caravan@imbalance_ratio=4","0.107","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","caravan@imbalance_ratio=64","-7.12","balance = objective (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = equal (on 2 of 3 splits)"],
["msd-margin","credit-data","-0.1","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","credit-data@imbalance_ratio=1","-0.0768","balance = range (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = range (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits."],
["msd-margin","credit-data@imbalance_ratio=16","-0.725","The defaults won on 3 of 3 splits.","balance = minority (on 2 of 3 splits)"],
["msd-margin","credit-data@imbalance_ratio=4","-0.182","balance = minority (on 2 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = minority (on 2 of 3 splits)\nThe defaults won on 1 of 3 splits."],
["msd-margin","credit-data@imbalance_ratio=64","-2.79","balance = minority (on 2 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = minority (on 2 of 3 splits)"],
["msd-margin","german","-0.346","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = range (on 2 of 3 splits)\nThe defaults won on 1 of 3 splits."],
["msd-margin","german@imbalance_ratio=1","0.00401","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-margin","german@imbalance_ratio=16","-6.39","balance = minority (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","german@imbalance_ratio=4","-0.797","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","german@imbalance_ratio=64","-5.88","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-margin","hmda","-0.344","balance = minority (on 2 of 3 splits)","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","hmda@imbalance_ratio=1","0.308","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = range (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits."],
["msd-margin","hmda@imbalance_ratio=16","-0.294","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-margin","hmda@imbalance_ratio=4","-0.0553","balance = range (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","hmda@imbalance_ratio=64","-1.98","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = minority (on 2 of 3 splits)"],
["msd-margin","lending-club","-0.0248","balance = minority (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","lending-club@imbalance_ratio=1","-0.362","The defaults won on 3 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","lending-club@imbalance_ratio=16","-0.084","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-margin","lending-club@imbalance_ratio=4","-0.154","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","lending-club@imbalance_ratio=64","-0.776","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."]
],
"tuning":[

]
});
