case: A customer has moved
steps:
  - intent: Log in
    data: ${secret:APP_PASSWORD}
  - intent: In the customers table, change Ben Example's city to Durham and save
    assert:
      - The page reports "1 row(s) affected."
      - Ben Example's row shows Durham
