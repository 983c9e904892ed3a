receive("suite-credit/data/choices-4.js",{
"lines":[
["msd-balanced","caravan","0.000204","epsilon = 0.00238 (0.001 to 0.00263)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00216 (0.001 to 0.00238)\nThe defaults won on 1 of 3 splits."],
["msd-balanced","credit-data","-0.0059","epsilon = 0.0239 (0.001 to 0.0269)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0239 (0.001 to 0.0269)\nThe defaults won on 1 of 3 splits."],
["msd-balanced","german","-0.00503","epsilon = 0.00567 (0.001 to 0.024)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00792 (0.00659 to 0.0246)"],
["msd-balanced","hmda","0.0305","epsilon = 0.0229 (0.0186 to 0.0586)","epsilon = 0.0229 (0.0186 to 0.0586)"],
["msd-balanced","lending-club","-0.0144","epsilon = 0.001 (0.001 to 0.0133)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.0133)\nThe defaults won on 2 of 3 splits."],
["msd-range","caravan","-0.00164","delta = 2% (2% to 2.53%)\nepsilon = 0.001 (0.001 to 0.00232)\nThe defaults won on 2 of 3 splits.","delta = 2% (2% to 2.53%)\nepsilon = 0.001 (0.001 to 0.00232)\nThe defaults won on 2 of 3 splits."],
["msd-range","credit-data","-0.0112","delta = 2% (1.43% to 5.09%)\nepsilon = 0.0233 (0.001 to 0.0268)\nThe defaults won on 1 of 3 splits.","delta = 2% (1.12% to 5.09%)\nepsilon = 0.0263 (0.001 to 0.0268)\nThe defaults won on 1 of 3 splits."],
["msd-range","german","-0.00652","delta = 3.83% (2% to 9.04%)\nepsilon = 0.00662 (0.001 to 0.014)\nThe defaults won on 1 of 3 splits.","delta = 3.83% (2% to 9.04%)\nepsilon = 0.00662 (0.001 to 0.014)\nThe defaults won on 1 of 3 splits."],
["msd-range","hmda","-0.000321","delta = 3.72% (2% to 9.74%)\nepsilon = 0.0236 (0.001 to 0.0364)\nThe defaults won on 1 of 3 splits.","delta = 3.72% (2% to 9.74%)\nepsilon = 0.0236 (0.001 to 0.0364)\nThe defaults won on 1 of 3 splits."],
["msd-range","lending-club","-0.0212","delta = 1.32% (1.29% to 2%)\nepsilon = 0.00637 (0.001 to 0.0181)\nThe defaults won on 1 of 3 splits.","delta = 1.29% (1.01% to 2%)\nepsilon = 0.00764 (0.001 to 0.0181)\nThe defaults won on 1 of 3 splits."]
],
"tuning":[

]
});
