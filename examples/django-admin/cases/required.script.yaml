# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: A plant needs a name
web:
  - intent: session ann
    digest: e08cf4e7+b236
    assert:
      - sentence: page contains "Welcome, ann"
        type: text
        value: Welcome, ann
  - use: log-in
  - intent: Open /admin/nursery/plant/add/
    digest: 03679afa
    actions:
      - open_link: /admin/nursery/plant/add/
        effect: {screen: Add plant}
    suggestions:
      - {type: text, in: title, value: Add plant}
  - intent: Enter the stock
    digest: ab1eff94
    actions:
      - input_text: field[name=Stock]
        text: ${data}
        was: {id: id_stock, section: Add plant, place: top, near: ['Stock:', 'Sown:']}
  - intent: Tap Save
    digest: 1576139c+a86b
    actions:
      - tap: button[name=Save]
        effect: content
        was: {id: _save, section: Add plant, place: left, near: [Add another user, Save and add another], rivals: [Save and add another, Save and continue editing]}
    errors:
      - Please correct the error below.
      - This field is required.
    assert:
      - sentence: page contains "This field is required"
        type: text
        value: This field is required
