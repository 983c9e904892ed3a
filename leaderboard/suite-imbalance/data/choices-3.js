receive("suite-imbalance/data/choices-3.js",{
"lines":[
["logistic-woe","caravan","0.0642","C = 25.9 (1 to 717)\nThe defaults won on 1 of 3 splits.","C = 0.00117 (0.00103 to 0.231)"],
["logistic-woe","caravan@imbalance_ratio=1","0.497","C = 0.231 (0.00117 to 1)\nThe defaults won on 1 of 3 splits.","C = 0.231 (0.00117 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","caravan@imbalance_ratio=16","0.0581","C = 13.8 (1 to 218)\nThe defaults won on 1 of 3 splits.","C = 0.00365 (0.00348 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","caravan@imbalance_ratio=4","0.219","C = 933 (25.9 to 952)","C = 0.231 (0.0034 to 25.9)"],
["logistic-woe","caravan@imbalance_ratio=64","0.0179","C = 0.00248 (0.00117 to 951)","C = 0.00248 (0.00217 to 0.00365)"],
["logistic-woe","credit-data","0.276","C = 43.5 (1.83 to 59)","C = 59 (1 to 532)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","credit-data@imbalance_ratio=1","0.488","C = 1.83 (1 to 316)\nThe defaults won on 1 of 3 splits.","C = 43.5 (1.83 to 316)"],
["logistic-woe","credit-data@imbalance_ratio=16","0.058","C = 59 (43.5 to 532)","C = 1 (0.00228 to 1)\nThe defaults won on 2 of 3 splits."],
["logistic-woe","credit-data@imbalance_ratio=4","0.174","C = 316 (43.5 to 532)","The defaults won on 3 of 3 splits."],
["logistic-woe","credit-data@imbalance_ratio=64","0.0133","C = 1 (1 to 59)\nThe defaults won on 2 of 3 splits.","C = 0.11 (0.0172 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","german","0.262","C = 134 (1 to 272)\nThe defaults won on 1 of 3 splits.","C = 0.781 (0.00395 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","german@imbalance_ratio=1","0.505","C = 0.00612 (0.00327 to 92.8)","C = 0.00612 (0.00327 to 92.8)"],
["logistic-woe","german@imbalance_ratio=16","0.0243","C = 1 (0.00235 to 754)\nThe defaults won on 1 of 3 splits.","C = 0.781 (0.00327 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","german@imbalance_ratio=4","0.149","C = 134 (1 to 754)\nThe defaults won on 1 of 3 splits.","C = 1 (0.0473 to 754)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","german@imbalance_ratio=64","0.00814","The defaults won on 3 of 3 splits.","C = 0.781 (0.00235 to 0.97)"],
["logistic-woe","hmda","0.0963","C = 1 (0.834 to 99.8)\nThe defaults won on 1 of 3 splits.","C = 1 (0.834 to 1)\nThe defaults won on 2 of 3 splits."],
["logistic-woe","hmda@imbalance_ratio=1","0.473","C = 0.276 (0.00599 to 1)\nThe defaults won on 1 of 3 splits.","C = 1 (0.276 to 1)\nThe defaults won on 2 of 3 splits."],
["logistic-woe","hmda@imbalance_ratio=16","0.0602","C = 1 (1 to 253)\nThe defaults won on 2 of 3 splits.","C = 0.0201 (0.00138 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","hmda@imbalance_ratio=4","0.187","C = 1 (0.834 to 1)\nThe defaults won on 2 of 3 splits.","C = 1 (1 to 422)\nThe defaults won on 2 of 3 splits."],
["logistic-woe","hmda@imbalance_ratio=64","0.0177","C = 0.276 (0.0201 to 1)\nThe defaults won on 1 of 3 splits.","C = 0.276 (0.0201 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","lending-club","0.057","C = 1 (0.0978 to 1)\nThe defaults won on 2 of 3 splits.","C = 0.00133 (0.00104 to 0.0135)"],
["logistic-woe","lending-club@imbalance_ratio=1","0.492","C = 0.0135 (0.00133 to 0.0978)","C = 0.0135 (0.00133 to 0.0978)"],
["logistic-woe","lending-club@imbalance_ratio=16","0.0639","C = 1 (0.0135 to 9.3)\nThe defaults won on 1 of 3 splits.","C = 0.00133 (0.00133 to 0.0135)"],
["logistic-woe","lending-club@imbalance_ratio=4","0.205","C = 726 (631 to 764)","C = 0.0135 (0.00133 to 0.0978)"],
["logistic-woe","lending-club@imbalance_ratio=64","0.0157","C = 1 (0.00133 to 1)\nThe defaults won on 2 of 3 splits.","C = 0.00133 (0.00104 to 0.0135)"]
],
"tuning":[

]
});
