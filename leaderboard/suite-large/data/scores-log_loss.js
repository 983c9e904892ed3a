receive("suite-large/data/scores-log_loss.js",{
"lines":[
[-9,"rG6kXrYZdBC3tXEQb0l4EoWBzxyzMb0du4R2EFz9qh32MFodHYjDEP/KvBUAAACA8feiHUhDeRCsbqReJaRzEGR+bxBvSXgSi7I+HZUZvR1nZ3kQ0b2XHQ36gh3wfsMQ/8q8FQAAAIDiuMQcP4aCEK55whB0v3QQVJtwEHJ0mxAOv0AdlRm9HUu8eBCQ0JYdDfqCHaNrxBD/yrwVAAAAgIp00RVj6HYQ",[true,true,true]],
[-9,"XIvNIoHOnAEicYcBW1ZXAgRU6BC2BloK6EafAVYucBn+LbESufDPAYp0BwIAAACASfa7FeIpmwFiVy8cu+KWAe+ujAFbVlcCSgaCFGq8TQ3CsaQBWmbOGa55URZ1YOEBinQHAgAAAIA1+B8V/t2fAWZW1wFDZ5cBkPuHAVtWVwIEVOgQ07vdDOj7lgGI/qUZFe5eE7nwzwGKdAcCAAAAgNZYqgtXr54B",[true,true,true]],
[-9,"GbfnIsTn0wXIzeUFwPGEB9NF+h92kHgjKTPNBfGTHyVC4l4iaMTSBXenYQYAAACAkppuJAy9zQUZt+cixOfTBcf45wXA8YQHMsthItYa+SMpM80FFmUhJUNlmSJoxNIFd6dhBgAAAIDusgwjDL3NBVQV/AXE59MFtP7mBTJH4AUyy2Ei1hr5I5tFzgUWZSElAo+PImbh0gV3p2EGAAAAgF6nnBgCDM8F",[true,true,true]],
[-8,"xpBJJ2AW4gHx9uEByvOOAlpPcAPOLNcDl8PhAdyZ2QO2+cYD7g7nARoi/QEAAACAp17aAyXS4QGajD0dYBbiAZtI4QHK844CWKe8AwV+3wM+leEB4STbA19UwwPuDucBGiL9AQAAAIApSNgDp63iAU3bBwLJMOIBnTrhAZgn7QFYp7wD4oneAwyU4QG0wNoDLRTGA4VM5wEaIv0BAAAAgL/oHQM/MeIB",[true,true,true]],
[-8,"4jUMIK5Z6gF7z+kBCEBzApkkPQMJoqEDl3HsAUTHlwOuzY0D6N7wAcGjNwIAAACABXqlA0+R7AHiNQwgJhfqAWIV6QEIQHMClNtpA6jYpQPbvewB7gObA+qAkANCE/EBwaM3AgAAAIBL+psDLhfuAav8JwIeWOsBIG3pAbgr+wGdQmoDqNilA+2J6wFyOpsD6oCQA+we8QHBozcCAAAAgEZPTAPtc+wB",[true,true,true]]
],
"views":[
{"notes":["Not ranked, as there is no log_loss for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no log_loss for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no log_loss for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]}
]
});
