version: 1
cases: [cases]
timeout: 10
data:
  reader: {card: "0042", password: "${secret:LIBRARY_PASSWORD}"}
