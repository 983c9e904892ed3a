receive("suite-credit/data/choices-7.js",{
"lines":[
["msd-range-0.0009","caravan","-0.00175","epsilon = 0.00263 (0.00225 to 0.00398)","epsilon = 0.00225 (0.001 to 0.00263)\nThe defaults won on 1 of 3 splits."],
["msd-range-0.0009","credit-data","-0.0113","epsilon = 0.0283 (0.001 to 0.0294)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0136 (0.001 to 0.0283)\nThe defaults won on 1 of 3 splits."],
["msd-range-0.0009","german","-0.00616","epsilon = 0.00733 (0.00662 to 0.014)","epsilon = 0.00676 (0.00662 to 0.014)"],
["msd-range-0.0009","hmda","0.00449","epsilon = 0.0376 (0.001 to 0.0754)\nThe defaults won on 1 of 3 splits.","epsilon = 0.001 (0.001 to 0.0537)\nThe defaults won on 2 of 3 splits."],
["msd-range-0.0009","lending-club","-0.0207","epsilon = 0.00637 (0.001 to 0.0181)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00764 (0.001 to 0.0181)\nThe defaults won on 1 of 3 splits."]
],
"tuning":[

]
});
