# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 1
case: Trial
web:
  - intent: go to the login page
    digest: 5f3f119b/2+4849
    actions:
      - tap: link[name=Log in]
        effect: {screen: Log in}
        was: {link: /in, section: Chandlery, place: top, near: [Chandlery]}
    assert:
      - type: state
        target: password field
        value: visible
        selector: field[name=Password]
        was: {section: Log in, place: top right, near: [Username, Log in]}
  - intent: log in as ${user} with password ${random_string:12}
    digest: 5f3f119b/2+4a274849
    actions:
      - input_text: field[name=Username]
        text: ${user}
        was: {section: Log in, place: top left, near: [Log in, Password]}
      - input_text: field[name=Password]
        text: ${random_string:12}
        was: {section: Log in, place: top right, near: [Username, Log in]}
      - tap: button[name=Log in]
        effect: content
        was: {section: Log in, place: top left, near: [Password, Username]}
    assert:
      - {type: message, value: error}
      - type: state
        target: password field
        value: visible
        selector: field[name=Password]
        was: {section: Log in, place: top right, near: [Username, Log in]}
