# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: Restock a plant
web:
  - intent: session ann
    digest: e08cf4e7+b236
    assert:
      - sentence: page contains "Welcome, ann"
        type: text
        value: Welcome, ann
  - use: log-in
  - intent: request POST /admin/nursery/plant/add/
    digest: f7cd2e78/idle
  - intent: Open Plants
    digest: a572c130
    actions:
      - tap: link[name=Plants]
        effect: {screen: Select plant to change}
        was: {section: Nursery, place: list, near: [Nursery, Add]}
    suggestions:
      - {type: text, in: title, value: Select plant to change}
  - intent: Open "${name}"
    digest: 985dbde9
    actions:
      - tap: link[name=${name}]
        effect: {screen: Change plant}
        was: {section: Select plant to change, place: list, near: [Stock, Name], rivals: ['Basil #']}
    suggestions:
      - {type: text, in: title, value: Change plant}
  - intent: read the Stock field as before
    digest: 629e4a36
    assert:
      - type: text
        target: the Stock field
        value: \S
        mode: regex
        selector: field[name=Stock]
        was: {id: id_stock, place: top, near: ['Stock:', 'Sown:']}
  - intent: calculate ${before} + 5 as after
    digest: 8070da02/idle
  - intent: Enter the stock
    digest: 4d9fc341
    actions:
      - input_text: field[name=Stock]
        text: ${after}
        was: {id: id_stock, place: top, near: ['Stock:', 'Sown:']}
  - intent: Tap Save
    digest: 07981bcc+1c81
    actions:
      - tap: button[name=Save]
        effect: {screen: Select plant to change}
        was: {id: _save, place: left, near: [Add another user, Save and add another], rivals: [Save and add another, Save and continue editing]}
    assert:
      - sentence: page contains "was changed successfully"
        type: text
        value: was changed successfully
  - intent: call ../database.py:plant
    digest: f886699d/idle+d1f0
    assert:
      - {type: reply, path: stock, value: 35}
