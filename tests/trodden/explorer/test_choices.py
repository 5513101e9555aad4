import pytest

from planner_svc import rules
from tests.support.sketches import button, el, field, link, rows, screen, text
from trodden.explorer.app_map import AppMap, MappedScreen, ScreenState, Transition
from trodden.explorer.controls import Control, Use, controls_of, place_of
from trodden.explorer.faults import detect_dead_control
from trodden.explorer.forms import FormFiller
from trodden.explorer.log_in import refusal_on
from trodden.explorer.safety import SafetyRules
from trodden.intents import intent_for
from trodden_core.v1.result_pb2 import ActionResult


def usable(shown, **safety):
    controls = controls_of(shown).values()
    return [c.element.label for c in controls if not SafetyRules(**safety).why_avoid(c, shown)]


def clauses(shown, *data, **safety):
    sender = next(control for control in controls_of(shown).values() if control.form)
    return FormFiller(data, SafetyRules(**safety)).clauses(sender, shown, {})


def password(label="Password"):
    return field(label, input_type="password", form=1)


def submit(label):
    return button(label, input_type="submit", form=1)


@pytest.mark.parametrize(
    "control",
    [
        *map(button, ("Remove", "Sign out", "Cancel booking", "Pay now", "Revoke key", "解散群聊")),
        button("", icon_hint="delete"),
        *map(button, ("Order now", "Kill", "Löschen", "刪除", "🗑️", "💣")),
        button("Go", key="btn_purge"),
        button("Go", key="btnPurgeAll"),
        button("Proceed", section="Danger zone"),
        link("Go", link="/%E5%88%A0%E9%99%A4"),
        button(""),
        link("Tidy up", link="/beds/7/delete/"),
        link("Our blog", link="https://blog.example/"),
        link("Write to us", link="mailto:us@example.com"),
        el("switch", "Frost alerts", checked=True),
    ],
)
def test_what_may_do_harm_or_leaves_the_app_is_left_alone(control):
    assert usable(screen(control, button("Details"))) == ["Details"]


@pytest.mark.parametrize("cross", [button("×"), button("X"), button("", icon_hint="close")])
def test_a_cross_closes_a_dialog_and_is_left_alone_elsewhere(cross):
    assert usable(screen(*rows(["Fern"], cross), dialog="Beds")) == ["Fern"]
    assert usable(screen(cross, button("+"))) == ["+"]
    assert usable(screen(cross, dialog="News")) == [cross.label]


@pytest.mark.parametrize(
    "asking",
    [
        {"dialog": "Are you sure?"},
        {"dialog": "This is permanent"},
        {"dialog": "Your beds will be erased."},
        {"title": "Delete the bed"},
    ],
)
def test_a_confirmation_is_only_declined(asking):
    answers = map(button, ("OK", "Yes, close it", "Go ahead", "No", "Cancel"))
    assert usable(screen(*answers, **asking)) == ["No", "Cancel"]


def test_flags_allow_and_avoid_controls():
    shown = screen(*map(button, ("Buy now", "Delete", "Water")))
    assert usable(shown, allow=["buy"], avoid=["water"]) == ["Buy now"]
    assert usable(shown, allow_destructive=True, avoid=["delete"]) == ["Buy now", "Water"]


def test_a_destructive_option_is_neither_chosen_nor_sent():
    def bulk(value):
        options = ["-----", "Delete chosen beds", "Water chosen beds"]
        return screen(el("select", "Action", options=options, value=value, form=1), submit("Go"))

    assert clauses(bulk("-----")) == ['Choose "Water chosen beds" from "Action"']
    assert usable(bulk("Delete chosen beds")) == []


def test_only_a_forms_own_button_sends_it_and_its_filter_stays_empty():
    inputs = field("Name", form=1), field("Filter", form=1)
    shown = screen(*inputs, button("Can add plants", form=1), submit("Save"))
    controls = list(controls_of(shown).values())
    assert [(c.edits, bool(c.form)) for c in controls] == [(True, False), (False, True)]
    assert clauses(shown) == ['Type "${random_string:9}" into "Name"']


def test_a_form_is_filled_without_what_is_avoided_and_without_consent_to_harm():
    consent = el("checkbox", "I accept that my beds are erased", form=1)
    shown = screen(field("Name", form=1), field("Voucher", form=1), consent, submit("Save"))
    assert clauses(shown, avoid=["voucher"]) == ['Type "${random_string:9}" into "Name"']


def test_a_button_that_changes_nothing_is_dead_unless_it_may_be_mere_drawn_text():
    def fault(element):
        shown, idle = screen(element), ActionResult(effect={"change": "CHANGE_NONE"})
        [control] = controls_of(shown).values()
        return detect_dead_control(control, idle, shown, shown)

    assert fault(button("Well done")).kind == "dead"
    assert fault(button("Well done", drawn=True)) is None


def test_a_password_is_never_changed():
    form = password("Old password"), password("New password"), submit("Save")
    assert usable(screen(*form, title="Security")) == []


def test_the_testers_account_logs_in_and_does_not_register():
    data = "member.user", "member.password"
    log_in = screen(field("Email or login name", form=1), password(), submit("Sign in"))
    assert clauses(log_in, *data) == [
        'Type "${member.user}" into "Email or login name"',
        'Type "${member.password}" into "Password"',
    ]
    sign_up = screen(field("Username", form=1), password(), submit("Sign up"))
    assert "member" not in " ".join(clauses(sign_up, *data))


def test_only_empty_fields_are_filled_and_by_what_they_mean():
    shown = screen(field("Title", value="Ferns", form=1), field("邮箱", form=1), submit("Save"))
    assert clauses(shown) == ['Type "${random_string:10}@example.com" into "邮箱"']


def test_an_intent_names_the_row_even_where_every_rows_link_is_the_same():
    shown = screen(*rows(["Fern", "Ivy"], link("Repot", link="/broken")))
    assert intent_for(shown, 1) == 'Tap the "Repot" link next to "Fern"'
    assert intent_for(shown, 2) == 'Tap "Ivy"'


def test_a_control_that_is_only_a_glyph_has_an_intent():
    assert intent_for(screen(button("☰"), link("Beds")), 0)


def test_few_wordings_are_tried_for_what_cannot_be_done(monkeypatch):
    asked, plan = [], rules.plan_next
    monkeypatch.setattr(rules, "plan_next", lambda turn: asked.append(turn) or plan(turn))
    shown = screen(
        button("Sow", disabled=True), button("Rake", section="Beds"), *[button("Dig")] * 2
    )
    assert intent_for(shown, 0) is intent_for(shown, 1, 'Type "x" into') is None
    assert len(asked) == 2
    assert intent_for(shown, 2) == 'Tap the "Dig" button at the top'


def test_a_lists_rows_count_once():
    def structure(*names):
        shown = screen(text("3 beds"), *rows(names, button("Edit")), title=f"Beds ({len(names)})")
        return place_of(shown), {c.list_group or c.id for c in controls_of(shown).values()}

    assert structure("Fern", "Ivy", "Moss") == structure("Yew")
    assert len(structure("Yew")[1]) == 2


def test_where_a_link_leads_is_predicted_from_the_deeds_that_set_its_outcomes_apart():
    wall, orders = (
        ScreenState(MappedScreen(n, "", "", 0, None, False), frozenset()) for n in (1, 2)
    )
    app_map, control = AppMap(), Control("orders", Use.TAP, "")

    def leads_to(*writes):
        return {transition.to for transition in app_map.predicted(control, frozenset(writes))}

    app_map.note(control, Transition(frozenset({"like"}), wall))
    app_map.note(control, Transition(frozenset({"like", "add", "log in"}), orders))
    assert leads_to() == leads_to("like") == {wall}
    assert orders in leads_to("add")
    app_map.note(control, Transition(frozenset({"add"}), wall))
    assert leads_to("add") == {wall}
    assert orders in leads_to("log in")


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (("email", "admin.login", "admin.pass"), "admin.login"),
        (("who", "pwd"), "who"),
        (("城市", "账号", "密码"), "账号"),
    ],
)
def test_an_account_is_the_password_and_the_name_beside_it_whatever_is_filled_in(data, name):
    shown = screen(field("Email", value="guest", form=1), password(), submit("Sign in"))
    assert clauses(shown, *data) == [
        f'Type "${{{name}}}" into "Email"',
        f'Type "${{{data[-1]}}}" into "Password"',
    ]


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ([text("Hello"), text("3 jobs have failed"), link("Beds")], ""),
        ([password("New password"), link("Sign out")], ""),
        ([password(), text("Wrong password")], "Wrong password"),
        ([text("Invalid user or password"), link("Back")], "Invalid user"),
        ([text("Hello"), link("Sign in")], "still asks"),
        ([field("Verification code"), submit("Go on")], "a code"),
    ],
)
def test_only_an_answer_that_lets_the_account_in_counts_as_logged_in(answer, why):
    shown = screen(*answer)
    shown.lines[:] = [each.label for each in shown.elements]
    refusal = refusal_on(shown, screen(password(), submit("Sign in")), [])
    assert why in refusal and bool(why) == bool(refusal)
