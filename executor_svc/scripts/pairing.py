"""Lines a script's steps up with a case's, by their digests."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from trodden_core.cases.digests import text_part
from trodden_core.text.alignment import align
from trodden_core.v1.script_pb2 import ScriptStep


@dataclass
class Pairing:
    recorded: dict[int, ScriptStep] = field(default_factory=dict)
    """By the index of the case's step."""
    dropped: list[ScriptStep] = field(default_factory=list)
    """Those whose step the case no longer has."""
    added: list[tuple[int, ScriptStep]] = field(default_factory=list)
    """Those that a person added, each with the number of the case's steps that come before it."""


def pair(script: Sequence[ScriptStep], digests: list[str]) -> Pairing:
    pairing = Pairing()
    positions = [index for index, step in enumerate(script) if step.digest]
    old = [text_part(script[index].digest) for index in positions]
    follows: dict[int, int] = {}
    for same, was, now in align(old, digests):
        for offset, position in enumerate(positions[was.start : was.stop]):
            follows[position] = min(now.start + offset + 1, now.stop)
            if same:
                pairing.recorded[now[offset]] = script[position]
            elif not now:
                pairing.dropped.append(script[position])
    place = 0
    for position, step in enumerate(script):
        place = follows.get(position, place)
        if not step.digest:
            pairing.added.append((place, step))
    return pairing
