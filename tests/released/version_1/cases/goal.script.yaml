# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 1
case: One sentence
web:
  - intent: Type "0042" into Card
    digest: 1ca58e8f/2
    actions:
      - input_text: field[name=Card]
        text: 0042
        was: {id: card, section: Sign in, place: top, near: [Password, Sign in]}
  - intent: tap Sign in
    digest: 1ca58e8f/2+bf01
    actions:
      - tap: button[name=Sign in]
        effect: {screen: Shelf}
        was: {section: Sign in, place: top left, near: [Password, Card]}
    assert:
      - sentence: the page contains "Shelf"
        type: text
        value: Shelf
