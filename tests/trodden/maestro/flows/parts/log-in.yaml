appId: com.example.pebble
---
- openLink: pebble://login
- tapOn: {id: username}
- inputText: ${NAME}
- tapOn: {id: password}
- inputText: ${MAESTRO_PASSWORD}
- pressKey: enter
