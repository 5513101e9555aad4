case: An edit shows up in the changelog
steps:
  - intent: Log in
    data:
      email: tester@example.com
      password: ${secret:APP_PASSWORD}
  - tap: link[name=Lunch Spots]
  - tap: button[id=edit-page-btn]
  - input_text: field[value*=Corner Deli]
    text: "\nThe canteen is closed on Fridays."
    clear_first: false
  - tap: button[id=save-page-btn]
  - input_text: field[name=Commit Message][dialog]
    text: Mention the canteen
  - tap: button[name=Save][dialog]
    assert:
      - The page shows "The canteen is closed on Fridays."
      - Noodle Bar is still in the table
  - tap: button[icon=more]
  - tap: link[name=Changelog]
    assert:
      - {type: text, target: "cell[item=1][column=Commit Message]", value: Mention the canteen, mode: exact}
      - {type: text, target: "cell[item=1][column=Author]", value: Tess Tester, mode: exact}
