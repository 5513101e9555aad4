case: Delete a saved search
steps:
  - intent: Delete the saved search "Flats in zone 2"
    assert:
      - page does not contain "Flats in zone 2"
      - page contains "Flats in zone 21"
