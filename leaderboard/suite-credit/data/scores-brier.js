receive("suite-credit/data/scores-brier.js",{
"lines":[
[-10,"gcb8JD2xah8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACANh0fdrh5dR8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAMRLSPuzCJh8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-10,"18ZwWgKCAFcAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA1C1eXjVUL1cAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA1C1eXpIpElcAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-9,"dhYjDA6M9goAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA3vHyC3LIGAsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA8W3TC/Fk8goAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-10,"bW0UM9axMTYAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAl8+pU/QzOzYAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAT2EASHnsVjYAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-10,"Gb8UHr3ZeBwAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA+yfUdTqchhwAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAjmLnWQTJqRwAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]]
],
"views":[
{"notes":["Not ranked, as there is no brier for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no brier for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no brier for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]}
]
});
