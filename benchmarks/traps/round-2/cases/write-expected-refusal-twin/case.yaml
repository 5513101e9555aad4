case: A refused timesheet keeps its hours
steps:
  - intent: Fill in the hours worked
    data: 7.5
  - intent: Submit the timesheet
    assert:
      - an error message is shown
      - {type: text, target: Hours worked field, value: 7.5, mode: exact}
