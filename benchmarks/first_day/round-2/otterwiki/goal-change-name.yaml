case: Change my display name
goal: Log in as tester@example.com with password ${secret:APP_PASSWORD}, change your name to "Tess Morgan" in Settings, and check that a message confirms the name was updated
