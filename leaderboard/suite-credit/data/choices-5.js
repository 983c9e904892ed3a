receive("suite-credit/data/choices-5.js",{
"lines":[
["msd","caravan","-0.00745","epsilon = 0.00205 (0.001 to 0.0303)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00215 (0.001 to 0.00244)\nThe defaults won on 1 of 3 splits."],
["msd","credit-data","-0.0283","epsilon = 0.0175 (0.0115 to 0.0263)","epsilon = 0.0175 (0.001 to 0.0263)\nThe defaults won on 1 of 3 splits."],
["msd","german","-0.00778","epsilon = 0.001 (0.001 to 0.0189)\nThe defaults won on 2 of 3 splits.","epsilon = 0.00656 (0.001 to 0.0189)\nThe defaults won on 1 of 3 splits."],
["msd","hmda","-0.059","epsilon = 0.001 (0.001 to 0.0374)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.0694)\nThe defaults won on 2 of 3 splits."],
["msd","lending-club","-0.057","epsilon = 0.0207 (0.00832 to 0.0239)","epsilon = 0.0239 (0.00832 to 0.0603)"]
],
"tuning":[

]
});
