case: Restore the flat sound
steps:
  - intent: Reset the equalizer
    assert: a "Reset complete" message appears
