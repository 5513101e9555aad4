case: Change the account email
goal: Log in as tester with ${secret:APP_PASSWORD}, change the email address in Account Settings to qa.team@example.com, and verify that a message confirms the account info was saved.
