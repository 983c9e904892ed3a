receive("suite-imbalance/data/choices-2.js",{
"lines":[
["msd-equal","caravan","4.02e-12","epsilon = 0.00263 (0.001 to 0.0051)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00263 (0.001 to 0.0051)\nThe defaults won on 1 of 3 splits."],
["msd-equal","caravan@imbalance_ratio=1","-0.000474","epsilon = 0.0132 (0.00229 to 0.0231)","epsilon = 0.00787 (0.00229 to 0.0231)"],
["msd-equal","caravan@imbalance_ratio=16","-6.1e-07","epsilon = 0.00216 (0.001 to 0.00261)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00216 (0.001 to 0.00261)\nThe defaults won on 1 of 3 splits."],
["msd-equal","caravan@imbalance_ratio=4","-0.00181","epsilon = 0.0023 (0.001 to 0.00263)\nThe defaults won on 1 of 3 splits.","epsilon = 0.001 (0.001 to 0.0023)\nThe defaults won on 2 of 3 splits."],
["msd-equal","caravan@imbalance_ratio=64","-0.0268","epsilon = 0.00593 (0.001 to 0.0298)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0132 (0.001 to 0.0298)\nThe defaults won on 1 of 3 splits."],
["msd-equal","credit-data","-0.0158","epsilon = 0.001 (0.001 to 0.00783)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.00783)\nThe defaults won on 2 of 3 splits."],
["msd-equal","credit-data@imbalance_ratio=1","-0.00057","epsilon = 0.00784 (0.001 to 0.0363)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00784 (0.001 to 0.0363)\nThe defaults won on 1 of 3 splits."],
["msd-equal","credit-data@imbalance_ratio=16","-0.0232","epsilon = 0.0335 (0.0216 to 0.0624)","epsilon = 0.0335 (0.001 to 0.0624)\nThe defaults won on 1 of 3 splits."],
["msd-equal","credit-data@imbalance_ratio=4","0.000108","epsilon = 0.001 (0.001 to 0.0624)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.0624)\nThe defaults won on 2 of 3 splits."],
["msd-equal","credit-data@imbalance_ratio=64","-0.133","epsilon = 0.00784 (0.001 to 0.0335)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00784 (0.001 to 0.0624)\nThe defaults won on 1 of 3 splits."],
["msd-equal","german","-0.0192","epsilon = 0.00678 (0.001 to 0.024)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0146 (0.001 to 0.024)\nThe defaults won on 1 of 3 splits."],
["msd-equal","german@imbalance_ratio=1","0.00687","epsilon = 0.001 (0.001 to 0.0146)\nThe defaults won on 2 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-equal","german@imbalance_ratio=16","-0.617","epsilon = 0.001 (0.001 to 0.0523)\nThe defaults won on 2 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-equal","german@imbalance_ratio=4","-0.0152","epsilon = 0.0146 (0.0125 to 0.024)","epsilon = 0.0146 (0.0125 to 0.024)"],
["msd-equal","german@imbalance_ratio=64","-0.633","epsilon = 0.0194 (0.001 to 0.0495)\nThe defaults won on 1 of 3 splits.","epsilon = 0.001 (0.001 to 0.0747)\nThe defaults won on 2 of 3 splits."],
["msd-equal","hmda","-0.0205","epsilon = 0.0374 (0.0311 to 0.0484)","epsilon = 0.0374 (0.0311 to 0.0484)"],
["msd-equal","hmda@imbalance_ratio=1","0.0389","epsilon = 0.0311 (0.001 to 0.0796)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0251 (0.001 to 0.0311)\nThe defaults won on 1 of 3 splits."],
["msd-equal","hmda@imbalance_ratio=16","0.0043","epsilon = 0.0301 (0.001 to 0.0374)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0301 (0.001 to 0.0374)\nThe defaults won on 1 of 3 splits."],
["msd-equal","hmda@imbalance_ratio=4","0.0114","epsilon = 0.0164 (0.001 to 0.0274)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0164 (0.0129 to 0.0283)"],
["msd-equal","hmda@imbalance_ratio=64","-0.0219","epsilon = 0.0311 (0.001 to 0.136)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0301 (0.001 to 0.136)\nThe defaults won on 1 of 3 splits."],
["msd-equal","lending-club","-0.0152","epsilon = 0.00529 (0.00529 to 0.03)","epsilon = 0.0123 (0.00529 to 0.0223)"],
["msd-equal","lending-club@imbalance_ratio=1","0.0153","epsilon = 0.0123 (0.001 to 0.0282)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0223 (0.001 to 0.0278)\nThe defaults won on 1 of 3 splits."],
["msd-equal","lending-club@imbalance_ratio=16","-0.0181","The defaults won on 3 of 3 splits.","epsilon = 0.001 (0.001 to 0.0123)\nThe defaults won on 2 of 3 splits."],
["msd-equal","lending-club@imbalance_ratio=4","-0.00274","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-equal","lending-club@imbalance_ratio=64","-0.0524","epsilon = 0.00529 (0.001 to 0.0711)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0282 (0.001 to 0.03)\nThe defaults won on 1 of 3 splits."]
],
"tuning":[

]
});
