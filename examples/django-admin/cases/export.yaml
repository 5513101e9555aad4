case: Export the plants
session: ann
steps:
  - intent: Open Plants
  - check: checkbox[id=action-toggle]
  - intent: Choose "Export as CSV" from Action
  - intent: Tap Go
    assert: {type: download, value: plants.csv, contains: ["Name,Stock", "Fern,12"], max_size: 1 kB}
