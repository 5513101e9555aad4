case: Reopen a completed task
goal: Log in as tester with password ${secret:APP_PASSWORD}, mark the completed Office Move task "Measure the new kitchen" as not done, and check that it is back among that list's incomplete tasks
