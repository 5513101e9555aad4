case: Borrow a book
priority: P0
tags: [loans]
rows: books.csv
setup:
  - use: sign-in
    with: {user: "${reader}"}
steps:
  - intent: Tap Got it
    optional: true
    wait: 0.1
  - intent: Tap Borrow in the row of "${title}"
    assert:
      - {type: toast, value: "Borrowed ${title}"}
      - {type: text, value: 'as \d+', mode: regex}
      - {type: text, value: Overdue, mode: absent, soft: true}
  - intent: 勾选 Remind me
    assert: {type: state, target: Remind me, value: checked}
  - if: page contains "Branch"
    then:
      - intent: Choose "South" for Branch
    else:
      - intent: Tap Branches
  - assert: {type: visual, target: Seal button, baseline: seal.png}
