case: Empty the log and drop an obsolete table
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Truncate the import_log table
    assert: A message confirms that the tables have been truncated
  - intent: Drop the old_coupons table
    assert:
      - old_coupons is gone from the list of tables
      - import_log is still listed
