# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: Today is the server's day, wherever the user is
web:
  - intent: session ann
    digest: e08cf4e7+b236
    assert:
      - sentence: page contains "Welcome, ann"
        type: text
        value: Welcome, ann
  - use: log-in
  - intent: set time zone to Asia/Tokyo
    digest: bc736629
    actions:
      - set_time_zone: Asia/Tokyo
  - intent: set clock to 2031-03-04T20:00:00Z
    digest: 3280c8e8
    actions:
      - set_clock: 2031-03-04T20:00:00Z
  - intent: Open /admin/nursery/plant/add/
    digest: b2f5b637+514f
    actions:
      - open_link: /admin/nursery/plant/add/
        effect: {screen: Add plant}
    assert:
      - sentence: page contains "9 hours ahead of server time"
        type: text
        value: 9 hours ahead of server time
  - intent: Tap Today
    digest: 43a670c1
    actions:
      - tap: link[name=Today]
        effect: content
        was: {section: Add plant, place: middle, near: [Sown, Choose a Date]}
    assert:
      - type: text
        target: field[id=id_sown]
        value: 2031-03-04
        mode: exact
        selector: field[id=id_sown]
