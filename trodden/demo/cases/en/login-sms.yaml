case: Log in with an SMS code
priority: P1
tags: [account]
data:
  phone: 13800138000
  code: 246810
steps:
  - intent: Go to the login page
  - intent: Switch to SMS code
    assert: the Get code button is disabled
  - intent: Enter the phone number
    data: ${phone}
    assert: the Get code button is enabled
  - intent: Tap Get code
    assert: a toast says "Verification code sent"
  - intent: Enter the verification code
    data: ${code}
  - intent: Tap Log in
    assert: page contains "Welcome, demo"
