case: Answer a question
goal: Log in as tester with password ${secret:APP_PASSWORD}, reply "April is safer." to the topic "When to sow carrots" in the Vegetables forum, and check that the reply shows in the topic.
