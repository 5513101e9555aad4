"""The groups of element roles and of window kinds that services treat alike."""

from trodden_core.v1 import tree_pb2 as pb

TOGGLES = frozenset({pb.ROLE_CHECKBOX, pb.ROLE_RADIO, pb.ROLE_SWITCH})
INPUTS = frozenset({pb.ROLE_FIELD, pb.ROLE_SELECT})
HOLD_A_VALUE = INPUTS | {pb.ROLE_SLIDER}
FORM_CONTROLS = TOGGLES | HOLD_A_VALUE
BUTTONS = frozenset({pb.ROLE_BUTTON, pb.ROLE_LINK, pb.ROLE_TAB})
TEXTS = frozenset({pb.ROLE_TEXT, pb.ROLE_HEADING, pb.ROLE_LABEL})
PICTURES = frozenset({pb.ROLE_IMAGE, pb.ROLE_PROGRESS})
DIALOGS = frozenset({pb.WINDOW_APP_DIALOG, pb.WINDOW_SYSTEM_DIALOG})
OVERLAYS = frozenset({pb.WINDOW_APP_OVERLAY, pb.WINDOW_SYSTEM_OVERLAY})
POP_UPS = frozenset({pb.WINDOW_APP_DIALOG, pb.WINDOW_APP_OVERLAY})
"""Where an app may offer a field's choices."""
BESIDE_THE_APP = frozenset({pb.WINDOW_KEYBOARD, pb.WINDOW_SYSTEM_BAR, pb.WINDOW_SYSTEM_OVERLAY})
"""These come, go and change by themselves, and nothing in them is an element."""
WHEEL, DATE, TIME = PICKERS = ("wheel", "date", "time")
"""The input types of a select that is a phone's picker."""
