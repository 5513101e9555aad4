# Copy to .github/workflows/ in a fork of Trodden, and start it from the Actions tab.
# It tries the drivers on the Settings apps of an emulator and a simulator.
name: Phones

on: workflow_dispatch

permissions:
  contents: read

env:
  # A hosted emulator or simulator is slow.
  TRODDEN_PHONE_COMMAND_SECONDS: "60"
  TRODDEN_PHONE_MOTION_SECONDS: "5"

jobs:
  android:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      DEVICE: android://emulator-5554
      # Settings has no field on its first screen, and its search is an app of its own.
      TRODDEN_CONFORMANCE_APP: com.android.settings.intelligence
      TRODDEN_CONFORMANCE_ACTIVITY: .search.SearchActivity
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - run: pip install --editable ".[dev]"
      - name: Let the emulator use KVM
        run: sudo chmod 666 /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 34
          arch: x86_64
          profile: pixel_7_pro
          script: sh examples/ci/settings/try.sh android com.android.settings
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: android, path: evidence}

  ios:
    runs-on: macos-15
    timeout-minutes: 45
    env:
      TRODDEN_CONFORMANCE_APP: com.apple.Preferences
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with: {repository: appium/WebDriverAgent, ref: v16.7.0, path: WebDriverAgent}
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - run: pip install --editable ".[dev]"
      - name: Start a simulator with WebDriverAgent
        env:
          USE_IP: 127.0.0.1
        run: |
          udid=$(xcrun simctl create trodden "iPhone 16" com.apple.CoreSimulator.SimRuntime.iOS-18-5)
          xcrun simctl bootstatus "$udid" -b
          runner=(-project WebDriverAgent/WebDriverAgent.xcodeproj -scheme WebDriverAgentRunner
            -destination "id=$udid" CODE_SIGNING_ALLOWED=NO)
          xcodebuild build-for-testing -quiet "${runner[@]}"
          mkdir -p evidence
          nohup xcodebuild test-without-building "${runner[@]}" > evidence/wda.log 2>&1 &
          curl --fail --silent --show-error --max-time 30 --retry 60 --retry-delay 5 \
            --retry-all-errors http://127.0.0.1:8100/status
          echo "DEVICE=ios://127.0.0.1:8100?udid=$udid" >> "$GITHUB_ENV"
      - run: sh examples/ci/settings/try.sh ios com.apple.Preferences
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: ios, path: evidence}
