case: Borrow and export
session: ann
steps:
  - stub: GET /covers/*
    status: 404
  - intent: Tap Borrow in the Dune row
    assert:
      - {type: row, value: [Dune, {Copies: "${left}"}]}
      - {type: request, value: DELETE /books/*, not: true}
  - unstub: all
  - set_appearance: dark
  - check: checkbox[name=Remind me]
    assert: {type: state, target: "checkbox[name=Remind me]", value: checked}
  - javascript: name.toLowerCase() + ".csv"
    with: {name: BOOKS}
    save: {file: }
  - intent: Tap Export
    assert: {type: download, value: "${file}", contains: ["Dune,3"], max_size: 1 kB}
