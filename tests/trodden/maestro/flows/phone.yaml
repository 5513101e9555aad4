appId: com.example.pebble
env:
  USER: ${USER || "nobody"}
onFlowStart:
  - runScript: scripts/names.js
onFlowComplete:
  - stopApp
---
- launchApp
- waitForAnimationToEnd
- assertNotVisible: Ceramic       # A text is matched whole,
- assertVisible: ceramic m.g      # as a pattern, in any letter case.
- assertVisible: {id: products}   # A container counts.
- tapOn: {id: query}
- inputText: mugs
- inputText: xx
- eraseText: 3
- pressKey: Enter
- tapOn: {id: name}
- runFlow:
    when: {platform: iOS}
    commands:
      - tapOn: Back
- back
- assertVisible: {id: name, text: .*mug}
- assertNotVisible: Add to cart
- runFlow: {file: parts/log-in.yaml, env: {NAME: "${USER}"}}
- launchApp: {stopApp: false}
- assertVisible: .*${USER}.*
- stopApp
- openLink: pebble://lab
- longPressOn: ${output.notes[0]}
- swipe: {from: {text: Note 2}, direction: LEFT}
- tapOn: Pin                      # The first of many.
- tapOn: {text: Pin, index: 2}
- tapOn: {text: Pin, below: Note 5}
- tapOn: {point: "80%, 38%"}
- repeat:
    times: 2
    commands:
      - tapOn: {text: Pin, index: 1}
- tapOn: {id: code}
- inputText: "123"
- eraseText
- hideKeyboard
- assertNotVisible: "123"
- tapOn: Scan
- tapOn: (While using the app|Allow)
- evalScript: ${output.last = 'Note ' + 30}
- scrollUntilVisible: {element: "${output.last}"}
- copyTextFrom: Note 30
- extendedWaitUntil: {notVisible: Note 1, timeout: 2000}
- tapOn: ${maestro.copiedText}
- takeScreenshot: end
