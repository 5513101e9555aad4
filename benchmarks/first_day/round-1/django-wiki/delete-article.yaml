case: Delete an obsolete article
steps:
  - intent: Log in as tester
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open the Fax Machine article, which is under IT Support
    assert: The text says the fax machine is no longer in use
  - intent: Delete the article without purging it
    assert: A message says the article is now marked as deleted
  - intent: Open Deleted articles from the user menu
    assert: Fax Machine is in the list
