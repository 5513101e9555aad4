case: See the collection code
steps:
  - intent: Tap Show pickup details
    assert: '"Code 5821" is visible'
