receive("suite-multiclass/data/choices-4.js",{
"lines":[
["balanced-forest","bird-strike",null,"max_features = 0.0725 (0.0264 to 0.261)\nmin_samples_leaf = 2 (1 to 3)","max_features = 0.0725 (0.0264 to 0.261)\nmin_samples_leaf = 2 (1 to 3)"],
["balanced-forest","chile-vote",null,"max_features = 0.461 (0.426 to 0.489)\nmin_samples_leaf = 11 (7 to 39)","max_features = 0.461 (0.426 to 0.489)\nmin_samples_leaf = 11 (7 to 39)"],
["balanced-forest","contraceptive-method",null,"max_features = 0.288 (0.219 to 0.39)\nmin_samples_leaf = 4 (2 to 21)","max_features = 0.288 (0.219 to 0.407)\nmin_samples_leaf = 2 (2 to 4)"],
["balanced-forest","cracker-brand",null,"max_features = 0.51 (on 1 of 3 splits)\nmin_samples_leaf = 1\nThe defaults won on 2 of 3 splits.","max_features = 0.51 (on 1 of 3 splits)\nmin_samples_leaf = 1\nThe defaults won on 2 of 3 splits."],
["balanced-forest","crash-injury",null,"max_features = 0.172 (0.168 to 0.234)\nmin_samples_leaf = 14 (14 to 40)","max_features = 0.172 (0.168 to 0.224)\nmin_samples_leaf = 14 (3 to 40)"],
["balanced-forest","diamond-cut",null,"max_features = 0.216 to 0.425 (on 2 of 3 splits)\nmin_samples_leaf = 1 (1 to 2)\nThe defaults won on 1 of 3 splits.","max_features = 0.216 to 0.425 (on 2 of 3 splits)\nmin_samples_leaf = 1 (1 to 2)\nThe defaults won on 1 of 3 splits."],
["balanced-forest","employment-status",null,"max_features = 0.387 (0.0945 to 0.401)\nmin_samples_leaf = 2 (1 to 12)","max_features = 0.387 (0.0945 to 0.401)\nmin_samples_leaf = 2 (1 to 12)"],
["balanced-forest","fars",null,"max_features = 0.089 (0.0596 to 0.215)\nmin_samples_leaf = 5 (3 to 13)","max_features = 0.089 (0.0596 to 0.215)\nmin_samples_leaf = 5 (3 to 13)"],
["balanced-forest","fishing-mode",null,"max_features = 0.194 (on 1 of 3 splits)\nmin_samples_leaf = 1 (1 to 16)\nThe defaults won on 2 of 3 splits.","max_features = 0.512 to 0.536 (on 2 of 3 splits)\nmin_samples_leaf = 1 (1 to 7)\nThe defaults won on 1 of 3 splits."],
["balanced-forest","gss-work-status",null,"max_features = 0.405 (0.386 to 0.414)\nmin_samples_leaf = 9 (3 to 11)","max_features = 0.405 (0.386 to 0.414)\nmin_samples_leaf = 9 (3 to 11)"],
["balanced-forest","hotel-customer",null,"max_features = 0.0412 to 0.326 (on 2 of 3 splits)\nmin_samples_leaf = 1 (1 to 27)\nThe defaults won on 1 of 3 splits.","The defaults won on 3 of 3 splits."],
["balanced-forest","job-duration",null,"max_features = 0.289 to 0.382 (on 2 of 3 splits)\nmin_samples_leaf = 1\nThe defaults won on 1 of 3 splits.","max_features = 0.289 to 0.382 (on 2 of 3 splits)\nmin_samples_leaf = 1\nThe defaults won on 1 of 3 splits."],
["balanced-forest","nmes-health",null,"max_features = 0.18 (0.116 to 0.272)\nmin_samples_leaf = 21 (15 to 23)","max_features = 0.407 (on 1 of 3 splits)\nmin_samples_leaf = 1\nThe defaults won on 2 of 3 splits."],
["balanced-forest","page-block-kinds",null,"max_features = 0.178 to 0.513 (on 2 of 3 splits)\nmin_samples_leaf = 1 (1 to 6)\nThe defaults won on 1 of 3 splits.","max_features = 0.561 (on 1 of 3 splits)\nmin_samples_leaf = 1\nThe defaults won on 2 of 3 splits."],
["balanced-forest","political-information",null,"max_features = 0.355 (0.178 to 0.549)\nmin_samples_leaf = 2 (1 to 19)","max_features = 0.515 (0.355 to 0.549)\nmin_samples_leaf = 2 (1 to 19)"],
["balanced-forest","poverty-opinion",null,"max_features = 0.17 (0.166 to 0.533)\nmin_samples_leaf = 39 (34 to 40)","max_features = 0.533 (0.17 to 0.545)\nmin_samples_leaf = 40 (39 to 48)"],
["balanced-forest","rodent-species",null,"max_features = 0.502 (on 1 of 3 splits)\nmin_samples_leaf = 1 (1 to 8)\nThe defaults won on 2 of 3 splits.","max_features = 0.502 (on 1 of 3 splits)\nmin_samples_leaf = 1 (1 to 8)\nThe defaults won on 2 of 3 splits."],
["balanced-forest","skillcraft",null,"max_features = 0.133 to 0.319 (on 2 of 3 splits)\nmin_samples_leaf = 2 (1 to 7)\nThe defaults won on 1 of 3 splits.","max_features = 0.308 (0.133 to 0.319)\nmin_samples_leaf = 4 (2 to 7)"],
["balanced-forest","storm-status",null,"max_features = 0.323 to 0.532 (on 2 of 3 splits)\nmin_samples_leaf = 1 (1 to 7)\nThe defaults won on 1 of 3 splits.","max_features = 0.563 (0.323 to 0.57)\nmin_samples_leaf = 6 (1 to 7)"],
["balanced-forest","white-wine",null,"max_features = 0.449 (on 1 of 3 splits)\nmin_samples_leaf = 1\nThe defaults won on 2 of 3 splits.","max_features = 0.449 (on 1 of 3 splits)\nmin_samples_leaf = 1\nThe defaults won on 2 of 3 splits."],
["balanced-forest","yeast-sites",null,"max_features = 0.48 to 0.573 (on 2 of 3 splits)\nmin_samples_leaf = 1 (1 to 4)\nThe defaults won on 1 of 3 splits.","max_features = 0.48 to 0.573 (on 2 of 3 splits)\nmin_samples_leaf = 1 (1 to 4)\nThe defaults won on 1 of 3 splits."]
],
"tuning":[

]
});
