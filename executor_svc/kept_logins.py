"""Opens the log-ins that a job brings, and sends new ones back to its caller, encrypted."""

from collections.abc import Callable

from executor_svc.store.encryption import JobCipher, WrongKey
from executor_svc.tasks import Task, descend
from trodden_core.cases.values import Values
from trodden_core.v1.device_pb2 import Login
from trodden_core.v1.executor_pb2 import MODE_REPLAY, Job, KeptLogin, RunEvent


class KeptLogins:
    def __init__(self, job: Job, values: Values, send: Callable[[RunEvent], None]) -> None:
        self._job, self._values, self._send = job, values, send
        self._open: dict[str, Login] = {}
        """By id."""
        for kept in (each for each in job.logins if each.sealed):
            try:
                login = Login.FromString(_cipher(kept).open(kept.sealed, kept.id))
            except (WrongKey, ValueError):
                continue  # A damaged one is as good as none.
            self._take(login)

    def id_for(self, task: Task) -> str:
        """Empty if the step's log-in is not to be kept."""
        return self._entry(task).id

    def find(self, task: Task) -> Login | None:
        """None also while the steps that log in have to be recorded."""
        unrecorded = any(t.recorded is None and not t.conditional for t in descend(task.body))
        if unrecorded and self._job.mode != MODE_REPLAY:
            return None
        return self._open.get(self.id_for(task))

    def conceal(self, login: Login) -> None:
        for secret in login.secrets:
            self._values.conceal_token(secret)

    def keep(self, task: Task, login: Login) -> None:
        if (kept := self._entry(task)).id:
            self._take(login)
            sealed = _cipher(kept).close(login.SerializeToString(), kept.id)
            self._send(RunEvent(login=KeptLogin(id=kept.id, sealed=sealed)))

    def _take(self, login: Login) -> None:
        self.conceal(login)
        self._open[login.id] = login

    def _entry(self, task: Task) -> KeptLogin:
        wanted = task.step.actor, task.step.session.name
        found = (each for each in self._job.logins if (each.actor, each.session) == wanted)
        return next((each for each in found if each.key), KeptLogin())


def _cipher(kept: KeptLogin) -> JobCipher:
    return JobCipher([kept.key.hex()])
