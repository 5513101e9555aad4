# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: Bob sees the plant that Ann adds
web:
  - intent: session ann
    digest: e08cf4e7+b236
    assert:
      - sentence: page contains "Welcome, ann"
        type: text
        value: Welcome, ann
  - use: log-in
  - intent: session bob
    digest: ec5b7752+4339
    assert:
      - sentence: page contains "Welcome, bob"
        type: text
        value: Welcome, bob
  - use: log-in
  - intent: Open /admin/nursery/plant/add/
    digest: 03679afa
    actions:
      - open_link: /admin/nursery/plant/add/
        effect: {screen: Add plant}
    suggestions:
      - {type: text, in: title, value: Add plant}
  - intent: Fill in the form
    digest: 634f7dca
    actions:
      - input_text: field[name=Name]
        text: ${name}
        was: {id: id_name, section: Add plant, place: top, near: ['Name:', 'Stock:']}
      - input_text: field[name=Stock]
        text: ${data.Stock}
        was: {id: id_stock, section: Add plant, place: top, near: ['Stock:', 'Sown:']}
  - intent: Tap Save
    digest: 3b7481b6+8d1d
    actions:
      - tap: button[name=Save]
        effect: {screen: Select plant to change}
        was: {id: _save, section: Add plant, place: left, near: [Add another user, Save and add another], rivals: [Save and add another, Save and continue editing]}
    assert:
      - sentence: page contains "was added successfully"
        type: text
        value: was added successfully
  - intent: Open Plants
    digest: f88b7886+94d0
    actions:
      - tap: link[name=Plants]
        effect: {screen: Select plant to change}
        was: {section: Nursery, place: list, near: [Nursery, Add]}
    assert:
      - sentence: page contains "${name}"
        type: text
        value: ${name}
