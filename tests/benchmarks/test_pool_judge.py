import pytest

from benchmarks.pool.judge import Ending, faults


def judged(story, status="passed", restartable=False):
    """A story's words are such as "open:a1": what happens on phone a, in session a1."""
    words = [word.partition(":") for word in story.split()]
    log = [
        {"what": what, "at": at, "device": session[:1], "session": session, "app": "tin"}
        for at, (what, _, session) in enumerate(words)
    ]
    return " ".join(faults({"lab": log}, {"tin": Ending(status, restartable)}, taps=2))


def test_a_run_may_start_again_on_an_agent_that_was_killed():
    assert not judged("open:a1 boot open:a2 tap:a2 tap:a2 close:a2")
    assert not judged("open:a1 tap:a1 boot open:a2 tap:a2 tap:a2", restartable=True)


@pytest.mark.parametrize(
    ("story", "restartable", "fault"),
    [
        ("open:a1 open:a2 tap:a2 tap:a2", True, "while another run had it"),
        ("open:a1 tap:a1 close:a1 tap:a1", True, "no longer had it"),
        ("open:a1 tap:a1 close:a1 open:b1 tap:b1 tap:b1", False, "not restartable"),
        ("open:a1 tap:a1 open:b1 tap:b1 tap:a1 tap:b1", True, "two phones at once"),
        ("open:a1 tap:a1 tap:a1 tap:a1", True, "within one start"),
        ("open:a1 tap:a1", True, "without all its actions"),
    ],
)
def test_the_judge_finds_each_kind_of_fault(story, restartable, fault):
    assert fault in judged(story, restartable=restartable)
