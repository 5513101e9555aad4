collect_ignore_glob = ["version_*"]  # Or the pytest plugin would run the samples as tests.
