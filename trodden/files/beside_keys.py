"""The keys of the steps that do not use the screen."""

KINDS = {
    "request": ("headers", "json", "form", "body", "cookies", "status", "expect", "save"),
    "run": ("env", "status", "expect", "save"),
    "call": ("with", "expect", "save"),
    "javascript": ("with", "expect", "save"),
    "calculate": ("as",),
    "totp": ("as",),
    "stub": ("status", "headers", "json", "body", "fail", "delay", "times"),
    "unstub": (),
    "offline": (),
}
"""Each with the keys that go with it."""
GOES_WITH = {
    key: tuple(kind for kind, keys in KINDS.items() if key in keys)
    for keys in KINDS.values()
    for key in keys
}
COMMANDS = ("run", "call", "javascript")
SAVE_KEYS = ("path", "header", "pattern", "secret")
