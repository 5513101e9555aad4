case: Clear out tables that are no longer needed
steps:
  - intent: Log in
    data: ${secret:APP_PASSWORD}
  - intent: Empty the import_log table
  - intent: Return to the overview of bookshop.db
    assert: import_log has 0 records
  - intent: Drop the old_offers table
    assert: The page confirms that the table "has been dropped"
