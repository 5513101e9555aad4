"""The device agent: reports what devices show and performs gestures on them."""
