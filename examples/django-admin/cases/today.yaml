case: Today is the server's day, wherever the user is
session: ann
steps:
  - set_time_zone: Asia/Tokyo
  - set_clock: "2031-03-04T20:00:00Z"
  - intent: Open /admin/nursery/plant/add/
    assert: page contains "9 hours ahead of server time"
  - intent: Tap Today
    assert: {type: text, target: "field[id=id_sown]", value: "2031-03-04", mode: exact}
