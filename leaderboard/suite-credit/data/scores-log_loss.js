receive("suite-credit/data/scores-log_loss.js",{
"lines":[
[-9,"UapjD+mB8QsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACASJ9qIg7T9wsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAPkU1FMUt0wsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-9,"I7kvHDZxyRoAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAK8OnHPBK1xoAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAK8OnHDPF0RoAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-9,"WsZgKKsnmiAAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAjADYIr90ESEAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAMgzBI2H1iiAAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-9,"4xYDFu5lqxIAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAGeXpGoDDsBIAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAHKWfF7dEsBIAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-9,"d96YDcXOOQsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAPu5dIk8USAsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAcQIpG245YAsAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]]
],
"views":[
{"notes":["Not ranked, as there is no log_loss for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no log_loss for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no log_loss for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]}
]
});
