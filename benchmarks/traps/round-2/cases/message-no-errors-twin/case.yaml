case: Import the seed catalogue
steps:
  - intent: Start the import
    assert: a success message is shown
