"""Tells whether a dialog is the app's response to an action, and so must not be dismissed."""

from executor_svc.context import Run
from executor_svc.observation.action_history import Sent
from executor_svc.scripts.effects import same_place
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.identity.controls import may_change_data
from trodden_core.language.phrases import says
from trodden_core.lexicon import fixed_lexicon
from trodden_core.v1 import tree_pb2


def answers_an_action(run: Run) -> bool:
    """Whether the open dialog is the app's own, whatever it says."""
    app = run.app
    if app.screen.dialog.window != tree_pb2.WINDOW_APP_DIALOG:
        return False
    if "browser_dialog" in app.screen.dialog.keys:
        return True
    number = _traced_cause(run) if app.history.traced else _likely_cause(run)
    sent = app.history.sent.get(number)
    if sent is None or number in app.history.asides:
        return False
    if has_trait(sent.action, Trait.OPENS_NO_DIALOG):
        return False
    # What greets a visitor to a screen does not answer the tap that led there.
    return same_place(sent.screen, app.screen) or _repeats_the_label(run, sent)


def _traced_cause(run: Run) -> int:
    """The action that brought most of the dialog's text."""
    app, dialog = run.app, run.app.screen.dialog
    said = " ".join([dialog.title, *dialog.lines])
    came = {
        text: origin
        for text, origin in zip(app.appeared, app.history.origins, strict=True)
        if text and text in said
    }
    origin = came[max(came, key=len)] if came else None
    return 0 if origin is None or origin.incidental else origin.action


def _likely_cause(run: Run) -> int:
    """A phone tells only that the dialog came straight after a control that may change data."""
    number, seconds, behind = run.app.dialog_came
    sent = run.app.history.sent.get(number)
    if sent is None or seconds > run.limits.short_timeout or not same_place(sent.screen, behind):
        return 0
    leads_on = fixed_lexicon().means(sent.element.label, "log_in")
    return number if may_change_data(sent.element) and not leads_on else 0


def _repeats_the_label(run: Run, sent: Sent) -> bool:
    """As "Publish a new version?" answers a tap on Publish."""
    label = sent.element.label
    return fixed_lexicon().commits(label) and says(" ".join(run.app.screen.dialog.lines[:1]), label)
