case: Pin a bookmark
goal: Log in as tester with password ${secret:APP_PASSWORD} and pin the bookmark "Sourdough basics"; it should then be the first bookmark in the list.
