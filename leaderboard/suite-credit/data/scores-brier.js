receive("suite-credit/data/scores-brier.js",{
"lines":[
[-10,"gcb8JJRaJR8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACANh0fdrx7sR8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAMRLSPp4O3h8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-10,"18ZwWrfaSFcAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA1C1eXmt7W1cAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA1C1eXkEbUFcAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-9,"dhYjDBx/oAoAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA3vHyCxx/oAoAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA8W3TC9zMoAoAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-10,"bW0UM+FlZy8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAl8+pUwiTaS8AAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAT2EASItoTjEAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]],
[-10,"Gb8UHpwnuBwAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA+yfUdURpvxwAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAjmLnWUZk0RwAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACA",[true,true,true]]
],
"views":[
{"notes":["Not ranked, as there is no brier for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no brier for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no brier for msd, msd-balanced, msd-equal, msd-margin, msd-range, msd-range-0.0001 and msd-range-0.0009: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0]}
]
});
