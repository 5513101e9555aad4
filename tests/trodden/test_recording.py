from trodden.running.script_updates import _without_heals
from trodden_core.v1.result_pb2 import CaseResult
from trodden_core.v1.script_pb2 import ScriptStep


def tapping(name):
    action = {"action": {"tap": {}, "target": {"selector": {"name": name}}}}
    return ScriptStep(intent="Go on", digest="1", actions=[action])


def test_a_heal_after_a_loop_is_held_back_from_its_own_step_and_not_from_a_twin():
    loop, old, new = ScriptStep(intent="Load more"), tapping("Next"), tapping("Forward")
    healed = {"script_step": 2, "heal": {"before": old, "after": new}}
    result = CaseResult(steps=[*[{"script_step": 1}] * 5, healed, {"script_step": 3}])

    assert _without_heals([loop, new, tapping("More")], result) == [loop, old, tapping("More")]
