case: Read the lunch table
steps:
  - intent: Tap the Lunch Spots link
    assert: A table with the columns Place, Food and Walk is shown
  - assert: The walk to Noodle Bar is 5 min
