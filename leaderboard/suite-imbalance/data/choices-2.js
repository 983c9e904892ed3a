receive("suite-imbalance/data/choices-2.js",{
"lines":[
["msd-equal","caravan","0.0201","epsilon = 0.001 (0.001 to 0.00136)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.00412)\nThe defaults won on 2 of 3 splits."],
["msd-equal","caravan@imbalance_ratio=1","0.284","epsilon = 0.001 (0.001 to 0.00559)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.00938)\nThe defaults won on 2 of 3 splits."],
["msd-equal","caravan@imbalance_ratio=16","-0.108","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-equal","caravan@imbalance_ratio=4","-0.0571","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-equal","caravan@imbalance_ratio=64","-0.117","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-equal","credit-data","-0.0553","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-equal","credit-data@imbalance_ratio=1","-0.062","epsilon = 0.00904 (0.0078 to 0.0624)","epsilon = 0.001 (0.001 to 0.0624)\nThe defaults won on 2 of 3 splits."],
["msd-equal","credit-data@imbalance_ratio=16","-0.138","epsilon = 0.00904 (0.001 to 0.0216)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00904 (0.001 to 0.0462)\nThe defaults won on 1 of 3 splits."],
["msd-equal","credit-data@imbalance_ratio=4","-0.109","epsilon = 0.0335 (0.001 to 0.0624)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0335 (0.001 to 0.0624)\nThe defaults won on 1 of 3 splits."],
["msd-equal","credit-data@imbalance_ratio=64","-0.0987","epsilon = 0.0335 (0.0134 to 0.0663)","The defaults won on 3 of 3 splits."],
["msd-equal","german","-0.165","epsilon = 0.001 (0.001 to 0.00773)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.0227)\nThe defaults won on 2 of 3 splits."],
["msd-equal","german@imbalance_ratio=1","-0.0985","epsilon = 0.0562 (0.024 to 0.0835)","epsilon = 0.0214 (0.001 to 0.0684)\nThe defaults won on 1 of 3 splits."],
["msd-equal","german@imbalance_ratio=16","-0.403","epsilon = 0.001 (0.001 to 0.0554)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.00805)\nThe defaults won on 2 of 3 splits."],
["msd-equal","german@imbalance_ratio=4","-0.185","epsilon = 0.0562 (0.0205 to 0.0779)","epsilon = 0.0205 (0.001 to 0.0779)\nThe defaults won on 1 of 3 splits."],
["msd-equal","german@imbalance_ratio=64","-0.945","epsilon = 0.0654 (0.0628 to 0.0747)","epsilon = 0.0595 (0.0194 to 0.0628)"],
["msd-equal","hmda","0.0118","epsilon = 0.0232 (0.0143 to 0.0288)","epsilon = 0.0232 (0.0143 to 0.0288)"],
["msd-equal","hmda@imbalance_ratio=1","0.118","epsilon = 0.0143 (0.00826 to 0.0504)","epsilon = 0.0109 (0.00826 to 0.108)"],
["msd-equal","hmda@imbalance_ratio=16","1.22e-11","epsilon = 0.001 (0.001 to 0.0232)\nThe defaults won on 2 of 3 splits.","epsilon = 0.0239 (0.0088 to 0.0311)"],
["msd-equal","hmda@imbalance_ratio=4","0.0858","epsilon = 0.001 (0.001 to 0.0139)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.0139)\nThe defaults won on 2 of 3 splits."],
["msd-equal","hmda@imbalance_ratio=64","-0.272","epsilon = 0.124 (0.0251 to 0.128)","epsilon = 0.0251 (0.0164 to 0.124)"],
["msd-equal","lending-club","-0.24","epsilon = 0.001 (0.001 to 0.0112)\nThe defaults won on 2 of 3 splits.","epsilon = 0.0203 (0.001 to 0.0527)\nThe defaults won on 1 of 3 splits."],
["msd-equal","lending-club@imbalance_ratio=1","0.00943","epsilon = 0.00481 (0.001 to 0.0637)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00481 (0.00458 to 0.0637)"],
["msd-equal","lending-club@imbalance_ratio=16","-0.132","epsilon = 0.0383 (0.0112 to 0.0653)","epsilon = 0.0112 (0.001 to 0.0383)\nThe defaults won on 1 of 3 splits."],
["msd-equal","lending-club@imbalance_ratio=4","-0.102","epsilon = 0.00458 (0.001 to 0.0637)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00458 (0.001 to 0.0637)\nThe defaults won on 1 of 3 splits."],
["msd-equal","lending-club@imbalance_ratio=64","-0.368","epsilon = 0.0527 (0.0401 to 0.0637)","epsilon = 0.001 (0.001 to 0.0212)\nThe defaults won on 2 of 3 splits."]
],
"tuning":[
["msd-equal",[0.0,0.00254,0.00441,0.00674,0.00774],[["epsilon",true,[0.001,0.00368,0.00699,0.001,0.00841,0.0192,0.001,0.00905,0.00412,0.001,0.00382,0.00726,0.001,0.00938,0.001,0.0192,0.00148,0.001,0.00163,0.0143,0.001,0.00501,0.00166,0.001,0.018,0.00139,0.001,0.00174,0.0153,0.00899,0.00535,0.00177,0.00928,0.0185,0.00142,0.00388,0.00172,0.0151,0.00875,0.00521,0.00173,0.0094,0.00428,0.00144,0.00802,0.001,0.001,0.0091,0.0134,0.0624,0.0078,0.00904,0.0091,0.0134,0.00819,0.0462,0.0216,0.001,0.00904,0.0091,0.0624,0.0078,0.001,0.001,0.001,0.0663,0.001,0.001,0.001,0.0185,0.0051,0.0227,0.00773,0.0214,0.00727,0.001,0.0684,0.024,0.001,0.00805,0.0217,0.0132,0.001,0.001,0.0562,0.0617,0.0205,0.0122,0.001,0.0779,0.0595,0.0654,0.0194,0.001,0.0628,0.0987,0.001,0.001,0.0138,0.001,0.0143,0.001,0.001,0.0505,0.108,0.0109,0.001,0.0232,0.001,0.001,0.114,0.001,0.0138,0.00812,0.001,0.001,0.034,0.0123,0.001,0.0169,0.124,0.0273,0.0527,0.00481,0.0203,0.001,0.00481,0.001,0.0203,0.001,0.0637,0.0112,0.00481,0.0203,0.0524,0.0256,0.00481,0.0653,0.0112,0.001,0.0203,0.0256,0.0637,0.001,0.0112,0.001,0.00504,0.0401,0.0256,0.0637],[0.0,0.0,0.0,0.0,0.0,0.0,0.0,-0.002,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,-0.0073,0.0063,0.0239,0.0023,0.0006,0.0006,0.0,0.0,-0.0076,0.006,0.0,0.0075,0.0075,0.0036,0.0,0.0,0.0,0.0,0.0037,0.0,0.0,0.0,-0.0194,-0.002,-0.0024,0.001,0.0,0.0024,0.0,-0.0096,0.0142,0.0,-0.0011,0.0,0.0,0.0,0.0,0.0144,0.0134,0.001,-0.0062,0.0,0.0185,0.002,0.004,-0.001,0.0,0.0041,0.002,0.0,0.0,-0.0015,0.0,0.0114,0.0,0.0,0.0175,0.0,0.0075,0.0,0.0336,0.0,0.0,-0.0202,0.0,0.0093,-0.0106,0.0,0.0,-0.0198,0.0,0.0,0.0028,0.0536,0.003,-0.0096,0.0,-0.0139,0.0,-0.0028,0.0,-0.0055,0.0,0.0138,0.0076,0.002,0.0136,0.0552,-0.0048,-0.0039,0.0124,0.0003,0.0,-0.0045,0.0138,0.0383,0.0,0.0104,0.0,-0.0047,0.0157,0.0103,0.0294]]]]
]
});
