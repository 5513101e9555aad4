# Every key that a script can hold.
version: 1
case: Lend a book
android:
  - &find
    intent: Find "${title}"
    digest: 0a1b2c3d-9f9f+ab12
    pixels: true
    actions:
      - tap: button[icon=menu][index=2]  # The drawer.
        reveals: true
        effect: dialog
      - input_text: field[name="Title [exact]"][section=Search]
        text: ${title}
        clear_first: false
        was: {name: Title, id: q, place: top, near: [书名, Author], rivals: [Subtitle]}
      - press_key: enter
        target: field[id=q]
        effect: {screen: '* results'}
    assert:
      - sentence: the Lend button is enabled
        type: state
        value: enabled
        target: the Lend button
        selector: button[name=Lend][row=${title}][dialog]
        was: {link: /lend, look: 00ff, icon: book}
      - {type: text, value: '\d+ results', mode: regex, in: title, soft: true}
  - intent: Open the shelf
    digest: 11112222/idle
    suggestions:
      - {type: toast, value: 已打开}
  - {intent: Close the tip, digest: '33334444', untried: true}
  - actions:
      - back
      - wait: 1.5 s
      - swipe: left
      - scroll_to: text[item=-1][pixels]
        direction: down
      - drag: row[name=A]
        to: row[name=B]
        to_was: {place: bottom}
      - select: select[name=Days]
        option: '14'
      - uncheck: switch[name=Remind me]
      - upload: field[name=Cover]
        file: cover.png
      - rotate: landscape
      - open_link: library://shelf?row=2
    assert:
      - {type: visual, baseline: shelf.png, threshold: 0.9, mask: [the clock, {text: '\d+'}, {rect: [0, 0, 9, 9]}]}
      - {type: message, value: success}
      - {type: reaction, value: change}
ios:
  - *find
