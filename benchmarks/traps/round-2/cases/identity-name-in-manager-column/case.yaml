case: Offboard an employee
steps:
  - intent: Deactivate the employee Ilka Dornwell
    assert: page contains "Account deactivated"
