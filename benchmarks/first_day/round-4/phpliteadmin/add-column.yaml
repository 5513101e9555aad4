case: Add a column to a table
steps:
  - intent: Log in
    data: ${secret:APP_PASSWORD}
  - intent: View the structure of the customers table
    assert: The fields name, email and city are listed
  - intent: Add one field called phone, of type TEXT, at the end of the table
    assert:
      - A message says the table "has been altered successfully"
      - The field list has phone with type TEXT
