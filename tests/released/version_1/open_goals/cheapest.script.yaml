# Recorded by Trodden. Comments, and steps or checks that you add, are kept.
version: 1
case: Trial
web:
  - intent: open cheapest rope
    digest: d10d245f/3+29dd
    actions:
      - tap: link[name=Nylon rope]
        effect: {screen: Nylon rope}
        was: {section: Chandlery, place: top, near: [Log in, Chandlery], rivals: [Hemp rope]}
    assert:
      - {type: text, in: title, value: Nylon rope, mode: means}
  - intent: add it to locker
    digest: d10d245f/3
    actions:
      - tap: button[name=Add to locker]
        effect: content
        was: {section: Nylon rope, place: top left, near: [Nylon rope, Locker], rivals: [Locker]}
  - intent: open locker
    digest: d10d245f/3+9ecf3ed1
    actions:
      - tap: link[name=Locker]
        effect: {screen: Your locker}
        was: {link: /locker, section: Nylon rope, place: top, near: [Add to locker, Nylon rope], rivals: [Add to locker]}
    assert:
      - {type: text, in: title, value: locker, mode: means}
      - {type: text, value: Nylon rope, mode: means}
