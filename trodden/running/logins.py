"""Keeps sessions' log-ins under TRODDEN_HOME, encrypted, and lets one worker make each."""

import hmac
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from trodden.files.text import write_atomically
from trodden.home import home
from trodden_core.cases.flow import descend, walk
from trodden_core.datamodel.placement import BROWSER, offered_as, platform_of
from trodden_core.datamodel.texts import texts_in, with_texts
from trodden_core.text import templates
from trodden_core.v1.case_pb2 import Session, Step
from trodden_core.v1.executor_pb2 import Job, KeptLogin

KEPT_SECONDS = 12 * 3600
_LONGEST_WAIT_SECONDS = 120
"""For another worker's log-in. After that, this one makes its own."""
_SALT_BYTES = 32


@contextmanager
def kept_logins(job: Job, pause: Callable[[], None]) -> Iterator[Callable[[KeptLogin], None]]:
    """Gives the job its log-ins, and the caller a function that keeps a new one.

    Whoever lacks a log-in holds its lock until it has been made, so that the others wait for it.
    `pause` is called while waiting. A folder that cannot be written only means more log-ins.
    """
    sessions = (step for step in walk(job.case) if step.HasField("session"))
    steps = [step for step in sessions if not _rests_on_the_run(job, step)]
    if not steps:
        yield lambda _: None
        return
    folder, locks = home() / "logins", dict[str, ExitStack]()

    def keep(login: KeptLogin) -> None:
        if login.id in locks:
            with suppress(OSError), locks[login.id]:
                write_atomically(folder / f"{login.id}.login", login.sealed)

    with ExitStack() as exits:
        with suppress(OSError):
            job.logins.extend(map(partial(_login_for, job, _salt(folder)), steps))
            # In one order for all workers, or two could wait for each other.
            for name in sorted({login.id for login in job.logins}):
                locks[name] = exits.enter_context(ExitStack())
                path = folder / f"{name}.login"
                if not (sealed := _read(path)):
                    _lock(path.with_suffix(".lock"), locks[name], pause)
                if sealed := sealed or _read(path):
                    locks[name].close()
                for login in (each for each in job.logins if each.id == name):
                    login.sealed = sealed
        yield keep


def _rests_on_the_run(job: Job, step: Step) -> bool:
    """Whose log-in it is depends on a value that another step reads, and so is not known yet."""
    names = {name for text in texts_in(step.session) for name in templates.names(text)}
    return bool(names & _read_by(walk(job.case)) - _read_by(descend(step.session.steps)))


def _read_by(steps: Iterable[Step]) -> set[str]:
    return {name for s in steps for name in (s.read.name, *(v.name for v in s.beside.saves))}


def _login_for(job: Job, salt: bytes, step: Step) -> KeptLogin:
    """Its key is made from the account's data, so the file is of no use without the password."""
    own = next((actor for actor in job.actors[1:] if actor.name == step.actor), job)
    values = {variable.name: variable.value for variable in job.variables}
    session: Session = with_texts(step.session, partial(templates.render, values=values))
    for each in descend(session.steps):
        for name in ("file", "within", "actor", "use"):
            each.ClearField(name)
    device = own.device if offered_as(own.device) == BROWSER else platform_of(own.device)
    content = f"{device}\n{own.app.id}\n".encode() + session.SerializeToString(deterministic=True)
    key = hmac.digest(salt, content, "sha256")
    name = hmac.digest(key, b"id", "sha256").hex()[:32]
    return KeptLogin(actor=step.actor, session=step.session.name, id=name, key=key)


def _salt(folder: Path) -> bytes:
    """Without it, whoever reads a server's events could test guesses at a password."""
    from filelock import FileLock

    folder.mkdir(0o700, exist_ok=True)
    path = folder / "salt"
    with FileLock(folder / "salt.lock"):
        if not path.exists() or path.stat().st_size != _SALT_BYTES:
            write_atomically(path, secrets.token_bytes(_SALT_BYTES))
        for old in (*folder.glob("*.login"), *folder.glob("?" * 32 + ".lock")):
            with suppress(OSError):
                if time.time() - old.stat().st_mtime > KEPT_SECONDS:
                    old.unlink()
        return path.read_bytes()


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _lock(path: Path, holding: ExitStack, pause: Callable[[], None]) -> None:
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    for _ in range(_LONGEST_WAIT_SECONDS):
        with suppress(Timeout):
            holding.enter_context(lock.acquire(timeout=1))
            return
        pause()
