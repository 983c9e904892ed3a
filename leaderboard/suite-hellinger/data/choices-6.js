receive("suite-hellinger/data/choices-6.js",{
"lines":[
["mlp","abalone19","0.000655","alpha = 0.797 (0.1 to 9.3)\nhidden_layer_sizes = [4] (on 1 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 0.1 (0.1 to 1.02)\nhidden_layer_sizes = [12] (on 1 of 5 splits)\nThe defaults won on 4 of 5 splits."],
["mlp","appendicitis","0.31","alpha = 1.73 (0.1 to 5.91)\nhidden_layer_sizes = [19] (on 1 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 1.94 (0.1 to 9.93)\nhidden_layer_sizes = [4] (on 2 of 5 splits)\nThe defaults won on 1 of 5 splits."],
["mlp","car-good","0.029","alpha = 0.0583 (0.00698 to 0.1)\nhidden_layer_sizes = [23] (on 1 of 5 splits)\nThe defaults won on 2 of 5 splits.","alpha = 0.1 (0.00011 to 0.583)\nhidden_layer_sizes = [23] (on 1 of 5 splits)\nThe defaults won on 2 of 5 splits."],
["mlp","contraceptive","0.228","alpha = 0.1 (0.0001 to 0.198)\nhidden_layer_sizes = [15] (on 1 of 5 splits)\nThe defaults won on 2 of 5 splits.","alpha = 0.0691 (0.000105 to 1.75)\nhidden_layer_sizes = [4] (on 2 of 5 splits)\nThe defaults won on 1 of 5 splits."],
["mlp","dermatology-6","0.247","alpha = 0.000981 (0.000107 to 0.1)\nhidden_layer_sizes = [11] (on 1 of 5 splits)\nThe defaults won on 2 of 5 splits.","The defaults won on 5 of 5 splits."],
["mlp","ecoli3","0.0379","alpha = 0.00932 (0.00023 to 0.419)\nhidden_layer_sizes = [19] (on 1 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 0.419 (0.00386 to 6.6)\nhidden_layer_sizes = [19] (on 1 of 5 splits)"],
["mlp","flare-F","0.00216","alpha = 0.0867 (0.000103 to 0.1)\nhidden_layer_sizes = [25] (on 1 of 5 splits)\nThe defaults won on 2 of 5 splits.","alpha = 0.304 (0.00162 to 4.17)\nhidden_layer_sizes = [10] (on 2 of 5 splits)"],
["mlp","german","0.249","alpha = 5.27 (0.0117 to 7.97)\nhidden_layer_sizes = [4] (on 1 of 5 splits)","alpha = 7.97 (7.45 to 9.47)\nhidden_layer_sizes = [4] (on 1 of 5 splits)"],
["mlp","glass6","0.156","alpha = 0.1 (0.00557 to 6.25)\nhidden_layer_sizes = [12] (on 1 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 0.1 (0.00891 to 1.63)\nhidden_layer_sizes = [5] (on 1 of 5 splits)\nThe defaults won on 3 of 5 splits."],
["mlp","haberman","0.274","alpha = 0.0117 (0.000189 to 0.112)\nhidden_layer_sizes = [7] (on 1 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 0.1 (0.0126 to 7.47)\nhidden_layer_sizes = [4] (on 3 of 5 splits)\nThe defaults won on 1 of 5 splits."],
["mlp","hepatitis","0.0774","alpha = 0.0291 (0.000553 to 8.07)\nhidden_layer_sizes = [7] (on 2 of 5 splits)","alpha = 0.685 (0.1 to 8.07)\nhidden_layer_sizes = [7] (on 2 of 5 splits)\nThe defaults won on 1 of 5 splits."],
["mlp","hypothyroid","0.0432","alpha = 0.0655 (0.000131 to 2.45)\nhidden_layer_sizes = [13] (on 1 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 2.03 (0.0026 to 4.85)\nhidden_layer_sizes = [16] (on 1 of 5 splits)"],
["mlp","kc1","0.11","alpha = 0.0284 (0.00013 to 0.103)\nhidden_layer_sizes = [29] (on 2 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 5.85 (1.9 to 7.55)\nhidden_layer_sizes = [4] (on 3 of 5 splits)"],
["mlp","kr-vs-k-zero_vs_eight","0.00665","alpha = 0.1 (0.0029 to 0.135)\nhidden_layer_sizes = [31] (on 2 of 5 splits)\nThe defaults won on 3 of 5 splits.","alpha = 0.1 (0.00274 to 0.1)\nhidden_layer_sizes = [16] (on 1 of 5 splits)\nThe defaults won on 4 of 5 splits."],
["mlp","new_thyroid1","0.224","alpha = 0.29 (0.1 to 2.01)\nhidden_layer_sizes = [32] (on 1 of 5 splits)\nThe defaults won on 2 of 5 splits.","alpha = 0.1 (0.1 to 8.01)\nhidden_layer_sizes = [7] (on 1 of 5 splits)\nThe defaults won on 3 of 5 splits."],
["mlp","page-blocks-1-3_vs_4","0.448","alpha = 0.1 (0.0522 to 0.478)\nhidden_layer_sizes = [20] (on 1 of 5 splits)\nThe defaults won on 3 of 5 splits.","alpha = 0.1 (0.0522 to 0.1)\nhidden_layer_sizes = [8] (on 1 of 5 splits)\nThe defaults won on 4 of 5 splits."],
["mlp","pc1","0.0501","alpha = 0.000144 (0.000117 to 0.1)\nhidden_layer_sizes = [27] (on 1 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 5.06 (0.1 to 7.31)\nhidden_layer_sizes = [14] (on 1 of 5 splits)\nThe defaults won on 2 of 5 splits."],
["mlp","poker-8-9_vs_6","0.237","alpha = 0.1 (0.0372 to 0.175)\nhidden_layer_sizes = [10] (on 1 of 5 splits)\nThe defaults won on 2 of 5 splits.","The defaults won on 5 of 5 splits."],
["mlp","spectfheart","0.0679","alpha = 0.0227 (0.00011 to 0.133)\nhidden_layer_sizes = [32] (on 1 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 1.17 (0.00011 to 7.78)\nhidden_layer_sizes = [7] (on 2 of 5 splits)\nThe defaults won on 1 of 5 splits."],
["mlp","vehicle1","2.56e-05","alpha = 0.0104 (0.000117 to 0.326)\nhidden_layer_sizes = [7] (on 1 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 0.00347 (0.000117 to 0.652)\nhidden_layer_sizes = [28] (on 2 of 5 splits)\nThe defaults won on 1 of 5 splits."],
["mlp","winequality-red-4","0.0384","alpha = 0.00652 (0.000188 to 0.575)\nhidden_layer_sizes = [5] (on 1 of 5 splits)\nThe defaults won on 1 of 5 splits.","alpha = 5.32 (0.928 to 7.94)\nhidden_layer_sizes = [29] (on 1 of 5 splits)"],
["mlp","yeast4","0.0179","alpha = 0.0255 (0.000511 to 0.1)\nhidden_layer_sizes = [12] (on 1 of 5 splits)\nThe defaults won on 2 of 5 splits.","alpha = 0.843 (0.1 to 9.57)\nhidden_layer_sizes = [19] (on 2 of 5 splits)\nThe defaults won on 1 of 5 splits."]
],
"tuning":[

]
});
