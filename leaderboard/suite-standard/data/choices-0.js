receive("suite-standard/data/choices-0.js",{
"lines":[
["majority","abalone19","0.00763","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","appendicitis","0.193","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","car-good","0.0391","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","contraceptive","0.225","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","dermatology-6","0.0526","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","ecoli3","0.101","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","flare-F","0.0387","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","german","0.3","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","glass6","0.132","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","haberman","0.264","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","hepatitis","0.205","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","hypothyroid","0.0474","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","kc1","0.155","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","kr-vs-k-zero_vs_eight","0.018","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","new_thyroid1","0.158","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","page-blocks-1-3_vs_4","0.0558","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","pc1","0.0693","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","poker-8-9_vs_6","0.0164","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","spectfheart","0.203","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","vehicle1","0.257","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","winequality-red-4","0.0328","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."],
["majority","yeast4","0.0341","The defaults won on 5 of 5 splits.","The defaults won on 5 of 5 splits."]
],
"tuning":[

]
});
