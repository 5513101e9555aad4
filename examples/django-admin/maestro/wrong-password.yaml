url: http://127.0.0.1:8000/admin/
name: A wrong password is refused
---
- launchApp
- tapOn:
    id: id_username
- inputText: ann
- tapOn:
    id: id_password
- inputText: Not-hers-1
- pressKey: Enter
- assertVisible: "Please enter the correct username and password.*"
