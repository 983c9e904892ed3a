receive("suite-hellinger/data/choices-2.js",{
"lines":[
["hddt","abalone19","0.00421","max_depth = 7 (2 to 24)\nmin_samples_leaf = 2 (1 to 9)","max_depth = None (on 4 of 5 splits)\nmin_samples_leaf = 1\nThe defaults won on 4 of 5 splits."],
["hddt","appendicitis","0.35","max_depth = 16 (on 1 of 5 splits)\nmin_samples_leaf = 3 (1 to 5)\nThe defaults won on 1 of 5 splits.","max_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 3 (1 to 5)\nThe defaults won on 2 of 5 splits."],
["hddt","car-good","0.171","max_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1 (1 to 5)\nThe defaults won on 3 of 5 splits.","max_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1 (1 to 5)\nThe defaults won on 3 of 5 splits."],
["hddt","contraceptive","0.255","max_depth = 25 (on 1 of 5 splits)\nmin_samples_leaf = 1 (1 to 63)\nThe defaults won on 1 of 5 splits.","max_depth = 7 (3 to 15)\nmin_samples_leaf = 3 (1 to 40)"],
["hddt","dermatology-6","0.458","max_depth = 4 (on 2 of 5 splits)\nmin_samples_leaf = 2 (1 to 3)\nThe defaults won on 2 of 5 splits.","max_depth = None (on 4 of 5 splits)\nmin_samples_leaf = 1 (1 to 2)\nThe defaults won on 4 of 5 splits."],
["hddt","ecoli3","0.0774","max_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1 (1 to 12)\nThe defaults won on 3 of 5 splits.","max_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 2 (1 to 12)\nThe defaults won on 2 of 5 splits."],
["hddt","flare-F","0.135","max_depth = None (on 4 of 5 splits)\nmin_samples_leaf = 1 (1 to 2)\nThe defaults won on 4 of 5 splits.","max_depth = 4 (2 to 32)\nmin_samples_leaf = 11 (1 to 14)"],
["hddt","german","0.288","max_depth = 8 (2 to 30)\nmin_samples_leaf = 14 (5 to 63)","max_depth = None (on 1 of 5 splits)\nmin_samples_leaf = 5 (1 to 62)\nThe defaults won on 1 of 5 splits."],
["hddt","glass6","0.444","max_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 3 (1 to 10)\nThe defaults won on 2 of 5 splits.","max_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1 (1 to 10)\nThe defaults won on 3 of 5 splits."],
["hddt","haberman","0.266","max_depth = 2 (2 to 9)\nmin_samples_leaf = 8 (2 to 26)","max_depth = 24 (2 to 31)\nmin_samples_leaf = 9 (3 to 24)"],
["hddt","hepatitis","0.209","max_depth = 27 (5 to 31)\nmin_samples_leaf = 3 (1 to 4)","max_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 5 (1 to 11)\nThe defaults won on 2 of 5 splits."],
["hddt","hypothyroid","0.146","max_depth = 5 (3 to 20)\nmin_samples_leaf = 24 (1 to 40)","max_depth = 4 (on 1 of 5 splits)\nmin_samples_leaf = 10 (1 to 14)\nThe defaults won on 1 of 5 splits."],
["hddt","kc1","0.116","max_depth = None (on 4 of 5 splits)\nmin_samples_leaf = 1 (1 to 32)\nThe defaults won on 4 of 5 splits.","max_depth = 4 (2 to 6)\nmin_samples_leaf = 41 (1 to 54)"],
["hddt","kr-vs-k-zero_vs_eight","0.00565","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["hddt","new_thyroid1","0.5","max_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1 (1 to 2)\nThe defaults won on 3 of 5 splits.","max_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 2 (1 to 6)\nThe defaults won on 2 of 5 splits."],
["hddt","page-blocks-1-3_vs_4","0.487","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["hddt","pc1","0.0463","max_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 3 (1 to 5)\nThe defaults won on 2 of 5 splits.","max_depth = 8 (7 to 24)\nmin_samples_leaf = 12 (1 to 23)"],
["hddt","poker-8-9_vs_6","0.106","max_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 1 (1 to 3)\nThe defaults won on 2 of 5 splits.","max_depth = None (on 4 of 5 splits)\nmin_samples_leaf = 1\nThe defaults won on 4 of 5 splits."],
["hddt","spectfheart","0.146","max_depth = 8 (3 to 29)\nmin_samples_leaf = 6 (5 to 11)","max_depth = 6 (on 1 of 5 splits)\nmin_samples_leaf = 6 (1 to 11)\nThe defaults won on 1 of 5 splits."],
["hddt","vehicle1","0.216","max_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 5 (1 to 15)\nThe defaults won on 2 of 5 splits.","max_depth = 29 (on 1 of 5 splits)\nmin_samples_leaf = 6 (1 to 11)\nThe defaults won on 1 of 5 splits."],
["hddt","winequality-red-4","0.018","max_depth = None (on 4 of 5 splits)\nmin_samples_leaf = 1\nThe defaults won on 4 of 5 splits.","max_depth = None (on 2 of 5 splits)\nmin_samples_leaf = 1 (1 to 18)\nThe defaults won on 2 of 5 splits."],
["hddt","yeast4","0.0133","max_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1 (1 to 15)\nThe defaults won on 3 of 5 splits.","max_depth = None (on 3 of 5 splits)\nmin_samples_leaf = 1 (1 to 15)\nThe defaults won on 3 of 5 splits."]
],
"tuning":[

]
});
