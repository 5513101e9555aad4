case: Add one address and delete another
priority: P1
tags: [account]
data:
  account:
    username: demo
    password: ${secret:SHOP_PASSWORD}
  street: ${random_int} Orchard Road
steps:
  - intent: Go to the login page
  - intent: Log in
    data: ${account}
  - intent: Open the Account tab
  - intent: Open Addresses
    assert: page contains "Office"
  - intent: Tap Add address
  - intent: Fill in the address
    data:
      label: Cabin
      phone: ${fake.phone_number}
      city: Seattle
      street: ${street}
  - intent: Save
    assert:
      - a toast says "Address saved"
      - page contains "${street}, Seattle"
  - intent: Delete the Office address
    assert: page contains "Delete this address?"
  - intent: Confirm the deletion
    assert:
      - page does not contain "Office"
      - page contains "Warehouse"
