url: ${SITE}
onFlowStart:
  - runScript: scripts/names.js
---
- launchApp
- assertVisible: Visit 2
- stopApp
- launchApp: {clearState: true}
- waitForAnimationToEnd
- assertVisible: visit 1
- assertNotVisible: Visit
- assertNotVisible: The end       # It is out of view.
- extendedWaitUntil: {visible: "${output.page.late}", timeout: 15000}
- runFlow:
    when: {true: "${!output.page.skip && maestro.platform == 'web'}"}
    commands:
      - tapOn: Your name
      - inputText: wrong
      - eraseText
      - evalScript: ${output.name = 'Ann'}
      - inputText: ${output.name}a
      - eraseText: 1
      - pressKey: Enter
      - hideKeyboard
- assertVisible: Hello Ann
- retry:
    commands:
      - tapOn: {id: more}
      - extendedWaitUntil: {visible: Count 2, timeout: 300}
- repeat:
    while: {notVisible: Count 4}
    commands:
      - tapOn: {id: more}
- longPressOn: Card
- assertVisible: Held
- swipe: {from: {id: card}, direction: LEFT}
- assertVisible: Swiped
- scrollUntilVisible: {element: The end, optional: true}
- scrollUntilVisible: {element: Nowhere, optional: true}
- tapOn: The end
- assertVisible: Second page
- back
- assertNotVisible: Second page
- takeScreenshot: end
