version: 1
cases: [cases]
sessions:
  ann:
    use: cases/sign-in
    with: {name: ann}
    valid: page contains "Welcome, ann"
before_all:
  - calculate: 3 - 1
    as: left
