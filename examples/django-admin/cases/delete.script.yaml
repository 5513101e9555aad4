# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: Delete a plant
web:
  - intent: session bob
    digest: ec5b7752+4339
    assert:
      - sentence: page contains "Welcome, bob"
        type: text
        value: Welcome, bob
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
        was: {section: Select plant to change, place: list, rivals: ['Mint #']}
    suggestions:
      - {type: text, in: title, value: Change plant}
  - intent: Tap Delete
    digest: 1cae8813
    actions:
      - tap: link[name=Delete]
        effect: {screen: Delete}
        was: {link: /admin/nursery/plant/3/delete/, place: right, near: [Save and continue editing, Save and add another]}
    suggestions:
      - {type: text, in: title, value: Delete}
  - intent: Tap "Yes, I'm sure"
    digest: 8e0e7cf7+e87e
    actions:
      - tap: button[name=Yes, I’m sure]
        effect: {screen: Select plant to change}
        was: {section: Objects, place: left, near: ['No, take me back', Objects]}
    assert:
      - sentence: page contains "was deleted successfully"
        type: text
        value: was deleted successfully
