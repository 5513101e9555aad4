"""Refuses to type a secret into another field or site than the one it is for."""

from fnmatch import fnmatchcase
from urllib.parse import SplitResult, urljoin, urlsplit

from executor_svc.context import Attempt, Run
from executor_svc.policy.identity_providers import is_for_the_provider
from executor_svc.secrecy.field_names import clauses, names_field, words_about
from trodden_core.datamodel.actions import text_of
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.queries import all_nodes
from trodden_core.datamodel.selectors import names_something
from trodden_core.datamodel.texts import texts_in
from trodden_core.lexicon import lexicon
from trodden_core.secrecy.passwords import names_a_password
from trodden_core.text import templates
from trodden_core.text.urls import origin_of, same_site
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.beside_pb2 import HttpRequest
from trodden_core.v1.screen_pb2 import Element

_PORTS = {"http": 80, "https": 443}
_BY_POSITION = "a secret is not entered into a field that is only counted to; give its name or id"
_REMEDY = "if the app signs in there, add {} to sign_in_hosts in trodden.yaml, or --sign-in-host"


def misplaced_secret(
    run: Run, attempt: Attempt, action: Action, element: Element | None
) -> str | None:
    """Why the action would give a secret away, or None. Its texts are templates."""
    link, template = action.open_link.url, text_of(action)
    secrets = run.values.secrets_in(template, attempt.task.step, attempt.task.source)
    if link and secrets:
        return _misplaced_in_link(run, attempt, link, secrets)
    if element is not None and element.input_type == "password" and template:
        return _foreign_place(run, attempt, template, element)
    if not secrets:
        return None
    if element is None:
        return "a secret is entered only into a field, and the action names none"
    if why := _foreign_place(run, attempt, template, element):
        return why
    if attempt.step.actions:
        selector = action.target.selector
        named = names_something(selector) or selector.relations or "focused" in selector.states
        return None if named else _BY_POSITION
    if all(_is_named(run, attempt, template, secret, element) for secret in secrets):
        return None
    return (
        f"a secret is not entered into {describe_element(element)}, which is no password field "
        "and which the step does not name; if it belongs there, name that field in the intent "
        "or as the data's key"
    )


def _misplaced_in_link(run: Run, attempt: Attempt, link: str, secrets: list[str]) -> str | None:
    task, values = attempt.task, run.values
    own_words = values.real(" ".join([task.source, *(each.value for each in attempt.step.data)]))
    if not all(secret in own_words for secret in secrets):
        return "the link holds a secret that the step does not give"
    # A phone offers a link to the app under test alone.
    if run.app.screen.platform != tree_pb2.PLATFORM_WEB:
        return None
    # A browser reads a backslash as a slash, and skips white space.
    url = "".join(values.real(link).split()).replace("\\", "/")
    return _foreign_site(run, urljoin(run.job.app.id, url))


def misplaced_in_request(run: Run, written: HttpRequest, url: str) -> str | None:
    """Why a request would give a secret to another site. `written` has templates."""
    names = (name for text in texts_in(written) for name in templates.names(text))
    shown, real = run.values.shown, run.values.real
    if all(shown(each) == real(each) for each in map(templates.placeholder, names)):
        return None
    if not origin_of(url) or not _foreign_site(run, url):
        return None
    remedy = "if it is the app's API, add it to sign_in_hosts in trodden.yaml, or --sign-in-host"
    return f"a secret is not sent to {origin_of(url)}, which is not the app's site; {remedy}"


def _foreign_place(run: Run, attempt: Attempt, template: str, element: Element) -> str | None:
    app, screen = run.app, run.app.screen
    nodes, at = all_nodes(app.tree), element.node
    while 0 <= at < len(nodes) and not (nodes[at].origin or nodes[at].owner):
        at = nodes[at].parent
    holder = nodes[at] if 0 <= at < len(nodes) else tree_pb2.Node()
    if screen.platform == tree_pb2.PLATFORM_WEB:
        url = holder.origin or urljoin(run.job.app.id, screen.location)
        why = _foreign_site(run, url)
        return None if why and is_for_the_provider(run, attempt, template, url) else why
    owner = app.foreign_app or holder.owner or run.job.app.id
    if owner == run.job.app.id or owner.lower() in run.job.options.sign_in_hosts:
        return None
    return f"a secret is not entered in {owner}, which is another app; {_REMEDY.format(owner)}"


def _foreign_site(run: Run, url: str) -> str | None:
    app, there = urlsplit(origin_of(run.job.app.id)), urlsplit(origin_of(url))
    if not there.hostname:
        if url.startswith("file:") and run.job.app.id.startswith("file:"):
            return None
        return "a secret is not entered on a page that belongs to no site"
    if any(_is_listed(there, entry) for entry in run.job.options.sign_in_hosts):
        return None
    host = there.hostname
    if not same_site(host, (app.hostname or "").encode("idna").decode()):
        remedy = _REMEDY.format(host)
        return f"a secret is not entered on {host}, which is not the app's site; {remedy}"
    if (app.scheme, there.scheme) == ("https", "http"):
        remedy = _REMEDY.format(host)
        return f"a secret is not entered on {host} without the HTTPS that the app has; {remedy}"
    return None


def _is_listed(origin: SplitResult, entry: str) -> bool:
    listed = urlsplit(f"//{entry}")
    port = origin.netloc.rpartition("]")[2].partition(":")[2] or str(_PORTS[origin.scheme])
    same_host = fnmatchcase(origin.hostname or "", listed.hostname or "")
    return same_host and str(listed.port or port) == port


def _is_named(run: Run, attempt: Attempt, template: str, secret: str, field: Element) -> bool:
    values, task, screen = run.values, attempt.task, run.app.screen
    # A planner wrote the steps of a goal, so only the goal's own words count there.
    data = attempt.step.data if task.source == task.step.intent else ()
    carriers = [datum for datum in data if secret in values.real(datum.value)]
    keys = [datum.key for datum in carriers if datum.key]
    for name in templates.names(template):
        if secret in values.real(templates.placeholder(name)) and not (
            name == "data" or name.startswith(("secret:", "words["))
        ):
            keys.append(name.rpartition(".")[2])
    parts = clauses(values.hidden(task.source))
    own = [part for part in parts if secret in values.real(part)]
    words = words_about(own, parts)
    if len(data) == len(carriers) == 1 or not (own or data):
        words += [part for part in parts if not templates.names(part)]
    if any(names_field(each, field, screen) for each in (*keys, *words)):
        return True
    # Who signs in is called a user, an email or an account, as each app likes.
    introduced = [part for part in own if len(templates.names(values.hidden(task.source))) > 1]
    known, said = lexicon(), [*keys, *introduced]
    return (
        not any(map(names_a_password, [*keys, *(templates.PLACEHOLDER.sub("", w) for w in own)]))
        and any(known.has_trait(templates.PLACEHOLDER.sub(" ", each), "identity") for each in said)
        and known.has_trait(f"{field.label} {field.input_type}", "identity")
    )
