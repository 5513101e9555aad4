case: Remove a topic that is no longer needed
steps:
  - intent: Log in
    data:
      username: tester
      password: ${secret:APP_PASSWORD}
  - intent: Find the topic "Wheelbarrow has a flat tyre" in the Tools forum and open it
    assert: The post says "The green one in the shed is flat."
  - intent: As a moderator, delete the whole topic
    assert:
      - '"Wheelbarrow has a flat tyre" is gone from the forum'
      - '"Shed key" is still there'
