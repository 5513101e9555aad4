"""An absence counts only if the list is there, and has been read to its end."""

from executor_svc.checks.text import Reading
from executor_svc.checks.validity import has_subject, is_negative
from executor_svc.context import Attempt, Run
from executor_svc.scripts.effects import same_place
from trodden_core.language.phrases import complaints
from trodden_core.text import has_phrase, shorten
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.check_pb2 import Check


def lost_list(run: Run, attempt: Attempt, check: Check) -> Reading | None:
    """An action on one row has taken the other rows with it."""
    sent = run.app.history.sent.get(attempt.start.action + 1)
    value = run.values.shown(check.text.value or check.target.selector.row)
    screen = run.app.screen
    if not (is_negative(check) and value and sent and sent.element.list):
        return None
    if not any(has_phrase(text, value) for text in sent.element.row):
        return None
    rows = (e.row[0] for e in sent.screen.elements if e.list == sent.element.list and e.row)
    others = [name for name in dict.fromkeys(rows) if not has_phrase(name, value)]
    said = "\n".join([*screen.lines, *screen.covered_lines])
    if not others or not same_place(sent.screen, screen) or any(name in said for name in others):
        return None
    listed = any(e.list and e.label == sent.element.label for e in screen.elements)
    return None if listed else Reading(False, f'the whole list is gone, "{shorten(others[0])}" too')


async def unread_rows(run: Run, check: Check) -> Reading | None:
    """Looks for denied text in the lists that draw only some of their rows."""
    app = run.app
    if not (app.history.trace.partial_list and is_negative(check)) or check.text.title:
        return None
    selector = check.target.selector
    words = check.text.value if not has_subject(check) else selector.row
    if not (value := run.values.shown(words)) or complaints([value]):
        return None
    await app.act(Action(scroll=Action.Scroll(through=True)), aside=True)
    trace = app.history.trace
    if found := next((line for line in trace.listed if has_phrase(line, value)), ""):
        return Reading(False, f'found "{shorten(found, 160)}" further along the list')
    return None if trace.listed_all else Reading(False, "the list could not be read to its end")
