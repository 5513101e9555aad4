case: Leave a note for the courier
steps:
  - intent: Write the delivery note
    data: Leave it behind the blue gate
    assert: page contains "All changes saved"
