"""Joins a case's script with those of its sub-flows, and parts the result of a run again.

The executor knows only the whole. A case's file has one `use` step for each use of a sub-flow, or
else its own recording of it, as it must where that would not do for other cases.
"""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from pathlib import Path

from trodden.errors import InputError
from trodden.files.cases import CaseFile
from trodden.files.flow_scripts import (
    FlowScript,
    Key,
    alike,
    renamed,
    translated,
    without_strangers,
)
from trodden.files.flows import Flow, Use
from trodden.files.script_edits import Edit
from trodden.files.scripts import Script, read_script, write_step
from trodden_core.cases import digests
from trodden_core.cases.exactness import needs_no_script
from trodden_core.cases.flow import descend
from trodden_core.datamodel.texts import texts_in
from trodden_core.text import templates
from trodden_core.text.alignment import align
from trodden_core.v1.case_pb2 import Step
from trodden_core.v1.script_pb2 import ScriptStep

Section = tuple[Path, str]
"""A sub-flow's script, and a platform."""
Read = Callable[[Path], Script]


@dataclass(eq=False)
class _Place:
    """A step of the case. Only one of a sub-flow has the fields after the first."""

    digest: str
    use: Use = field(init=False)
    section: Section = field(init=False)
    key: Key = field(init=False)
    earlier: list[Key] = field(default_factory=list)
    known: set[str] = field(default_factory=set)
    """The names that the sub-flow's steps use."""


@dataclass(eq=False)
class _Block:
    """The steps of one outermost use of a sub-flow, or with no `marker` one step of the case."""

    places: list[_Place]
    marker: str = ""

    @property
    def digests(self) -> list[str]:
        return [place.digest for place in self.places]


class SharedRecordings:
    def __init__(self) -> None:
        self._flows: dict[Section, Flow] = {}
        self._blocks: list[_Block] = []
        self._is_exact = False

    @classmethod
    def of(
        cls, file: CaseFile, platforms: Mapping[str, str], path_of: Callable[[Flow], Path]
    ) -> "SharedRecordings":
        """`platforms` are by actor."""
        self, case, uses = cls(), file.case, file.uses
        self._is_exact = bool(uses) and needs_no_script(case)
        goal = [Step(intent=case.goal)] if case.goal else []
        steps = descend([*case.setup, *case.steps, *goal, *case.teardown]) if uses else ()
        for root, group in groupby(steps, lambda s: uses[s.use - 1].outermost if s.use else 0):
            own = list(group)
            places = [
                _Place(digests.goal_digest(case.goal) if s in goal else digests.step_digest(s))
                for s in own
            ]
            if root and all(uses[step.use - 1].may_share for step in own):
                self._locate(own, places, uses, platforms, path_of)
                self._blocks.append(_Block(places, uses[root - 1].flow.stem))
            else:
                self._blocks += [_Block([place]) for place in places]
        return self

    def _locate(
        self,
        steps: list[Step],
        places: list[_Place],
        uses: Sequence[Use],
        platforms: Mapping[str, str],
        path_of: Callable[[Flow], Path],
    ) -> None:
        keys: dict[int, list[Key]] = {}
        seen, known = Counter[tuple[int, str]](), dict[int, set[str]]()
        for step, place in zip(steps, places, strict=True):
            place.use = use = uses[step.use - 1]
            place.section = path_of(use.flow), platforms[step.actor]
            self._flows[place.section] = use.flow
            digest = digests.step_digest(renamed(step, use.parameters))
            place.key, place.earlier = (digest, seen[step.use, digest]), keys.get(step.use, [])
            seen[step.use, digest] += 1
            keys[step.use] = [*place.earlier, place.key]
            place.known = known.setdefault(step.use, set(use.parameters))
            place.known.update(name for text in texts_in(step) for name in templates.names(text))

    @property
    def sections(self) -> list[Section]:
        return list(self._flows)

    def joined(self, own: Sequence[ScriptStep], read: Read = read_script) -> list[ScriptStep]:
        """The whole script, from the steps of the case's file."""
        if not self._flows or (not own and self._is_exact):
            return [step for step in own if not step.use]
        scripts, inline = self._read(read), self._inline(own)
        wanted: list[tuple[str, _Block | None]] = []
        for block in self._blocks:
            shared = block.marker and block not in inline
            wanted += [(block.marker, block)] if shared else [(d, None) for d in block.digests]
        whole: list[ScriptStep] = []
        named = [at for at, step in enumerate(own) if step.digest or step.use]
        spans = [own[at:end] for at, end in zip(named, [*named[1:], len(own)], strict=False)]
        whole += own[: named[0] if named else None]
        for same, was, now in align([_name(own[at]) for at in named], [n for n, _ in wanted]):
            old = [[step for step in spans[at] if not step.use] for at in was]
            blocks = (wanted[at][1] for at in now)
            new = [_recordings(block, scripts) if block else [] for block in blocks]
            parts = chain.from_iterable(zip(new, old, strict=True)) if same else [*old, *new]
            whole += chain.from_iterable(parts)
        return whole

    def parted(self, edit: Edit, own: Sequence[ScriptStep], *, anew: bool = False) -> list[Edit]:
        """The edit of the case's file, which holds `own`, and then those of sub-flows' scripts.

        A recording that the case's file has stays there, unless it has been made `anew`.
        """
        if not self._flows:
            return [replace(edit, before=own)]
        stored = self._read(read_script, fail=False)
        scripts, inline = deepcopy(stored), set() if anew else self._inline(own)
        before, after = self._pair(edit.before), self._pair(edit.after)
        steps: list[ScriptStep] = []
        done, settled, whole = 0, set[tuple[Section, Key]](), list(edit.after)
        for block in (each for each in self._blocks if each.marker):
            at = [after[place] for place in block.places if place in after]
            if not at or block in inline:
                continue
            start, end = at[0], at[-1] + 1
            while start > done and _is_added_to(block, whole[start - 1]):
                start -= 1
            while end < len(whole) and _is_added_to(block, whole[end]):
                end += 1
            changes = [
                (p, edit.before[before[p]] if p in before else None, edit.after[after[p]])
                for p in block.places
                if p in after
            ]
            added = [step for step in whole[start:end] if not step.digest]
            trial = deepcopy(scripts)
            if all(_is_added_to(block, step) for step in added) and all(
                _share(*change, trial, settled) for change in changes
            ):
                for step in added:
                    _share_added(block, step, trial)
                steps += [*whole[done:start], ScriptStep(use=block.marker)]
                scripts, done = trial, end
                settled |= {(place.section, place.key) for place in block.places}
        edits = [replace(edit, before=own, after=[*steps, *whole[done:]])]
        for section, script in scripts.items():
            name, old = self._flows[section].name, stored[section].steps
            if not Edit(section[0], name, section[1], old, script.steps).empty:
                shared = (p for b in self._blocks if b.marker for p in b.places)
                script.drop_all_but({p.key[0] for p in shared if p.section == section})
                edits.append(Edit(section[0], name, section[1], old, script.steps))
        return edits

    def _read(self, read: Read, *, fail: bool = True) -> dict[Section, FlowScript]:
        scripts = {}
        for path, platform in self._flows:
            with suppress(*() if fail else (InputError,)):
                scripts[path, platform] = FlowScript(read(path).sections.get(platform, []))
        return scripts

    def _inline(self, own: Sequence[ScriptStep]) -> set[_Block]:
        """The uses of which the case's file has a recording of its own."""
        old = [_name(step) for step in own if step.digest or step.use]
        # Whatever a step of the case or a `use` accounts for is no part of such a recording.
        stretches = align(old, [block.marker or block.digests[0] for block in self._blocks])
        return {
            block
            for same, was, now in stretches
            for block in self._blocks[now.start : now.stop]
            if block.marker
            and not same
            and not set(block.digests).isdisjoint(old[was.start : was.stop])
        } | self._written_out(old)

    def _written_out(self, old: list[str]) -> set[_Block]:
        """A step of the case may be worded as one of a sub-flow is, and be taken for it."""
        places = [(block, place) for block in self._blocks for place in block.places]
        stretches = align(old, [place.digest for _, place in places])
        found = Counter(places[at][0] for same, _, now in stretches if same for at in now)
        markers = {block.marker for block in found} & set(old)
        whole = (block for block, count in found.items() if count == len(block.places))
        return {block for block in whole if block.marker and block.marker not in markers}

    def _pair(self, steps: Sequence[ScriptStep]) -> dict[_Place, int]:
        places = [place for block in self._blocks for place in block.places]
        named = [at for at, step in enumerate(steps) if step.digest]
        stretches = align([_name(steps[at]) for at in named], [p.digest for p in places])
        return {
            places[new]: named[old]
            for same, was, now in stretches
            if same
            for old, new in zip(was, now, strict=True)
        }


def _name(step: ScriptStep) -> str:
    return step.use or digests.text_part(step.digest)


def _recordings(block: _Block, scripts: Mapping[Section, FlowScript]) -> list[ScriptStep]:
    steps = []
    for place in block.places:
        script, names = scripts[place.section], {p: n for n, p in place.use.parameters.items()}
        if recorded := script.recording(place.key):
            opening = [] if place.earlier else script.opening
            for step in (*opening, recorded, *script.added_after(place.key)):
                steps.append(translated(step, names, place.digest))
                steps[-1].file = os.fspath(place.section[0])
    return steps


def _is_added_to(block: _Block, step: ScriptStep) -> bool:
    """A person has added it to the script of one of the block's sub-flows."""
    return not step.digest and any(step.file == os.fspath(p.section[0]) for p in block.places)


def _share_added(block: _Block, step: ScriptStep, scripts: Mapping[Section, FlowScript]) -> None:
    place = next(each for each in block.places if step.file == os.fspath(each.section[0]))
    scripts[place.section].put_added(renamed(step, place.use.parameters))


def _share(
    place: _Place,
    old: ScriptStep | None,
    new: ScriptStep,
    scripts: Mapping[Section, FlowScript],
    settled: set[tuple[Section, Key]],
) -> bool:
    """Whether the sub-flow's script can stand for the new recording, changed if need be.

    It is changed only by a run that began with what it holds, so no case undoes another's work.
    """
    if (script := scripts.get(place.section)) is None:
        return False
    stored = script.recording(place.key)
    if stored and (new.untried or (old and old.file and write_step(old) == write_step(new))):
        return True
    if (general := without_strangers(new, place.known)) is None:
        return False
    names, digest = place.use.parameters, place.key[0]
    general = translated(general, names, digest)
    # An error that one case expects must not be excused in all.
    if general.errors and general.errors != (stored.errors if stored else []):
        return False
    began = old and stored and write_step(translated(old, names, digest)) == write_step(stored)
    if not stored or stored.untried or (began and (place.section, place.key) not in settled):
        script.put(place.key, general, place.earlier)
        return True
    return alike(general, stored)
