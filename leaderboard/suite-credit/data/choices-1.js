receive("suite-credit/data/choices-1.js",{
"lines":[
["gradient-boosting","caravan","0.0624","class_weight = balanced\nl2_regularization = 0.257 (0.00544 to 0.653)\nlearning_rate = 0.0378 (0.0118 to 0.0382)\nmax_leaf_nodes = 3\nmin_samples_leaf = 5 (2 to 10)","class_weight = None (on 2 of 3 splits)\nl2_regularization = 0.053 (0.0348 to 5.38)\nlearning_rate = 0.0136 (0.0109 to 0.0177)\nmax_leaf_nodes = 3 (3 to 5)\nmin_samples_leaf = 3 (3 to 45)"],
["gradient-boosting","credit-data","0.517","class_weight = balanced\nl2_regularization = 8.86 (0.11 to 9.22)\nlearning_rate = 0.086 (0.0706 to 0.165)\nmax_leaf_nodes = 6 (3 to 6)\nmin_samples_leaf = 23 (4 to 47)","class_weight = balanced\nl2_regularization = 8.86 (0.11 to 9.22)\nlearning_rate = 0.086 (0.0706 to 0.165)\nmax_leaf_nodes = 6 (3 to 6)\nmin_samples_leaf = 23 (4 to 47)"],
["gradient-boosting","german","0.47","class_weight = balanced\nl2_regularization = 0.154 (0.0761 to 2.87)\nlearning_rate = 0.0446 (0.0249 to 0.0523)\nmax_leaf_nodes = 4 (4 to 27)\nmin_samples_leaf = 30 (28 to 37)","class_weight = balanced (on 2 of 3 splits)\nl2_regularization = 0.00124 (0 to 0.0761)\nlearning_rate = 0.0719 (0.0446 to 0.1)\nmax_leaf_nodes = 4 (3 to 31)\nmin_samples_leaf = 20 (3 to 37)\nThe defaults won on 1 of 3 splits."],
["gradient-boosting","hmda","0.4","class_weight = balanced\nl2_regularization = 0.37 (0.0292 to 1.27)\nlearning_rate = 0.0848 (0.0498 to 0.124)\nmax_leaf_nodes = 4 (3 to 4)\nmin_samples_leaf = 5 (3 to 13)","class_weight = balanced (on 2 of 3 splits)\nl2_regularization = 0.385 (0.37 to 1.27)\nlearning_rate = 0.0848 (0.0155 to 0.124)\nmax_leaf_nodes = 4\nmin_samples_leaf = 13 (5 to 13)"],
["gradient-boosting","lending-club","0.438","class_weight = balanced\nl2_regularization = 0.302 (0.00141 to 6.79)\nlearning_rate = 0.013 (0.0129 to 0.0354)\nmax_leaf_nodes = 3 (3 to 13)\nmin_samples_leaf = 6 (3 to 36)","class_weight = balanced (on 2 of 3 splits)\nl2_regularization = 0.0138 (0.00656 to 6.79)\nlearning_rate = 0.013 (0.0107 to 0.0257)\nmax_leaf_nodes = 3 (3 to 10)\nmin_samples_leaf = 10 (3 to 38)"],
["msd-margin","caravan","-0.596","The defaults won on 3 of 3 splits.","balance = range (on 2 of 3 splits)"],
["msd-margin","credit-data","-0.0699","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-margin","german","-0.0603","balance = equal (on 2 of 3 splits)\nThe defaults won on 1 of 3 splits.","balance = range (on 1 of 3 splits)\nThe defaults won on 1 of 3 splits."],
["msd-margin","hmda","0.0557","The defaults won on 3 of 3 splits.","The defaults won on 3 of 3 splits."],
["msd-margin","lending-club","-0.23","The defaults won on 3 of 3 splits.","balance = objective (on 2 of 3 splits)\nThe defaults won on 2 of 3 splits."],
["msd-range-0.0001","caravan","-0.00107","epsilon = 0.001 (0.001 to 0.00212)\nThe defaults won on 2 of 3 splits.","epsilon = 0.001 (0.001 to 0.00225)\nThe defaults won on 2 of 3 splits."],
["msd-range-0.0001","credit-data","-0.0112","epsilon = 0.0201 (0.001 to 0.0294)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0136 (0.001 to 0.0201)\nThe defaults won on 1 of 3 splits."],
["msd-range-0.0001","german","-0.00727","epsilon = 0.00656 (0.001 to 0.024)\nThe defaults won on 1 of 3 splits.","epsilon = 0.00733 (0.00662 to 0.014)"],
["msd-range-0.0001","hmda","0.006","epsilon = 0.0376 (0.001 to 0.0754)\nThe defaults won on 1 of 3 splits.","epsilon = 0.001 (0.001 to 0.0537)\nThe defaults won on 2 of 3 splits."],
["msd-range-0.0001","lending-club","-0.0106","epsilon = 0.00637 (0.001 to 0.0181)\nThe defaults won on 1 of 3 splits.","epsilon = 0.0123 (0.001 to 0.0181)\nThe defaults won on 1 of 3 splits."]
],
"tuning":[

]
});
