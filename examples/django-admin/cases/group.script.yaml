# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: Add a group
web:
  - intent: session bob
    digest: ec5b7752+4339
    assert:
      - sentence: page contains "Welcome, bob"
        type: text
        value: Welcome, bob
  - use: log-in
  - intent: Open Groups
    digest: 8d59378f
    actions:
      - tap: link[name=Groups]
        effect: {screen: Select group to change}
        was: {section: Authentication and Authorization, place: list, near: [Add, Site administration]}
    suggestions:
      - {type: text, in: title, value: Select group to change}
  - intent: Tap Add group
    digest: 8a5d5c76
    actions:
      - tap: link[name=Add group]
        effect: {screen: Add group}
        was: {section: Select group to change, place: menu, near: [Select group to change, Search], rivals: [Add, Groups]}
    suggestions:
      - {type: text, in: title, value: Add group}
  - intent: Enter the name
    digest: 06c2e501
    actions:
      - input_text: field[name=Name]
        text: ${name}
        was: {id: id_name, section: Add group, place: top, near: ['Name:', 'Permissions:']}
  - intent: Tap Save
    digest: 3b7481b6+8d1d
    actions:
      - tap: button[name=Save]
        effect: {screen: Select group to change}
        was: {id: _save, section: Add group, place: bottom left, near: [Save and add another, Remove all permissions], rivals: [Save and add another, Save and continue editing]}
    assert:
      - sentence: page contains "was added successfully"
        type: text
        value: was added successfully
