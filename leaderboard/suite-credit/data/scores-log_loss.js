receive("suite-credit/data/scores-log_loss.js",{
"lines":[
[-9,"UapjD4YJ0QsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACASJ9qIvRVEwwAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAPkU1FEO4SgwAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-9,"I7kvHMikzhoAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAK8OnHAlJ1BoAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAK8OnHLoL0RoAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-9,"WsZgKCkEox8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAjADYIikEox8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAMgzBI1otpB8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-9,"4xYDFvdn1BAAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAGeXpGl2/2hAAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAHKWfF1MHRhEAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-9,"d96YDbSXXwsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAPu5dIrcgZAsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAcQIpG0BYgAsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]]
],
"views":[
{"notes":["Not ranked, as there is no log_loss for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no log_loss for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no log_loss for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]}
]
});
