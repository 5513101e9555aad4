case: The chosen theme outlasts a restart
session: bob
steps:
  - set_appearance: dark
  - tap: element[css=button.theme-toggle]
    assert: {type: state, target: "element[css=.theme-icon-when-light]", value: visible}
  - launch_app:
    assert: {type: state, target: "element[css=.theme-icon-when-light]", value: visible}
