receive("suite-large/data/scores-log_loss.js",{
"lines":[
[-9,"rG6kXrYZdBByFnAQb0l4EoWBzxyrxsUdu4R2EFz9qh32MFodHYjDEP/KvBUAAACA8feiHUhDeRCsbqReJaRzEJSxbhBvSXgSi7I+HSuZxB1nZ3kQ0b2XHQ36gh3wfsMQ/8q8FQAAAIDiuMQcP4aCEK55whB0v3QQl1NvEHJ0mxAOv0AdK5nEHUu8eBCQ0JYdDfqCHaNrxBD/yrwVAAAAgIp00RVj6HYQ",[true,true,true]],
[-9,"XIvNIoHOnAFfEYIBW1ZXAgRU6BBeYV0K6EafAVYucBn+LbESufDPAYp0BwIAAACASfa7FeIpmwFiVy8cu+KWASlahAFbVlcCSgaCFGsohAzCsaQBWmbOGa55URaOX+EBinQHAgAAAIA1+B8V/t2fAWZW1wFDZ5cBUoKCAVtWVwIEVOgQf4ZFC+j7lgGI/qUZFe5eE7nwzwGKdAcCAAAAgNZYqgtXr54B",[true,true,true]],
[-9,"GbfnIsTn0wVj/+MFwPGEB9NF+h+23GQjKTPNBfGTHyVC4l4iaMTSBXenYQYAAACAkppuJAy9zQUZt+cixOfTBX7O5gXA8YQHMsthIiA1wyMpM80FFmUhJUNlmSJoxNIFd6dhBgAAAIDusgwjDL3NBVQV/AXE59MFRpTlBTJH4AUyy2Ei0sEkJJtFzgUWZSElAo+PImbh0gV3p2EGAAAAgF6nnBgCDM8F",[true,true,true]],
[-8,"xpBJJ2AW4gFU+OEByvOOAlpPcAPM8tgDl8PhAdyZ2QO2+cYD7g7nARoi/QEAAACAp17aAyXS4QGajD0dYBbiAdNI4QHK844CWKe8A3an3gM+leEB4STbA19UwwPuDucBGiL9AQAAAIApSNgDp63iAU3bBwLJMOIB1TrhAZgn7QFYp7wDdqfeAwyU4QG0wNoDLRTGA4VM5wEaIv0BAAAAgL/oHQM/MeIB",[true,true,true]],
[-8,"4jUMIK5Z6gF64OkBCEBzApkkPQMnHKIDl3HsAUTHlwOuzY0D6N7wAcGjNwIAAACABXqlA0+R7AHiNQwgJhfqAZcB6QEIQHMClNtpA/5rpQPbvewB7gObA+qAkANCE/EBwaM3AgAAAIBL+psDLhfuAav8JwIeWOsBL3DpAbgr+wGdQmoD/mulA+2J6wFyOpsD6oCQA+we8QHBozcCAAAAgEZPTAPtc+wB",[true,true,true]]
],
"views":[
{"notes":["Not ranked, as there is no log_loss for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no log_loss for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no log_loss for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]}
]
});
