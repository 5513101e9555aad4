# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: Borrow and export
web:
  - intent: session ann
    digest: e08cf4e7+b236
    assert:
      - sentence: page contains "Welcome, ann"
        type: text
        value: Welcome, ann
  - use: sign-in
  - intent: 'stub GET /covers/*: answer 404'
    digest: 96b6fd91/idle
  - intent: Tap Borrow in the Dune row
    digest: 3c35a0ce
    actions:
      - tap: button[name=Borrow][row=Dune]
        effect: content
        was: {section: 'Welcome, ann', place: top}
    assert:
      - {type: row, value: [Dune, {Copies: '${left}'}]}
      - {type: request, value: DELETE /books/*, not: true}
  - intent: unstub all
    digest: f87dd426/idle
  - intent: set appearance to dark
    digest: dc58fc26
    actions:
      - set_appearance: dark
  - intent: check checkbox[name=Remind me]
    digest: 9dace3f6
    actions:
      - check: checkbox[name=Remind me]
    assert:
      - type: state
        target: checkbox[name=Remind me]
        value: checked
        selector: checkbox[name=Remind me]
  - intent: javascript name.toLowerCase() + ".csv"
    digest: b29d7855/idle
  - intent: Tap Export
    digest: 3e8caa6a
    actions:
      - tap: link[name=Export]
        effect: none
        was: {link: 'data:text/csv,Title,Copies%0ADune,3', section: 'Welcome, ann', place: top left, near: [Remind me]}
    assert:
      - {type: download, value: '${file}', contains: ['Dune,3'], max_size: 1 kB}
