receive("suite-large/data/choices-1.js",{
"lines":[
["msd-margin","chemistry-fail","-0.133","balance = equal (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = range (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits."],
["msd-margin","county-executions","-0.469","The defaults won on 3 of 3 splits.","balance = range (on 2 of 3 splits)"],
["msd-margin","flight-cancelled","0.153","balance = range (on 2 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = range (on 2 of 3 splits)\nThe defaults won on 1 of 3 splits."],
["msd-margin","gss-abortion","-0.279","balance = equal (on 2 of 3 splits)","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-margin","police-search","-0.0589","balance = range (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = minority (on 2 of 3 splits)"]
],
"tuning":[
["msd-margin",[0.0,0.000833,0.00116,0.00132,0.00132],[["balance",false,["objective","range","equal","range","range","objective","range","range","minority","minority","objective","objective","objective","objective","equal","range","range","range","objective","equal","range","range","range","objective","range","objective","minority","minority","objective","objective","objective","objective","range","minority","range","range","objective","range","range","range","objective","equal","objective","objective","objective","equal","minority","equal","equal","objective","minority","equal","objective","objective","objective","equal","range","range","range","objective","minority","minority","equal","minority","objective","minority","objective","minority","minority"],[0.0,0.0007,0.0007,0.0007,0.0007,0.0,0.0007,0.0007,0.0008,0.0008,0.0,0.0,0.0,0.0,0.0064,0.0079,0.0079,0.0079,0.0,0.0035,0.0058,0.0058,0.0058,0.0,-0.0016,0.0,0.0023,0.0023,0.0,0.0,0.0,0.0,0.0002,-0.0018,0.0002,0.0002,0.0,0.0001,0.0001,0.0001,0.0,-0.0019,0.0,0.0,0.0,0.0001,0.0001,0.0001,0.0001,0.0,-0.0003,-0.0003,0.0,0.0,0.0,-0.0008,0.0011,0.0011,0.0011,0.0,0.0004,0.0004,0.0004,0.0004,0.0,0.0004,0.0,0.0004,0.0004]]]]
]
});
