case: Take over a colleague's task
steps:
  - intent: Sign in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Find the task "Label the monitors" in Office Move and open it
    assert: It is assigned to Bob Sample
  - intent: Reassign the task so that Tester Sample is its only assignee
  - intent: Open My Tasks
    assert: The table includes "Label the monitors"
