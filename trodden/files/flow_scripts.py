"""A sub-flow's own script, which names its parameters where a case's steps name their data."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from functools import partial

from trodden.files.scripts import write_step
from trodden_core.cases import digests
from trodden_core.cases.generators import is_generator
from trodden_core.datamodel.selectors import targets_of
from trodden_core.datamodel.texts import AnyMessage, texts_in, with_texts
from trodden_core.text import templates
from trodden_core.v1.script_pb2 import ScriptStep

Key = tuple[str, int]
"""A step's digest in the sub-flow's own words, and how many such steps come before it."""
_START: Key = ("", 0)


class FlowScript:
    """One platform's steps. Each recording has the steps that people added after it."""

    def __init__(self, steps: Sequence[ScriptStep]) -> None:
        self._groups: dict[Key, list[ScriptStep]] = {_START: []}
        seen, key = Counter[str](), _START
        for step in steps:
            if digest := digests.text_part(step.digest):
                key = digest, seen[digest]
                seen[digest] += 1
            self._groups.setdefault(key, []).append(step)

    @property
    def steps(self) -> list[ScriptStep]:
        return [step for group in self._groups.values() for step in group]

    @property
    def opening(self) -> list[ScriptStep]:
        return self._groups[_START]

    def recording(self, key: Key) -> ScriptStep | None:
        return self._groups[key][0] if key in self._groups else None

    def added_after(self, key: Key) -> list[ScriptStep]:
        return self._groups.get(key, [])[1:]

    def put(self, key: Key, step: ScriptStep, earlier: Sequence[Key]) -> None:
        """`earlier` are the keys of the sub-flow's steps before this one."""
        if key in self._groups:
            self._groups[key] = [step, *self.added_after(key)]
            return
        groups, keys = list(self._groups.items()), list(self._groups)
        after = next((each for each in reversed(earlier) if each in self._groups), _START)
        groups.insert(keys.index(after) + 1, (key, [step]))
        self._groups = dict(groups)

    def put_added(self, step: ScriptStep) -> None:
        for key, group in self._groups.items():
            self._groups[key] = [
                step if not old.digest and old.line == step.line else old for old in group
            ]

    def drop_all_but(self, wanted: Collection[str]) -> None:
        """Keeps too a step's recordings for maps with other keys, which other cases may give."""
        present = [group[0] for key, group in self._groups.items() if key[0] in wanted]
        kept: dict[Key, list[ScriptStep]] = {}
        for key, group in self._groups.items():
            if key == _START or key[0] in wanted or any(_variants(group[0], p) for p in present):
                kept[key] = group
            else:
                kept[next(reversed(kept))] += group[1:]
        self._groups = kept


def renamed(message: AnyMessage, names: Mapping[str, str]) -> AnyMessage:
    def rename(text: str) -> str:
        return templates.PLACEHOLDER.sub(
            lambda m: templates.placeholder(names[m[1]]) if m[1] in names else m[0], text
        )

    return with_texts(message, rename)


def translated(step: ScriptStep, names: Mapping[str, str], digest: str) -> ScriptStep:
    """The recording with other names for its data, and for the step that has this digest."""
    new = renamed(step, names)
    new.digest = step.digest and digests.carried_over(step, new, digest)
    return new


def without_strangers(step: ScriptStep, known: Collection[str]) -> ScriptStep | None:
    """None if it rests on data that other cases need not have, or need not have alike."""
    strange = partial(_names_a_stranger, known)
    step = deepcopy(step)
    suggestions = [each for each in step.suggestions if not any(map(strange, texts_in(each)))]
    del step.suggestions[:]
    step.suggestions.extend(suggestions)
    if digests.rests_on_unseen_data(step) or any(map(strange, texts_in(_gist(step)))):
        return None
    return step


def alike(one: ScriptStep, other: ScriptStep) -> bool:
    """They do and check the same, whatever was near their targets."""
    return write_step(_gist(one)) == write_step(_gist(other))


def _gist(step: ScriptStep) -> ScriptStep:
    gist = deepcopy(step)
    gist.ClearField("suggestions")
    for target in targets_of(gist):
        target.ClearField("fingerprint")
    return gist


def _names_a_stranger(known: Collection[str], text: str) -> bool:
    return any(
        name not in known and name.partition(".")[0] != "data" and not is_generator(name)
        for name in templates.names(text)
    )


def _variants(one: ScriptStep, other: ScriptStep) -> bool:
    entries = [
        {name for text in texts_in(_gist(step)) for name in templates.names(text) if "." in name}
        for step in (one, other)
    ]
    return one.intent == other.intent and all(entries) and entries[0] != entries[1]
