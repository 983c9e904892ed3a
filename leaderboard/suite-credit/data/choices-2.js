receive("suite-credit/data/choices-2.js",{
"lines":[
["msd-equal","caravan","-0.00105","epsilon = 0.001 (0.001 to 0.00238)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.00238)\nThe defaults won on 2 of 3 splits."],
["msd-equal","credit-data","-0.012","epsilon = 0.00904 (0.001 to 0.0269)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0096 (0.001 to 0.0269)\nThe defaults won on 1 of 3 splits."],
["msd-equal","german","-0.00572","epsilon = 0.00792 (0.001 to 0.0221)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00792 (0.001 to 0.024)\nThe defaults won on 1 of 3 splits."],
["msd-equal","hmda","0.0135","epsilon = 0.0229 (0.001 to 0.0307)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0229 (0.001 to 0.0586)\nThe defaults won on 1 of 3 splits."],
["msd-equal","lending-club","-0.0132","epsilon = 0.001 (0.001 to 0.00529)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.00529)\nThe defaults won on 2 of 3 splits."]
],
"tuning":[

]
});
