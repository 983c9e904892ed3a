receive("suite-large/data/choices-0.js",{
"lines":[
["ensemble","chemistry-fail","0.125","msd-margin: weight 0.29\nrus+lightgbm: weight 0.21\nlightgbm-weighted: weight 0.19\nlightgbm-bagged: weight 0.17\niec-crossfit: weight 0.07\nlogistic: weight 0.07\nlightgbm: weight 0.02","msd-margin: weight 0.29\nrus+lightgbm: weight 0.21\nlightgbm-weighted: weight 0.19\nlightgbm-bagged: weight 0.17\niec-crossfit: weight 0.07\nlogistic: weight 0.07\nlightgbm: weight 0.02"],
["ensemble","county-executions","0.00855","hdrf-balanced: weight 0.47\nmsd-margin: weight 0.32\nlogistic: weight 0.11\niec-crossfit: weight 0.04\nrus+lightgbm: weight 0.04\nlightgbm-bagged: weight 0.01","hdrf-balanced: weight 0.47\nmsd-margin: weight 0.32\nlogistic: weight 0.11\niec-crossfit: weight 0.04\nrus+lightgbm: weight 0.04\nlightgbm-bagged: weight 0.01"],
["ensemble","flight-cancelled","0.0347","msd-margin: weight 0.30\nlogistic: weight 0.21\nhdrf-balanced: weight 0.15\ncatboost: weight 0.13\nlightgbm: weight 0.07\niec-crossfit: weight 0.05\nmajority: weight 0.04\nxgboost: weight 0.03\nhddt: weight 0.02\nlightgbm-bagged: weight 0.02","msd-margin: weight 0.30\nlogistic: weight 0.21\nhdrf-balanced: weight 0.15\ncatboost: weight 0.13\nlightgbm: weight 0.07\niec-crossfit: weight 0.05\nmajority: weight 0.04\nxgboost: weight 0.03\nhddt: weight 0.02\nlightgbm-bagged: weight 0.02"],
["ensemble","gss-abortion","0.0997","lightgbm-weighted: weight 0.26\nhdrf-balanced: weight 0.20\nlightgbm: weight 0.19\ncatboost: weight 0.11\nlightgbm-bagged: weight 0.07\niec-crossfit: weight 0.06\nrus+lightgbm: weight 0.05\nxgboost: weight 0.05\nlogistic: weight 0.01","lightgbm-weighted: weight 0.26\nhdrf-balanced: weight 0.20\nlightgbm: weight 0.19\ncatboost: weight 0.11\nlightgbm-bagged: weight 0.07\niec-crossfit: weight 0.06\nrus+lightgbm: weight 0.05\nxgboost: weight 0.05\nlogistic: weight 0.01"],
["ensemble","police-search","0.107","iec-crossfit: weight 0.38\ncatboost: weight 0.21\nrus+lightgbm: weight 0.19\nhdrf-balanced: weight 0.13\nxgboost: weight 0.04\nmsd-margin: weight 0.03\ncart: weight 0.01\nlightgbm-bagged: weight 0.01","iec-crossfit: weight 0.38\ncatboost: weight 0.21\nrus+lightgbm: weight 0.19\nhdrf-balanced: weight 0.13\nxgboost: weight 0.04\nmsd-margin: weight 0.03\ncart: weight 0.01\nlightgbm-bagged: weight 0.01"],
["majority","chemistry-fail","0.119","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["majority","county-executions","0.00546","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["majority","flight-cancelled","0.0297","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["majority","gss-abortion","0.104","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["majority","police-search","0.111","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."]
],
"tuning":[

]
});
