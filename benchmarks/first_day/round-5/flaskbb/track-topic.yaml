case: Track a topic
goal: Log in as tester with password ${secret:APP_PASSWORD}, open "Tomato blight" in Vegetables and track it; the button should then read "Untrack Topic".
