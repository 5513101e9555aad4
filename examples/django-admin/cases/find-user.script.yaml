# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: Find a user
web:
  - intent: session ann
    digest: e08cf4e7+b236
    assert:
      - sentence: page contains "Welcome, ann"
        type: text
        value: Welcome, ann
  - use: log-in
  - intent: Open Users
    digest: 1c543138
    actions:
      - tap: link[name=Users]
        effect: {screen: Select user to change}
        was: {section: Authentication and Authorization, place: list, near: [Add, Change]}
    suggestions:
      - {type: text, in: title, value: Select user to change}
  - intent: Search for "bob"
    digest: 0153c6cf+8697
    actions:
      - input_text: field[name=Search]
        text: bob
        was: {id: searchbar, section: Select user to change, place: top, near: ['Action:', Select user to change]}
      - tap: button[name=Search]
        effect: content
        was: {section: Select user to change, place: top, near: ['Action:', Action]}
    assert:
      - sentence: page contains "1 result"
        type: text
        value: 1 result
