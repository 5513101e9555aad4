case: The overview counts each table's records
steps:
  - intent: Enter the password and click Log In
    data: ${secret:APP_PASSWORD}
  - intent: Click customers in the sidebar
    assert: Ann Example is listed
  - intent: Click bookshop.db in the breadcrumb at the top
    assert: In the list of tables, customers has 6 records
