"""Reads a case's actors, and the sessions that a case or a project defines."""

from dataclasses import dataclass, field

from trodden.files.nodes import Fields, Map, Node
from trodden.files.schemas import ACTOR, SESSION
from trodden_core.datamodel.placement import MAX_ACTORS
from trodden_core.text.spelling import did_you_mean


@dataclass
class Actors:
    """Who takes a case's steps, and how they may log in."""

    sessions: dict[str, Fields] = field(default_factory=dict)
    named: dict[str, Fields] = field(default_factory=dict)
    """The first takes the steps that name no actor."""
    session: Node | None = None
    """That of a case with no actors."""

    @property
    def first(self) -> str:
        return next(iter(self.named), "")

    def actor(self, node: Node) -> str:
        return _one_of(node, self.named, "actor", 'list it under "actors" in the case')

    def session_named(self, node: Node) -> str:
        return _one_of(node, self.sessions, "session", 'define it under "sessions" in trodden.yaml')

    def opening_sessions(self) -> list[tuple[str, Node]]:
        """Each actor who starts logged in, with the name of the session."""
        own = [(name, each["session"]) for name, each in self.named.items() if "session" in each]
        return [("", self.session)] if self.session else own


def read_sessions(node: Node) -> dict[str, Fields]:
    sessions = {}
    for key, value in node.pairs('"sessions"'):
        name = key.words("a session's name")
        sessions[name] = fields = value.fields(f'the session "{name}"', SESSION["properties"])
        fields["use"].words('"use"')
        if "valid" not in fields:
            example = 'valid: page contains "Log out"'
            raise key.error(f'say how to tell that "{name}" is logged in, as in {example}')
    return sessions


def read_actors(fields: Fields, sessions: dict[str, Fields]) -> Actors:
    """`fields` are a case's, and `sessions` its project's."""
    own = read_sessions(fields["sessions"]) if "sessions" in fields else {}
    actors = Actors(sessions | own, session=fields.get("session"))
    if "actors" not in fields:
        return actors
    if actors.session:
        raise actors.session.error('in a case with "actors", each of them has its own "session"')
    node = fields["actors"]
    bare = [] if isinstance(node, Map) else [(each, Node(None)) for each in fields.many("actors")]
    for key, value in node.entries if isinstance(node, Map) else bare:
        name = key.words("an actor's name")
        what = f'the actor "{name}"'
        if name.casefold() in map(str.casefold, actors.named):
            raise key.error(f"{what} is listed twice")
        given = isinstance(node, Map) and not value.missing
        actors.named[name] = value.fields(what, ACTOR["properties"]) if given else Fields(key, what)
    if not 0 < len(actors.named) <= MAX_ACTORS:
        raise node.error(f'"actors" lists from 1 to {MAX_ACTORS} users, such as [ann, bob]')
    for name in ("device", "app"):
        if given_to_the_first := actors.named[actors.first].get(name):
            raise given_to_the_first.error(f"the first actor has the case's own {name}")
    return actors


def _one_of(node: Node, known: dict[str, Fields], kind: str, remedy: str) -> str:
    wanted = node.words(f'"{kind}"')
    if found := [name for name in known if name.casefold() == wanted.casefold()]:
        return found[-1]
    raise node.error(
        f'there is no {kind} "{wanted}"' + (did_you_mean(wanted, known) or f"; {remedy}")
    )
