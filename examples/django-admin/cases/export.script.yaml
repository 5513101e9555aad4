# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: Export the plants
web:
  - intent: session ann
    digest: e08cf4e7+b236
    assert:
      - sentence: page contains "Welcome, ann"
        type: text
        value: Welcome, ann
  - use: log-in
  - intent: Open Plants
    digest: a572c130
    actions:
      - tap: link[name=Plants]
        effect: {screen: Select plant to change}
        was: {section: Nursery, place: list, near: [Nursery, Add]}
    suggestions:
      - {type: text, in: title, value: Select plant to change}
  - intent: check checkbox[id=action-toggle]
    digest: 7f250139
    actions:
      - check: checkbox[id=action-toggle]
  - intent: Choose "Export as CSV" from Action
    digest: 14b20865
    actions:
      - select: select[name=Action]
        option: Export as CSV
        was: {id: action, section: Select plant to change, place: top, near: ['Action:', Go]}
  - intent: Tap Go
    digest: 03cb53db
    actions:
      - tap: button[name=Go]
        effect: none
        was: {id: index, section: Select plant to change, place: top, near: [Action, 'Action:']}
    assert:
      - {type: download, value: plants.csv, contains: ['Name,Stock', 'Fern,12'], max_size: 1 kB}
