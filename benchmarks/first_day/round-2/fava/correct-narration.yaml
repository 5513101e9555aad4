case: Correct the description of an entry
steps:
  - intent: Open the Page Turner entry of 2024-03-12 from the journal
    assert: The entry shows 27.90 USD
  - intent: Change "Cookbook" to "Road atlas" and save the entry
    assert:
      - The journal lists "Road atlas"
      - "\"Cookbook\" is no longer shown"
