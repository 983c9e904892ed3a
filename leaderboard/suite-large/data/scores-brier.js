receive("suite-large/data/scores-brier.js",{
"lines":[
[-10,"DbQmPTyGYzIa2lEydsprONFMMWMaGnpmYAVsMi8vPmaYzy9lUT8IM2aZbz4AAACA5RAFZqIibjINtCY9YwtgMjNwTzJ2yms4v7UdZFtpoWYlNncyFi7HZV0x7WXRTggzZplvPgAAAICw4p1igPyHMt4j2zJ7vGgyXeNUMt8arTLjjSdkW2mhZho8dDJo/LplXTHtZW6bBDNmmW8+AAAAgPz3LUel3mIy",[true,true,true]],
[-10,"ReCnCfJsFgPruBoDbxXDBS/VUTDU5Xsbt8UfAzs84lB9g2M1OApZA2TrQAMAAACA26W/QuHhGgOG1dEHQMoSAxcZJQNvFcMFXMddPgT+FijkHywDffJ2USRwsEUMXmIDZOtAAwAAAIBkqopA76ElA+mVXwMJRQ4DfPcaA28VwwUv1VEwqCCvJqVHHQOSAwpR7RJAODgKWQNk60ADAAAAgPolYyB8NR4D",[true,true,true]],
[-9,"XPCCAXvVQwFFZEYBouepAeB6uwoSjy8MOoVDAXmg6gxfOsQLbv5DAUkgSwEAAACAhfSPDGiZQwFc8IIBe9VDAc3SRgGi56kBgpq1CzxWYQw6hUMB7r/rDJ7h2gtu/kMBSSBLAQAAAIDF7PwLaJlDAde9RgF71UMBLalGAf4zRQGCmrULPFZhDINVQwHuv+sMgRfXC5z/QwFJIEsBAAAAgF1zBQiUw0MB",[true,true,true]],
[-9,"2ToPC2hlUgUgMVIFYDPSBzjaogt3IHcNVbNRBWZUgg3EUi8NOydfBdI1jQUAAACAO3mDDbflUQVDA34JaGVSBYiOUAVgM9IH/WP9DPDBmw2jT1EF5xiJDSKaHQ07J18F0jWNBQAAAIAEd3oNfiRUBQ20bAWA2VIFL29QBbo0awX9Y/0MAGOXDc/lUAW6oocNQLQpDV5PXwXSNY0FAAAAgH67XgqbxlIF",[true,true,true]],
[-9,"dp40CkXxxQXqccIFJyasB+amOAsQzvIMIbDHBTo0rwxzpY0MoJvWBeVXaAYAAACAPN/sDPYKyAV2njQKEp/DBWEiwAUnJqwHmobYC1+MBA0IssgFdnnNDMKmoAzIMNcF5VdoBgAAAIByG8kMV0XKBRnB3AWlXcgFEq7BBUy55AU0H9oLX4wEDa+HxgX4uM4MwqagDH8d1QXlV2gGAAAAgNN/dwswesgF",[true,true,true]]
],
"views":[
{"notes":["Not ranked, as there is no brier for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no brier for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no brier for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]}
]
});
