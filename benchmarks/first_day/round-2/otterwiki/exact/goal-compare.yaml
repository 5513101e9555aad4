case: Compare two revisions
steps:
  - tap: link[name=Office Hours]
  - tap: button[icon=more]
  - tap: link[name=History]
  - tap: button[name=Compare Revisions][index=1]
    assert:
      - {type: text, target: "section[name*=Comparing]", value: "9:00 to 17:00"}
      - {type: text, target: "section[name*=Comparing]", value: "8:00 to 15:00"}
