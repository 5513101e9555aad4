case: Add a task with a due date
steps:
  - intent: Enter the username and password
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Press Log in
    assert: The Todo Lists page is shown
  - intent: Open the Newsletter list
  - intent: Click Add Task
  - intent: Fill in the task title and description
    data:
      Task: Proofread the articles
      Description: Check names and dates.
  - intent: Set the due date to 10 April 2035
  - intent: Click Submit
    assert:
      - A message says New task "Proofread the articles" has been added
      - The row for "Proofread the articles" is due on 04/10/2035
