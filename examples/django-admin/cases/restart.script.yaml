# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: The chosen theme outlasts a restart
web:
  - intent: session bob
    digest: ec5b7752+4339
    assert:
      - sentence: page contains "Welcome, bob"
        type: text
        value: Welcome, bob
  - use: log-in
  - intent: set appearance to dark
    digest: dc58fc26
    actions:
      - set_appearance: dark
  - intent: tap element[css=button.theme-toggle]
    digest: 25c2fd11
    actions:
      - tap: element[css=button.theme-toggle]
        effect: content
    assert:
      - type: state
        target: element[css=.theme-icon-when-light]
        value: visible
        selector: element[css=.theme-icon-when-light]
  - intent: launch the app
    digest: 6523567b
    actions:
      - launch_app:
    assert:
      - type: state
        target: element[css=.theme-icon-when-light]
        value: visible
        selector: element[css=.theme-icon-when-light]
