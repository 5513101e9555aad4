case: Delete a task
goal: After signing in as tester with password ${secret:APP_PASSWORD}, delete the task "Choose a cover photo" from the Newsletter list; the list's heading should then show "Newsletter (1)"
