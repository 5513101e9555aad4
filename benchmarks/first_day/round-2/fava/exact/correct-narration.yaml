case: Correct the description of an entry
steps:
  - tap: link[name=Journal]
  - tap: link[name=2024-03-12][row=Page Turner]
    assert:
      - {type: text, target: "field[dialog]", value: 27.90 USD}
  - intent: Change "Cookbook" to "Road atlas" and save the entry
    assert:
      - The journal lists "Road atlas"
      - "\"Cookbook\" is no longer shown"
