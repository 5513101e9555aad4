# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 2
flow: Log in
web:
  - intent: Log in
    digest: a477a43a+3ba2
    actions:
      - input_text: field[name=Username]
        text: ${user.username}
        was: {id: id_username, place: top, near: ['Username:', 'Password:']}
      - input_text: field[name=Password]
        text: ${user.password}
        was: {id: id_password, place: middle, near: ['Password:', Log in]}
      - tap: button[name=Log in]
        effect: {screen: Site administration}
        was: {place: middle, near: [Password, 'Password:']}
    assert:
      - sentence: page contains "Site administration"
        type: text
        value: Site administration
