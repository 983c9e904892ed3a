receive("suite-credit/data/choices-3.js",{
"lines":[
["logistic-woe","caravan","0.0575","C = 1 (1 to 25.9)\nThe defaults won on 2 of 3 splits.","C = 0.0552 (0.0518 to 0.231)"],
["logistic-woe","credit-data","0.267","C = 14.5 (1 to 666)\nThe defaults won on 1 of 3 splits.","C = 271 (1.83 to 568)"],
["logistic-woe","german","0.291","C = 15.1 (1.75 to 29.2)","C = 1 (0.689 to 1)\nThe defaults won on 2 of 3 splits."],
["logistic-woe","hmda","0.138","C = 1 (0.834 to 4.62)\nThe defaults won on 1 of 3 splits.","C = 0.834 (0.024 to 1)\nThe defaults won on 1 of 3 splits."],
["logistic-woe","lending-club","0.0578","C = 1 (0.00133 to 1)\nThe defaults won on 2 of 3 splits.","C = 0.00116 (0.00104 to 0.0135)"]
],
"tuning":[

]
});
