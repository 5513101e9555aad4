case: Trial
data: {user: ann, password: '${secret:PASS}'}
goal: a bad password gets rejected
