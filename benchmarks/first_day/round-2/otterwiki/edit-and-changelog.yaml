case: An edit shows up in the changelog
steps:
  - intent: Log in
    data:
      email: tester@example.com
      password: ${secret:APP_PASSWORD}
  - intent: "Edit the Lunch Spots page: add \"The canteen is closed on Fridays.\" at the bottom and save it with the commit message \"Mention the canteen\""
    assert:
      - The page shows "The canteen is closed on Fridays."
      - Noodle Bar is still in the table
  - intent: Go to the changelog
    assert: The newest entry is "Mention the canteen" by Tess Tester
