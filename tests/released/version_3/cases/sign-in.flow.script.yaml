# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 2
flow: Sign in
web:
  - intent: Sign in
    digest: a2032cca
    actions:
      - input_text: field[name=Username]
        text: ${name}
        was: {id: reader, place: top, near: [Password, Sign in]}
      - input_text: field[name=Password]
        text: ${secret:LIBRARY_PASSWORD}
        was: {place: top, near: [Sign in, Username]}
      - tap: button[name=Sign in]
        effect: {screen: 'Welcome, *'}
        was: {place: top left, near: [Password, Username]}
    suggestions:
      - {type: text, in: title, value: 'Welcome, ${name}'}
