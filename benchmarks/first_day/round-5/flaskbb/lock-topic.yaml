case: Lock a topic
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Open Swap Shop
  - intent: Open the topic "Free flower pots"
    assert: The post says "I have 12 clay pots to give away."
  - intent: Open the Moderate menu and choose Lock Topic
  - intent: Open the Moderate menu again
    assert: The menu now offers "Unlock Topic"
