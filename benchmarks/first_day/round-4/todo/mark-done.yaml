case: Mark a task as done from its list
steps:
  - intent: Enter the username and password
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Press Log in
  - intent: Click Office Move
  - intent: Click Done on the "Book the removal van" row
    assert:
      - A "Task status changed" message appears
      - The heading now reads Tasks in "Office Move (2)"
  - intent: Click View completed tasks
    assert: Both "Book the removal van" and "Measure the new kitchen" are listed
