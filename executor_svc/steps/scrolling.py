"""Replays `scroll_to`: scrolls as far as this device needs, not as far as the recording did."""

from executor_svc.context import Attempt, Run
from executor_svc.steps.environment import check_environment, hide_keyboard
from executor_svc.steps.targeting import find_elements, source_of
from trodden_core.datamodel.describe import describe_action
from trodden_core.datamodel.selectors import is_node
from trodden_core.screens.state import signature
from trodden_core.v1 import action_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.screen_pb2 import Element
from trodden_core.v1.script_pb2 import ScriptAction

MOST_SCROLLS = 100
_BACK = {
    action_pb2.DIRECTION_DOWN: action_pb2.DIRECTION_UP,
    action_pb2.DIRECTION_UP: action_pb2.DIRECTION_DOWN,
    action_pb2.DIRECTION_LEFT: action_pb2.DIRECTION_RIGHT,
    action_pb2.DIRECTION_RIGHT: action_pb2.DIRECTION_LEFT,
}


async def search(run: Run, attempt: Attempt, action: Action) -> tuple[list[Element], int]:
    """What scrolling finds, and after how many scrolls. A node is sought in one direction only."""
    app, first = run.app, action.scroll_to.direction or action_pb2.DIRECTION_DOWN
    directions, scrolls = [first] if is_node(action.target.selector) else [first, _BACK[first]], 0
    await check_environment(run, attempt)
    while not (found := await find_elements(run, action, action.target)):
        if await hide_keyboard(run):
            continue
        if not directions or scrolls == MOST_SCROLLS:
            break
        before = signature(app.screen, with_places=True)
        await app.act(Action(scroll=Action.Scroll(direction=directions[0])))
        await check_environment(run, attempt)
        scrolls += 1
        if signature(app.screen, with_places=True) == before:
            directions.pop(0)
    return found, scrolls


async def scroll_until_found(run: Run, attempt: Attempt, entry: ScriptAction) -> bool:
    """Returns whether the entry is done with. If not, its target is found or healed as usual."""
    found, scrolls = await search(run, attempt, action := entry.action)
    if not found or ((len(found) > 1 or found[0].offscreen) and not entry.reveals):
        return False
    rung, reason = source_of(attempt)
    noted = attempt.result.actions.add(
        action=action,
        description=describe_action(action),
        reason=f"{reason}; scrolls needed: {scrolls}",
        rung=rung,
    )
    run.emit(RunEvent(action=noted))
    return True
