receive("suite-imbalance/data/choices-3.js",{
"lines":[
["logistic-woe","caravan","0.0679","C = 25.9 (13.8 to 952)","C = 0.00365 (0.00348 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","caravan@imbalance_ratio=1","0.453","C = 0.00365 (0.00117 to 1)\nThe defaults won on 1 of 3 splits.","C = 0.0917 (0.00117 to 0.231)"],
["logistic-woe","caravan@imbalance_ratio=16","0.0559","C = 1 (1 to 13.8)\nThe defaults won on 2 of 3 splits.","C = 0.0917 (0.00348 to 0.231)"],
["logistic-woe","caravan@imbalance_ratio=4","0.197","C = 1 (1 to 25.9)\nThe defaults won on 2 of 3 splits.","C = 0.231 (0.00117 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","caravan@imbalance_ratio=64","0.0162","C = 0.00248 (0.00117 to 0.231)","C = 0.00217 (0.00144 to 0.231)"],
["logistic-woe","credit-data","0.275","C = 9.38 (1 to 532)\nThe defaults won on 1 of 3 splits.","C = 1 (1 to 43.5)\nThe defaults won on 2 of 3 splits."],
["logistic-woe","credit-data@imbalance_ratio=1","0.496","C = 59 (43.5 to 532)","C = 9.38 (1 to 666)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","credit-data@imbalance_ratio=16","0.0438","C = 43.5 (1 to 59)\nThe defaults won on 1 of 3 splits.","The defaults won on 3 of 3 splits."],
["logistic-woe","credit-data@imbalance_ratio=4","0.144","C = 1.83 (1 to 59)\nThe defaults won on 1 of 3 splits.","C = 1.83 (1 to 43.5)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","credit-data@imbalance_ratio=64","0.0107","C = 1 (0.0172 to 1)\nThe defaults won on 2 of 3 splits.","The defaults won on 3 of 3 splits."],
["logistic-woe","german","0.3","C = 1 (1 to 754)\nThe defaults won on 2 of 3 splits.","C = 1 (1 to 92.8)\nThe defaults won on 2 of 3 splits."],
["logistic-woe","german@imbalance_ratio=1","0.496","C = 0.212 (0.00111 to 1)\nThe defaults won on 1 of 3 splits.","C = 0.212 (0.00111 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","german@imbalance_ratio=16","0.0598","C = 134 (92.8 to 754)","C = 1 (0.00395 to 1)\nThe defaults won on 2 of 3 splits."],
["logistic-woe","german@imbalance_ratio=4","0.199","C = 8.96 (1.75 to 134)","C = 0.00612 (0.00235 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","german@imbalance_ratio=64","0.00318","C = 0.00612 (0.00327 to 1)\nThe defaults won on 1 of 3 splits.","C = 1 (1 to 92.8)\nThe defaults won on 2 of 3 splits."],
["logistic-woe","hmda","0.103","C = 253 (99.8 to 425)","The defaults won on 3 of 3 splits."],
["logistic-woe","hmda@imbalance_ratio=1","0.503","C = 1 (0.024 to 99.8)\nThe defaults won on 1 of 3 splits.","C = 99.8 (0.00599 to 425)"],
["logistic-woe","hmda@imbalance_ratio=16","0.0708","C = 253 (99.8 to 425)","C = 1 (0.0201 to 99.8)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","hmda@imbalance_ratio=4","0.206","C = 253 (99.8 to 425)","C = 1 (0.0201 to 99.8)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","hmda@imbalance_ratio=64","0.00782","C = 99.8 (1 to 717)\nThe defaults won on 1 of 3 splits.","C = 386 (1 to 717)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","lending-club","0.0553","C = 9.3 (1 to 692)\nThe defaults won on 1 of 3 splits.","C = 0.00133 (0.00133 to 0.0135)"],
["logistic-woe","lending-club@imbalance_ratio=1","0.495","C = 0.00134 (0.00104 to 2.05)","C = 0.00134 (0.00104 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","lending-club@imbalance_ratio=16","0.0622","C = 1 (1 to 290)\nThe defaults won on 2 of 3 splits.","C = 0.00123 (0.00104 to 0.00133)"],
["logistic-woe","lending-club@imbalance_ratio=4","0.19","C = 706 (2.05 to 764)","C = 0.0135 (0.00133 to 0.0978)"],
["logistic-woe","lending-club@imbalance_ratio=64","0.0159","C = 1 (0.00104 to 6.82)\nThe defaults won on 1 of 3 splits.","C = 0.00133 (0.00104 to 0.0135)"]
],
"tuning":[
["logistic-woe",[0.0,0.00185,0.00456,0.00609,0.00663],[["C",true,[1.0,0.232,952.0,1.0,0.00348,1.0,1.0,0.00365,0.00132,0.00117,1.0,1.0,0.00365,952.0,13.8,0.976,1.0,0.0917,1.0,1.0,13.8,717.0,25.9,870.0,1.0,0.232,0.00142,0.976,0.00117,1.0,0.00248,1.0,0.683,568.0,59.0,9.38,1.83,532.0,950.0,0.0172,43.5,1.0,9.38,316.0,532.0,1.0,1.0,1.0,1.0,568.0,1.0,9.38,1.83,1.0,43.5,1.0,9.38,0.00228,1.0,1.0,0.781,1.0,1.75,1.0,134.0,0.00327,1.0,0.00612,0.00111,92.8,1.75,0.97,216.0,0.00395,754.0,1.0,1.75,937.0,1.0,134.0,1.0,0.00612,8.96,92.8,0.00235,1.0,0.00327,1.0,0.00612,92.8,1.0,386.0,1.0,425.0,0.00599,0.024,739.0,1.0,99.8,0.00194,1.0,1.0,0.00599,1.0,99.8,386.0,0.0201,0.834,1.0,739.0,1.0,386.0,1.0,425.0,0.00599,0.024,1.0,99.8,1.0,718.0,1.0,9.3,0.0978,1.0,692.0,1.0,1.0,0.0978,0.00133,2.05,1.0,0.00134,1.0,0.00104,1.0,0.00134,1.0,0.0135,1.0,0.0978,764.0,0.00134,2.05,6.82,706.0,1.0,0.00104,1.0,1.0,0.0135],[0.0,-0.0091,0.0123,0.0,-0.008,0.0,0.0,0.0184,0.0184,0.0266,0.0,0.0,-0.0034,-0.0003,0.0096,0.0,0.0,-0.0089,0.0,0.0,-0.0031,-0.0077,0.0143,0.0087,0.0,0.0004,0.0004,0.0,0.0013,0.0,0.0016,0.0,-0.0007,-0.0001,0.0012,0.0017,0.0008,0.0015,0.0015,-0.0023,0.0028,0.0,0.0046,0.0057,0.0017,0.0,0.0,0.0,0.0,-0.0015,0.0,0.0058,0.0033,0.0,-0.0016,0.0,-0.0009,-0.0137,0.0,0.0,-0.0017,0.0,-0.0023,0.0,-0.0285,-0.0023,0.0,0.0143,0.0167,-0.0024,-0.0047,0.0,0.0201,-0.0397,0.0428,0.0,-0.0031,0.0241,0.0,0.0011,0.0,-0.0883,0.0102,0.0093,-0.114,0.0,0.001,0.0,0.001,-0.0031,0.0,0.0061,0.0,0.0021,-0.162,-0.0903,0.0011,0.0,0.0075,-0.015,0.0,0.0,0.005,0.0,0.0156,0.0156,-0.073,-0.0051,0.0,0.0048,0.0,0.0106,0.0,0.0113,-0.168,-0.075,0.0,0.0221,0.0,0.0205,0.0,0.0013,0.0006,0.0,0.001,0.0,0.0,0.0097,0.0249,0.0056,0.0,0.0152,0.0,-0.0016,0.0,-0.0022,0.0,-0.0036,0.0,-0.0114,0.0072,-0.0442,0.0028,0.0045,0.0066,0.0,0.0002,0.0,0.0,0.0002]]]]
]
});
