# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: Log in and out
web:
  - use: log-in
  - intent: Tap Log out
    digest: 5c5f84fc+9446
    actions:
      - tap: button[name=Log out]
        effect: {screen: Logged out}
        was: {place: top right, near: [Change password, View site]}
    assert:
      - sentence: page contains "Logged out"
        type: text
        value: Logged out
