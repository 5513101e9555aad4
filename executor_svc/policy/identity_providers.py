"""Whether the page in front is the identity provider that the case itself chose to sign in with."""

import re
from urllib.parse import urljoin, urlsplit

from executor_svc.context import Attempt, Run
from trodden_core.text import has_phrase, normalize
from trodden_core.text.urls import origin_of, same_site
from trodden_core.v1.screen_pb2 import Screen

_OFFERS = (
    r"(?:continue|(?:log|sign)[ -]?(?:in|on)) (?:with|using|via) (?:your )?(.+?)(?: account)?",
    r"(?:使用|通过|用) ?(.+?) ?(?:账号|帐号|账户)?(?:登录|继续)",
)


def is_for_the_provider(run: Run, attempt: Attempt, template: str, url: str) -> bool:
    """Whether this text may be typed at this address, though that is not the app's site.

    The case has tapped "Continue with X" in the app, that led straight here, and the page says X.
    A page can call itself anything, so the text must be one that the step spells out: whatever is
    kept out of the case needs its host listed.
    """
    task, app, origin = attempt.task, run.job.app.id, origin_of(url)
    written = [task.source, *(datum.value for datum in task.step.data)]
    if not any(run.values.real(template) in each for each in written):
        return False
    if urlsplit(origin).scheme not in ("https", urlsplit(app).scheme):
        return False
    arrival = run.app.screen
    for sent in reversed(run.app.history.sent.values()):
        if origin_of(urljoin(app, arrival.location)) != origin:
            return False
        host = urlsplit(urljoin(app, sent.screen.location)).hostname or ""
        if same_site(host, urlsplit(app).hostname or ""):
            name = _provider(sent.element.label) if sent.action.HasField("tap") else ""
            chosen = any(has_phrase(each, name) for each in (*run.finished, attempt.step.intent))
            return chosen and _says(arrival, name)
        arrival = sent.screen
    return False


def _provider(label: str) -> str:
    offers = (re.fullmatch(form, normalize(label)) for form in _OFFERS)
    return next((offer[1] for offer in offers if offer), "")


def _says(screen: Screen, name: str) -> bool:
    return any(has_phrase(text, name) for text in (*screen.titles, *screen.lines))
