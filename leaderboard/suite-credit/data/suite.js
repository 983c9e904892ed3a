receive("suite-credit/data/suite.js",{
"name":"credit",
"page":"suite-credit.html",
"metric":"balanced_accuracy",
"variant":"tuned",
"aims":[
"balanced_accuracy",
"balanced_accuracy"
],
"alpha":0.05,
"mostExact":50,
"quantiles":[12.706205,4.302653,3.182446,2.776445],
"times":{"default":"suite-credit/data/times-default.js","tuned":"suite-credit/data/times-tuned.js","thresholded":"suite-credit/data/times-thresholded.js"},
"failures":{"default":[],"tuned":[],"thresholded":[]},
"metrics":[
{"name":"accuracy","label":"accuracy","description":"Share of rows classified correctly","sign":1,"ofLabels":true,"cost":null,"file":"suite-credit/data/scores-accuracy.js"},
{"name":"average_precision","label":"average precision","description":"Precision at each positive's score, averaged","sign":1,"ofLabels":false,"cost":null,"file":"suite-credit/data/scores-average_precision.js"},
{"name":"balanced_accuracy","label":"balanced accuracy","description":"Mean of the classes' recalls","sign":1,"ofLabels":true,"cost":null,"file":"suite-credit/data/scores-balanced_accuracy.js"},
{"name":"brier","label":"Brier score","description":"Mean squared error of the probabilities","sign":-1,"ofLabels":false,"cost":null,"file":"suite-credit/data/scores-brier.js"},
{"name":"expected_cost","label":"expected cost","description":"Cost per row; without costs, a missed positive costs the imbalance ratio","sign":-1,"ofLabels":true,"cost":null,"file":"suite-credit/data/scores-expected_cost.js"},
{"name":"f1","label":"F1","description":"F-measure of the positive class, or its mean over several classes","sign":1,"ofLabels":true,"cost":null,"file":"suite-credit/data/scores-f1.js"},
{"name":"f1_negative","label":"F1 of the negatives","description":"F-measure of the negative class","sign":1,"ofLabels":true,"cost":null,"file":"suite-credit/data/scores-f1_negative.js"},
{"name":"g_mean","label":"G-mean","description":"Geometric mean of the classes' recalls","sign":1,"ofLabels":true,"cost":null,"file":"suite-credit/data/scores-g_mean.js"},
{"name":"ks","label":"KS statistic","description":"Kolmogorov-Smirnov distance between the two classes' scores","sign":1,"ofLabels":false,"cost":null,"file":"suite-credit/data/scores-ks.js"},
{"name":"log_loss","label":"log loss","description":"Mean negative log-likelihood of the probabilities","sign":-1,"ofLabels":false,"cost":null,"file":"suite-credit/data/scores-log_loss.js"},
{"name":"mcc","label":"MCC","description":"Matthews correlation coefficient","sign":1,"ofLabels":true,"cost":null,"file":"suite-credit/data/scores-mcc.js"},
{"name":"precision","label":"precision","description":"Share of flagged rows that are positive","sign":1,"ofLabels":true,"cost":null,"file":"suite-credit/data/scores-precision.js"},
{"name":"recall","label":"recall","description":"Share of positives caught","sign":1,"ofLabels":true,"cost":null,"file":"suite-credit/data/scores-recall.js"},
{"name":"recall_at_1pct_fpr","label":"recall at 1% false alarms","description":"Recall when 1% of the negatives are flagged","sign":1,"ofLabels":false,"cost":null,"file":"suite-credit/data/scores-recall_at_1pct_fpr.js"},
{"name":"roc_auc","label":"ROC AUC","description":"Area under the ROC curve","sign":1,"ofLabels":false,"cost":null,"file":"suite-credit/data/scores-roc_auc.js"},
{"name":"specificity","label":"specificity","description":"Share of negatives cleared","sign":1,"ofLabels":true,"cost":null,"file":"suite-credit/data/scores-specificity.js"},
{"name":"expected_cost_at_1","label":"expected cost at 1","description":"Cost per row; without costs, a missed positive costs the imbalance ratio","sign":-1,"ofLabels":true,"cost":1,"file":"suite-credit/data/scores-expected_cost_at_1.js"},
{"name":"expected_cost_at_2","label":"expected cost at 2","description":"Cost per row; without costs, a missed positive costs the imbalance ratio","sign":-1,"ofLabels":true,"cost":2,"file":"suite-credit/data/scores-expected_cost_at_2.js"},
{"name":"expected_cost_at_5","label":"expected cost at 5","description":"Cost per row; without costs, a missed positive costs the imbalance ratio","sign":-1,"ofLabels":true,"cost":5,"file":"suite-credit/data/scores-expected_cost_at_5.js"},
{"name":"expected_cost_at_10","label":"expected cost at 10","description":"Cost per row; without costs, a missed positive costs the imbalance ratio","sign":-1,"ofLabels":true,"cost":10,"file":"suite-credit/data/scores-expected_cost_at_10.js"},
{"name":"expected_cost_at_20","label":"expected cost at 20","description":"Cost per row; without costs, a missed positive costs the imbalance ratio","sign":-1,"ofLabels":true,"cost":20,"file":"suite-credit/data/scores-expected_cost_at_20.js"},
{"name":"expected_cost_at_50","label":"expected cost at 50","description":"Cost per row; without costs, a missed positive costs the imbalance ratio","sign":-1,"ofLabels":true,"cost":50,"file":"suite-credit/data/scores-expected_cost_at_50.js"},
{"name":"expected_cost_at_100","label":"expected cost at 100","description":"Cost per row; without costs, a missed positive costs the imbalance ratio","sign":-1,"ofLabels":true,"cost":100,"file":"suite-credit/data/scores-expected_cost_at_100.js"}
],
"methods":[
{"name":"gradient-boosting","family":"boosting","page":"suite-credit/methods/gradient-boosting.html"},
{"name":"logistic-woe","family":"linear","page":"suite-credit/methods/logistic-woe.html","isOwn":true},
{"name":"msd","family":"linear","page":"suite-credit/methods/msd.html"},
{"name":"msd-balanced","family":"linear","page":"suite-credit/methods/msd-balanced.html","remedy":["msd","class weights"]},
{"name":"msd-equal","family":"linear","page":"suite-credit/methods/msd-equal.html"},
{"name":"msd-margin","family":"linear","page":"suite-credit/methods/msd-margin.html","isOwn":true},
{"name":"msd-range","family":"linear","page":"suite-credit/methods/msd-range.html"},
{"name":"msd-range-0.0001","family":"linear","page":"suite-credit/methods/msd-range-0-0001~7a6e83b9d92f70c2.html","isOwn":true},
{"name":"msd-range-0.0009","family":"linear","page":"suite-credit/methods/msd-range-0-0009~a4de67b5d22a3c9d.html","isOwn":true}
],
"datasets":[
{"name":"caravan","ranked":true,"table":"caravan","page":"suite-credit/datasets/caravan.html","ratio":15.7,"share":0.059565},
{"name":"credit-data","ranked":true,"table":"credit-data","page":"suite-credit/datasets/credit-data.html","ratio":2.6,"share":0.281437},
{"name":"german","ranked":true,"table":"german","page":"suite-credit/datasets/german.html","ratio":2.3,"share":0.3},
{"name":"hmda","ranked":true,"table":"hmda","page":"suite-credit/datasets/hmda.html","ratio":7.4,"share":0.119215},
{"name":"lending-club","ranked":true,"table":"lending-club","page":"suite-credit/datasets/lending-club.html","ratio":18.1,"share":0.052418}
],
"sweeps":[

],
"searched":"balanced accuracy",
"close":[0.02,0.05],
"kinds":[
{"aspect":"imbalance ratio","label":"under 5","datasets":[1,2]},
{"aspect":"imbalance ratio","label":"5 to 20","datasets":[0,3,4]},
{"aspect":"positives","label":"50 to 500","datasets":[0,2,3]},
{"aspect":"positives","label":"500 or more","datasets":[1,4]},
{"aspect":"categorical columns","label":"under half","datasets":[0,1,4]},
{"aspect":"categorical columns","label":"half or more","datasets":[2,3]},
{"aspect":"domain","label":"business","datasets":[0]},
{"aspect":"domain","label":"credit","datasets":[1,2,3,4]}
],
"rarer":{"name":"rare","page":"suite-rare.html","datasets":20,"ratios":[20,181]}
});
