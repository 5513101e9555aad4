version: 1
cases: [cases]
app: http://127.0.0.1:8000/admin/
devices: ["web://?size=1280x800&touch=0"]
data:
  ann: {username: ann, password: "${secret:NURSERY_PASSWORD}"}
  bob: {username: bob, password: "${secret:NURSERY_PASSWORD}"}
sessions:
  ann:
    use: cases/log-in
    with: {user: "${ann}"}
    valid: page contains "Welcome, ann"
  bob:
    use: cases/log-in
    with: {user: "${bob}"}
    valid: page contains "Welcome, bob"
before_all:
  - run: [python, database.py]
  - totp: ${secret:NURSERY_OTP_KEY}
    as: code
  - request: POST /api/deliveries
    headers: {X-Code: "${code}"}
    json: {name: Fern, stock: 12}
    status: 201
    save: {fern: id}
after_all:
  - run: [python, database.py]
