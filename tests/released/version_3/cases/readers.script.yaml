# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 3
case: Two readers
web:
  - intent: session ann
    digest: e08cf4e7+b236
    assert:
      - sentence: page contains "Welcome, ann"
        type: text
        value: Welcome, ann
  - use: sign-in
  - use: sign-in
  - digest: 3732418c+4339
    assert:
      - sentence: page contains "Welcome, bob"
        type: text
        value: Welcome, bob
  - digest: a7863d16+b236
    assert:
      - sentence: page contains "Welcome, ann"
        type: text
        value: Welcome, ann
