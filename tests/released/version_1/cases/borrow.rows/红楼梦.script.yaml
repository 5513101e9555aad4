# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 1
case: Borrow a book [红楼梦]
web:
  - intent: Sign in
    digest: c22179c5+bf01
    actions:
      - input_text: field[name=Card]
        text: ${reader.card}
        was: {id: card, section: Sign in, place: top, near: [Password, Sign in]}
      - input_text: field[name=Password]
        text: ${reader.password}
        was: {id: password, section: Sign in, place: top, near: [Sign in, Card]}
      - tap: button[name=Sign in]
        effect: {screen: Shelf}
        was: {section: Sign in, place: top left, near: [Password, Card]}
    assert:
      - sentence: page contains "Shelf"
        type: text
        value: Shelf
  - intent: Tap Got it
    digest: 79e0ab38
    untried: true
  - intent: Tap Borrow in the row of "${title}"
    digest: 2fcee0b1
    actions:
      - tap: button[name=Borrow][row=${title}]
        effect: content
        was: {section: Shelf, place: top left}
    assert:
      - {type: toast, value: 'Borrowed ${title}'}
      - {type: text, value: as \d+, mode: regex}
      - {type: text, value: Overdue, mode: absent, soft: true}
  - intent: 勾选 Remind me
    digest: 0509c9ec
    actions:
      - check: checkbox[name=Remind me]
        was: {section: Shelf, place: top left, near: [Branch, Seal]}
    assert:
      - type: state
        target: Remind me
        value: checked
        selector: checkbox[name=Remind me]
        was: {section: Shelf, place: top left, near: [Branch, Seal]}
  - intent: if page contains "Branch"
    digest: e5f717ca+3aa8
    assert:
      - sentence: page contains "Branch"
        type: text
        value: Branch
  - intent: Choose "South" for Branch
    digest: f0ab41ef
    actions:
      - select: select[name=Branch]
        option: South
        was: {section: Shelf, place: top left, near: [Seal, Remind me]}
  - intent: Tap Branches
    digest: 33422074
    untried: true
  - digest: c36177c0
    assert:
      - type: visual
        target: Seal button
        baseline: seal.png
        selector: button[name=Seal]
        was: {section: Shelf, place: left, near: [Branch, Remind me]}
