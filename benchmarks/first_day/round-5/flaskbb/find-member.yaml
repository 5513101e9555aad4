case: Search the member list
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open the hamburger menu and tap Memberlist
    assert: tester, maria, oliver and spammy are all listed
  - intent: Type "oliver" in the search box and tap Search
    assert:
      - oliver is listed in the Member group
      - maria is no longer in the list
