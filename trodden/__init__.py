"""UI testing for Android, iOS and the web, driven by intent."""
