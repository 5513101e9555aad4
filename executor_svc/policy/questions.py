"""Refuses to replay the answer to a confirmation dialog that now asks something else."""

from collections.abc import Iterable

from trodden_core.datamodel.describe import describe_element
from trodden_core.identity.controls import may_change_data, only_dismisses, question_of
from trodden_core.identity.words import words_in
from trodden_core.text import shorten
from trodden_core.v1.screen_pb2 import Element, Screen


def another_question(
    recorded: str, element: Element, screen: Screen, context: Iterable[str], *, whole: bool
) -> str | None:
    """Why the open dialog may ask something else. `context` are the texts that it may echo.

    `recorded` is the `whole` question, or else its title.
    """
    if not recorded or not may_change_data(element) or only_dismisses(element, screen):
        return None
    asked = question_of(screen) and (question_of(screen) if whole else screen.dialog.title)
    known = [word for text in (recorded, *context) for word in words_in(text)]
    for word in words_in(asked):
        idle = word.is_grammar or word.literal or "confirm" in word.concepts
        familiar = any(word.same(each) or word.stem == each.stem for each in known)
        if not (idle or familiar or "asking" in word.lists):
            return (
                f'{describe_element(element)} now answers "{shorten(asked)}", and when recorded '
                f'"{shorten(recorded)}"; if that is meant, record again with --mode agent'
            )
    return None
