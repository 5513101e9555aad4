case: Approve a waiting user
steps:
  - intent: Log in as the administrator
    data:
      email: tester@example.com
      password: ${secret:APP_PASSWORD}
  - tap: button[icon=more]
  - tap: link[name=Settings]
  - tap: link[name=User Management]
    assert: {type: state, target: "checkbox[name=Approved][row=Bob Sample]", value: unchecked}
  - check: checkbox[name=Approved][row=Bob Sample]
  - tap: button[name=Update Privileges]
    assert: {type: state, target: "checkbox[name=Approved][row=Bob Sample]", value: checked}
