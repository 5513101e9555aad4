case: Leave a note for the sitter
steps:
  - intent: Fill in Feeding notes
    data: Half a tin at six
    assert: page contains "All changes saved"
