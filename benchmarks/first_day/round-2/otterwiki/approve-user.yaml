case: Approve a waiting user
steps:
  - intent: Log in as the administrator
    data:
      email: tester@example.com
      password: ${secret:APP_PASSWORD}
  - intent: Go to User Management in the settings
    assert: Bob Sample is not ticked as Approved
  - intent: Approve Bob Sample and save the privileges
    assert: Bob Sample is ticked as Approved
