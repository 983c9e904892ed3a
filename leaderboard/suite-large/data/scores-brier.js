receive("suite-large/data/scores-brier.js",{
"lines":[
[-10,"DbQmPTyGYzJGS04ydsprONFMMWOYJapmYAVsMi8vPmaYzy9lUT8IM2aZbz4AAACA5RAFZqIibjINtCY9YwtgMvoITzJ2yms4v7UdZFeel2YlNncyFi7HZV0x7WXRTggzZplvPgAAAICw4p1igPyHMt4j2zJ7vGgySLpUMt8arTLjjSdkV56XZho8dDJo/LplXTHtZW6bBDNmmW8+AAAAgPz3LUel3mIy",[true,true,true]],
[-10,"ReCnCfJsFgMQOxMDbxXDBS/VUTAhWYwbt8UfAzs84lB9g2M1OApZA2TrQAMAAACA26W/QuHhGgOG1dEHQMoSA8WbFgNvFcMFXMddPi+fOSXkHywDffJ2USRwsEV5WWIDZOtAAwAAAIBkqopA76ElA+mVXwMJRQ4DyogTA28VwwUv1VEw2MdNIaVHHQOSAwpR7RJAODgKWQNk60ADAAAAgPolYyB8NR4D",[true,true,true]],
[-9,"XPCCAXvVQwFtPUYBouepAeB6uwqwASgMOoVDAXmg6gxfOsQLbv5DAUkgSwEAAACAhfSPDGiZQwFc8IIBe9VDATfMRgGi56kBgpq1CwC1TAw6hUMB7r/rDJ7h2gtu/kMBSSBLAQAAAIDF7PwLaJlDAde9RgF71UMBJpxGAf4zRQGCmrULiFl0DINVQwHuv+sMgRfXC5z/QwFJIEsBAAAAgF1zBQiUw0MB",[true,true,true]],
[-9,"2ToPC2hlUgVyNFIFYDPSBzjaogubLX8NVbNRBWZUgg3EUi8NOydfBdI1jQUAAACAO3mDDbflUQVDA34JaGVSBaOPUAVgM9IH/WP9DAzKlw2jT1EF5xiJDSKaHQ07J18F0jWNBQAAAIAEd3oNfiRUBQ20bAWA2VIFSnBQBbo0awX9Y/0MDMqXDc/lUAW6oocNQLQpDV5PXwXSNY0FAAAAgH67XgqbxlIF",[true,true,true]],
[-9,"dp40CkXxxQU2f8IFJyasB+amOAu93fQMIbDHBTo0rwxzpY0MoJvWBeVXaAYAAACAPN/sDPYKyAV2njQKEp/DBZX7vwUnJqwHmobYC61dAg0IssgFdnnNDMKmoAzIMNcF5VdoBgAAAIByG8kMV0XKBRnB3AWlXcgFcqrBBUy55AU0H9oLrV0CDa+HxgX4uM4MwqagDH8d1QXlV2gGAAAAgNN/dwswesgF",[true,true,true]]
],
"views":[
{"notes":["Not ranked, as there is no brier for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no brier for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]},
{"notes":["Not ranked, as there is no brier for msd-margin: the method gives decision scores, not probabilities."],"failed":[0,0,0,0,0,0,0,0,0,0,0,0,0,0]}
]
});
