"""The Android driver, on uiautomator2."""
