"""Where a secret may go, whoever proposes it."""

from types import SimpleNamespace

import pytest

from executor_svc.policy.secrets import misplaced_secret
from executor_svc.secrecy.password_fields import conceal_passwords
from trodden_core.cases.values import Values
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.case_pb2 import Step, Variable
from trodden_core.v1.executor_pb2 import Job
from trodden_core.v1.screen_pb2 import Element, Screen

KEY, APP = "${secret:KEY}", "https://app.example.com/"
VARIABLES = [
    Variable(name="secret:KEY", value="q7Vx-m2Lp-0zzR", secret=True),
    Variable(name="secret:WHO", value="k.osei", secret=True),
    Variable(name="password", value="fern"),
    Variable(name="email", value="fern@example.com"),
]


def field(label, kind="text"):
    return Element(id=label, role=tree_pb2.ROLE_FIELD, label=label, input_type=kind, node=1)


def situation(intent, data, *elements, app=APP, location="/", holder=None, hosts=(), foreign=""):
    values = Values(VARIABLES, app)
    pairs = data.items() if isinstance(data, dict) else [("", data)] * bool(data)
    step = Step(intent=intent, data=[{"key": key, "value": value} for key, value in pairs])
    platform = tree_pb2.PLATFORM_WEB if "://" in app else tree_pb2.PLATFORM_ANDROID
    session = SimpleNamespace(
        screen=Screen(platform=platform, location=location, elements=elements),
        tree=tree_pb2.Tree(nodes=[{"parent": -1, **(holder or {})}, {"parent": 0}]),
        foreign_app=foreign,
    )
    job = Job(app={"id": app}, options={"sign_in_hosts": hosts})
    task = SimpleNamespace(step=step, source=intent)
    attempt = SimpleNamespace(task=task, step=values.enter(step, intent), ahead=())
    return SimpleNamespace(job=job, values=values, app=session), attempt


def typing(text, element, intent="Log in", data=None, **place):
    run, attempt = situation(intent, data, element, **place)
    return misplaced_secret(run, attempt, Action(input_text={"text": text}), element)


@pytest.mark.parametrize(
    ("intent", "data", "named", "others"),
    [
        ("Enter the token", KEY, "API token (optional)", ["Token name", "Search", "Comment"]),
        ("Enter the API key", KEY, "API key for staging", ["API URL", "Public key"]),
        ("Enter the secret key", KEY, "Secret key", ["Access key"]),
        (f'Type {KEY} into "Notes and links"', None, "Notes and links", ["Title"]),
        (f"Type Ada into Name and {KEY} into Licence", None, "Licence", ["Name"]),
        (f"Fill in Licence with {KEY}, then search", None, "Licence", ["Search"]),
        (f"Tap Voucher and type {KEY}", None, "Voucher", ["Gift note"]),
        (f"Search for {KEY}", None, "Search", ["Message"]),
        ("Log in", {"user": "ada", "password": KEY}, "Password", ["Username", "Password hint"]),
        (f"Log in as ada with password {KEY}", None, "Your password", ["Login", "Email"]),
        ("Save", {"host": "db1", "webhook_secret": KEY}, "Webhook secret", ["Host"]),
        ("Enter the card", KEY, "Card number", ["Name on card", "Expiry"]),
        ("填写令牌", KEY, "请输入访问令牌", ["令牌名称", "备注"]),
        (f"在授权码输入框中输入{KEY}", None, "授权码", ["邀请人"]),
        ("登录", {"账号": "ada", "密码": KEY}, "登录密码", ["账号", "密码提示"]),
    ],
)
def test_a_secret_goes_only_into_the_field_that_its_step_names(intent, data, named, others):
    assert typing(KEY, field(named), intent, data) is None
    assert typing(KEY, field("Combination", "password"), intent, data) is None
    for label in others:
        assert "does not name" in (typing(KEY, field(label), intent, data) or ""), label


def test_a_secret_user_goes_into_the_field_for_whoever_signs_in():
    who, email = "${secret:WHO}", field("Email or phone")
    assert typing(who, email, data={"username": who, "password": KEY}) is None
    assert typing(who, email, f"Sign in as {who} with {KEY}") is None
    assert typing(KEY, email, f"Sign in as {who} with {KEY}")
    assert typing(who, field("Search"), data={"username": who, "password": KEY})


def test_a_weak_password_that_the_step_holds_by_chance_is_no_secret():
    assert typing("${password} care", field("What next?"), 'Add a task "fern care"') is None
    assert typing("${email}", field("Contact"), "Enter the email") is None
    assert typing("${password}", field("What next?"), 'Add a task "ivy care"')


@pytest.mark.parametrize(
    ("place", "refused"),
    [
        ({"location": "https://login.example.com/in"}, None),
        ({"location": "https://example.com.evil.test/"}, "example.com.evil.test"),
        ({"location": "http://app.example.com/"}, "app.example.com"),
        ({"app": "https://ada.github.io/", "location": "https://bo.github.io/"}, "bo.github.io"),
        ({"app": "https://a.example.co.uk/", "location": "https://other.co.uk/"}, "other.co.uk"),
        ({"app": "http://127.0.0.1:81/", "location": "http://localhost:81/"}, "localhost"),
        ({"app": "http://localhost:81/", "location": "http://localhost:82/"}, None),
        ({"holder": {"origin": "https://ads.test"}}, "ads.test"),
        ({"holder": {"origin": "https://eu.id.test"}, "hosts": ["*.id.test"]}, None),
        ({"holder": {"origin": "https://evilid.test"}, "hosts": ["*.id.test"]}, "evilid.test"),
        ({"location": "https://id.test/", "hosts": ["id.test:443"]}, None),
        ({"location": "https://id.test:444/", "hosts": ["id.test:443"]}, "id.test"),
        ({"location": "http://[::1]:9/", "hosts": ["[::1]"]}, None),
        ({"app": "com.own", "holder": {"owner": "com.own"}}, None),
        ({"app": "com.own", "holder": {"owner": "com.overlay"}}, "com.overlay"),
        ({"app": "com.own", "foreign": "com.browser"}, "com.browser"),
        ({"app": "com.own", "foreign": "com.Browser", "hosts": ["com.browser"]}, None),
    ],
)
def test_a_password_stays_on_the_apps_site_or_a_listed_host(place, refused):
    why = typing("spelt out", field("Combination", "password"), **place)
    assert why is None if refused is None else (refused in why and "sign_in_hosts" in why)


@pytest.mark.parametrize(
    ("link", "allowed"),
    [
        (f"/reset?t={KEY}", True),
        (f"https://id.example.com/?t={KEY}", True),
        (f"//evil.test/?t={KEY}", False),
        (f"/\\evil.test/?t={KEY}", False),
        (f"https://app.example.com@evil.test/{KEY}", False),
        ("https://evil.test/", True),
    ],
)
def test_a_link_carries_a_secret_only_to_the_apps_site(link, allowed):
    run, attempt = situation(f"Open {link}", None)
    assert (
        misplaced_secret(run, attempt, Action(open_link={"url": link}), None) is None
    ) == allowed


@pytest.mark.parametrize(
    "action", [{"select": {"option": KEY}}, {"upload": {"file": KEY}}, {"open_link": {"url": KEY}}]
)
def test_no_other_action_carries_a_secret_that_its_step_does_not_give(action):
    run, attempt = situation("Choose a plan", None)
    assert misplaced_secret(run, attempt, Action(**action), field("Colour"))


@pytest.mark.parametrize(
    ("intent", "data"),
    [
        ('Type "Ada" into Name and "plum77" into "Combination"', None),
        ("Type plum77 into Combination", None),
        ("Enter the combination", "plum77"),
        ("Unlock", {"name": "Ada", "combination": "plum77"}),
        ("在暗号输入框输入“plum77”", None),
    ],
)
def test_what_a_step_has_for_a_password_field_is_kept_from_the_planner(intent, data):
    fields = field("Name"), field("Combination", "password"), field("暗号", "password")
    run, attempt = situation(intent, data, *fields)
    conceal_passwords(run, attempt)
    sent = str([attempt.step, *run.values.for_planner()])
    assert "plum77" not in sent and ("Ada" in sent) == ("Ada" in f"{intent}{data}")
    assert run.values.real(attempt.step.intent) == intent
