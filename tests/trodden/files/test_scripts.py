from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.support.selectors import selectors
from trodden import InputError
from trodden.files.document import parse_document
from trodden.files.emit import lines_of
from trodden.files.script_edits import Edit
from trodden.files.scripts import Script, read_script, script_of, write_script
from trodden_core.datamodel.selectors import parse_selector
from trodden_core.text import normalize
from trodden_core.v1.action_pb2 import Action, Effect
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Fingerprint, Target
from trodden_core.v1.script_pb2 import ScriptAction, ScriptStep

texts = st.text(
    st.sampled_from("a 登:#'\"\\\n\t,[]{}$-?*&!|%\x85\u2028\xa0😀\U000e0001"), max_size=6
)
words = texts.filter(normalize)
few = lambda of: st.lists(of, max_size=2)  # noqa: E731
directions = st.integers(1, 4)


def every_field(message, **fields):
    """Fails when the contract gains a field that scripts do not yet write."""
    apart = {"line", "file", "use"} if message is ScriptStep else {"line"}
    assert set(fields) == set(message.DESCRIPTOR.fields_by_name) - apart
    return st.builds(message, **fields)


fingerprints = every_field(
    Fingerprint,
    **dict.fromkeys(["label", "key", "icon", "link", "section", "place", "look"], texts),
    **dict.fromkeys(["near", "rivals", "row_words"], few(texts)),
    question=texts,
).filter(lambda fingerprint: fingerprint.ByteSize())
targets = every_field(Target, selector=selectors(texts, 0), fingerprint=st.none() | fingerprints)
ON_A_TARGET = {
    "tap": st.just({}),
    **dict.fromkeys(["long_press", "double_tap", "right_click", "hover"], st.just({})),
    "set_slider": every_field(Action.SetSlider, value=texts),
    "clear_text": st.just({}),
    "toggle": every_field(Action.Toggle, checked=st.booleans()),
    "input_text": every_field(Action.InputText, text=texts, clear_first=st.booleans()),
    "replace_text": every_field(Action.ReplaceText, text=texts, old=texts),
    "select": every_field(Action.Select, option=texts, or_type=st.booleans()),
    "scroll_to": every_field(Action.ScrollTo, direction=st.integers(0, 4)),
    "drag": every_field(Action.Drag, to=targets),
    "upload": every_field(Action.Upload, file=texts),
}
EITHER = {
    "press_key": every_field(Action.PressKey, key=st.sampled_from(["enter", "ctrl+a", "shift++"])),
    "swipe": every_field(Action.Swipe, direction=directions),
    "scroll": every_field(Action.Scroll, direction=directions, through=st.just(False)),
}
WITHOUT = {
    "rotate": every_field(Action.Rotate, landscape=st.booleans()),
    "open_link": every_field(Action.OpenLink, url=texts),
    "wait": every_field(Action.Wait, duration_ms=st.sampled_from([0, 1, 1500, 2000])),
    "launch_app": every_field(
        Action.LaunchApp,
        **dict.fromkeys(["restart", "clear_data", "grant_all"], st.booleans()),
        arguments=few(texts),
    ),
    "stop_app": every_field(Action.StopApp, clear_data=st.booleans()),
    "set_permissions": every_field(Action.SetPermissions, answer=st.just("deny"), only=few(texts)),
    "set_location": every_field(Action.SetLocation, place=texts),
    "set_time_zone": every_field(Action.SetTimeZone, zone=texts),
    "set_appearance": every_field(Action.SetAppearance, dark=st.booleans()),
    "set_clipboard": every_field(Action.SetClipboard, content=texts),
    "set_clock": every_field(Action.SetClock, time=texts),
    "background_app": st.just({}),
    **dict.fromkeys(["back", "refresh", "screenshot", "hide_keyboard", "tap_outside"], st.just({})),
}
actions = st.one_of(
    *(st.builds(Action, target=targets, **{k: v}) for k, v in (ON_A_TARGET | EITHER).items()),
    *(st.builds(Action, **{k: v}) for k, v in (EITHER | WITHOUT).items()),
)
# In a script it is the step that says `pixels`.
effects = every_field(Effect, change=st.integers(1, 4), title=texts, pixels=st.just(False))
common = {"soft": st.booleans(), "sentence": texts, "target": st.none() | targets}
checks = st.one_of(
    st.builds(Check, toast=every_field(Check.Toast, value=words), **common),
    st.builds(Check, text=st.just({"value": "a+", "mode": 3, "title": True}), **common),
    st.builds(
        Check,
        text=st.builds(Check.Text, value=words, mode=st.sampled_from([1, 2, 4])),
        subject=st.just("") | words,
        **common,
    ),
    st.builds(
        Check,
        state=every_field(Check.InState, condition=st.integers(1, 8)),
        subject=words,
        **common,
    ),
)
steps = every_field(
    ScriptStep,
    pixels=st.booleans(),
    untried=st.booleans(),
    intent=texts,
    digest=st.sampled_from(["0123", "beef"]),
    actions=few(
        every_field(ScriptAction, action=actions, effect=st.none() | effects, reveals=st.booleans())
    ),
    checks=few(checks),
    suggestions=few(checks),
    errors=few(words),
    errors_recorded=st.just(False),
).map(lambda step: step.MergeFrom(ScriptStep(errors_recorded=bool(step.actions))) or step)
# Shrinking these takes minutes.
quick = settings(
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def without_lines(steps):
    for step in steps:
        step.line = 0
        for action in step.actions:
            action.line = 0
    return steps


def test_every_kind_of_action_is_covered():
    kinds = {field.name for field in Action.DESCRIPTOR.oneofs_by_name["kind"].fields}
    assert kinds == {*ON_A_TARGET, *EITHER, *WITHOUT}


@settings(quick, max_examples=100)
@given(steps)
def test_every_step_survives_writing_and_reading(step):
    text = "\n".join(lines_of(write_script(Script("A", {"ios": [step]}))))
    assert without_lines(script_of(parse_document(text)).sections["ios"]) == [step]


@settings(quick, max_examples=20)
@given(st.lists(steps, min_size=1, max_size=2), st.lists(steps, min_size=1, max_size=2))
def test_any_change_keeps_every_comment(tmp_path, before, after):
    path = tmp_path / "a.script.yaml"
    lines = lines_of(write_script(Script("A", {"web": before})))
    path.write_text("".join(f"{line}  # note {n}.\n" for n, line in enumerate(lines)))
    Edit(path, "A", "web", before, after).apply()
    assert without_lines(read_script(path).sections["web"]) == after
    comments = sorted(parse_document(path.read_text()).comments().values())
    assert comments == sorted(f"# note {n}." for n in range(len(lines)))
    assert path.read_text().startswith("version: 2  # note 0.")


SCRIPT = """\
# Ours.
version: 1
case: Notes
android:
- intent: Save
  digest: "a1"
  actions: [back]

web:
  - intent: Save   # the first step
    digest: a1
    actions:
      # It was a link once.
      - tap: button[name=Save]  # top right
        effect: {screen: Saved}
      - wait: 1.5 s
  - assert: {type: text, value: "Mine # not a comment"}
  - intent: Leave
    digest: b2
    actions:
      - back
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "notes.script.yaml"
    path.write_text(SCRIPT)
    return path


def heal(path, platform="web"):
    before, after = (read_script(path).sections[platform] for _ in range(2))
    after[0].actions[0].action.target.selector.CopyFrom(parse_selector("button[name=Keep]"))
    return Edit(path, "Notes", platform, before, after)


HEALED = SCRIPT.replace("name=Save", "name=Keep")


def test_a_new_script_reads_well(tmp_path, path):
    new = tmp_path / "deep" / "new.script.yaml"
    steps = read_script(path).sections["web"]
    steps[0].actions[0].action.target.fingerprint.CopyFrom(Fingerprint(key="ok", near=["A, B"]))
    Edit(new, "Notes", "web", [], steps[:2]).apply()
    assert new.read_text().split("\n", 1)[1] == (
        "version: 1\ncase: Notes\nweb:\n"
        "  - intent: Save\n    digest: a1\n    actions:\n"
        "      - tap: button[name=Save]\n"
        "        effect: {screen: Saved}\n"
        "        was: {id: ok, near: ['A, B']}\n"
        "      - wait: 1500 ms\n"
        "  - assert:\n      - {type: text, value: 'Mine # not a comment'}\n"
    )
    assert [file.name for file in new.parent.iterdir()] == [new.name]


def test_a_heal_changes_one_line(path):
    diff = heal(path).apply()
    assert path.read_text() == HEALED
    assert [line for line in diff.splitlines()[2:] if line[0] in "+-"] == [
        "-      - tap: button[name=Save]  # top right",
        "+      - tap: button[name=Keep]  # top right",
    ]


def test_the_encoding_and_line_ends_are_kept(path):
    path.write_bytes(SCRIPT.replace("\n", "\r\n").encode("utf-16"))
    heal(path).apply()
    assert path.read_bytes() == HEALED.replace("\n", "\r\n").encode("utf-16")


def test_edits_made_meanwhile_are_kept(path):
    edit = heal(path)

    def edited(text):
        text = text.replace("1.5 s\n", "1.5 s\n    assert: {type: toast, value: Done}\n")
        return text.replace("web:\n", "web:\n  - actions: [refresh]  # new\n")

    path.write_text(edited(SCRIPT))
    edit.apply()
    assert path.read_text() == edited(HEALED)


@pytest.mark.parametrize(
    ("old", "new"), [("name=Save", "name=Store"), ("digest: a1", "digest: c3")]
)
def test_a_conflicting_edit_is_never_overwritten(path, old, new):
    edit = heal(path)
    path.write_text(SCRIPT.replace(old, new))
    with pytest.raises(InputError, match="has been changed since"):
        edit.apply()
    assert path.read_text() == SCRIPT.replace(old, new)


def test_a_step_shared_by_an_anchor_changes_on_one_platform_only(path):
    path.write_text("# Ours.\nweb: &all\n- {digest: a1, actions: [{tap: link}]}\nios: *all\n")
    heal(path).apply()
    sections = read_script(path).sections
    names = [sections[p][0].actions[0].action.target.selector.name for p in ("web", "ios")]
    assert names == ["Keep", ""] and "# Ours." in path.read_text()


def test_runs_that_save_at_once_lose_nothing(tmp_path, path):
    steps, shared = read_script(path).sections["web"], tmp_path / "shared.script.yaml"
    edits = [Edit(shared, "Notes", platform, [], steps) for platform in ("web", "ios", "android")]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(Edit.apply, edits))
    assert set(read_script(shared).sections) == {"web", "ios", "android"}


def test_a_failed_write_leaves_the_script_whole(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        heal(path).apply()
    assert path.read_text() == SCRIPT and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("version: 1", "version: 9", ":2: this file has version 9"),
        ("web:", "wbe:", ':9: unknown key "wbe" in a script; did you mean "web"'),
        ("- tap:", "- tpa:", ':14: unknown key "tpa" in an action; did you mean "tap"'),
        ("button[", "buton[", ":14: a selector starts with a role"),
        ("- tap:", "- input_text:", ':14: "input_text" needs "text"'),
        ("effect: {screen: Saved}", "text: a", ':15: "text" does not apply to "tap"'),
        ("1.5 s", "3", ':16: "wait" takes'),
        ("      - back\n", "      - tap\n", ':21: "tap" needs a selector'),
        ("    digest: b2\n    actions:\n      - back\n", "", ":18: an added step needs"),
        ('{type: text, value: "Mine # not a comment"}', "it is mine", ":17: a script holds checks"),
    ],
)
def test_a_bad_hand_edit_is_named_with_its_line(path, old, new, said):
    path.write_text(SCRIPT.replace(old, new))
    with pytest.raises(InputError) as caught:
        read_script(path)
    assert f"{path}{said}" in str(caught.value)
