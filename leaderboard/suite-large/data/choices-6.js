receive("suite-large/data/choices-6.js",{
"lines":[
["hdrf-balanced","chemistry-fail","0.503","max_features = 0.805 (0.0564 to 0.933)\nmin_samples_leaf = 14 (14 to 16)","max_features = 0.805 (0.0564 to 0.946)\nmin_samples_leaf = 16 (14 to 16)"],
["hdrf-balanced","county-executions","0.35","max_features = 0.857 (on 1 of 3 splits)\nmin_samples_leaf = 11 (1 to 16)\nThe defaults won on 1 of 3 splits.","The defaults won on 3 of 3 splits."],
["hdrf-balanced","flight-cancelled","0.492","max_features = 0.0538 (0.0523 to 0.936)\nmin_samples_leaf = 16 (11 to 16)","max_features = 0.0538 (0.0523 to 0.936)\nmin_samples_leaf = 16 (11 to 16)"],
["hdrf-balanced","gss-abortion","0.488","max_features = 0.155 (0.149 to 0.985)\nmin_samples_leaf = 14 (14 to 16)","max_features = 0.155 (0.149 to 0.985)\nmin_samples_leaf = 14 (14 to 16)"],
["hdrf-balanced","police-search","0.482","max_features = sqrt (on 1 of 3 splits)\nmin_samples_leaf = 16 (1 to 16)\nThe defaults won on 1 of 3 splits.","max_features = sqrt (on 1 of 3 splits)\nmin_samples_leaf = 15 (1 to 16)\nThe defaults won on 1 of 3 splits."]
],
"tuning":[

]
});
