import pytest

from tests.support.sketches import button, carry_out, el, field, link, rows, screen, text

LOG_IN = screen(
    link("Log in", id="header", link="/login", navigation=True),
    field("Email or username", id="who", form=1),
    field("Password", input_type="password", form=1),
    button("Log in", input_type="submit", form=1),
    link("Create an account", link="/join"),
    title="Welcome",
)
JOIN = screen(
    field("请输入用户名", id="who", form=1),
    field("请输入密码", id="first", input_type="password", form=1),
    field("请再次输入密码", id="second", input_type="password", form=1),
    button("立即注册", input_type="submit", form=1),
)
ORDER = screen(
    field("Quantity", form=1),
    field("Gift note", input_type="multiline", form=1),
    field("Valid from", form=1),
    field("Email address", form=1),
    field("收货人", form=1),
    el("select", "Pot size", options=["Small", "Large"], form=1),
    el("checkbox", "Gift wrap", form=1),
    text("Colour"),
    [el("radio", "Clay", form=1), el("radio", "Slate", form=1)],
    [
        button("Save", input_type="submit", form=1),
        button("Save and add another", input_type="submit", form=1),
    ],
)
ACCOUNT = {"username": "ivy", "password": None}
SIGNED_IN = ["type who ${data.username}", "type Password ${data.password}", "tap Log in"]


@pytest.mark.parametrize(
    "intent",
    [
        "Log in",
        "Sign in as a gardener",
        "登录",
        "使用园丁账号登录",
        "Enter the username and password, then log in",
    ],
)
def test_logging_in_fills_the_form_and_sends_it(intent):
    assert carry_out(intent, LOG_IN, data=ACCOUNT) == SIGNED_IN


@pytest.mark.parametrize(
    "intent", ["Fill in the login form", "填写登录信息", "Enter the credentials"]
)
def test_filling_alone_never_sends(intent):
    assert carry_out(intent, LOG_IN, data=ACCOUNT) == SIGNED_IN[:2]


@pytest.mark.parametrize(
    ("intent", "user", "password"),
    [
        ("log in as ${u} with password ${p}", "${u}", "${p}"),
        ("Log in as ivy with password s3cret", "ivy", "s3cret"),
        ("Sign in with username “ivy” and password “a b”", "ivy", "a b"),
        ("log in with ${u} and ${p}", "${u}", "${p}"),
        ("用账号 ${u} 和密码 ${p} 登录", "${u}", "${p}"),
        ("使用用户名ivy、密码s3cret登录", "ivy", "s3cret"),
        ("Log in with ${member}", "${member.email}", "${member.password}"),
        ("Log in", "${member.email}", "${member.password}"),
        ("Log in as ivy", "ivy", "${member.password}"),
    ],
)
def test_credentials_come_from_the_intent_or_the_variables(intent, user, password):
    variables = {"u": "ivy", "p": None, "member.email": "ivy@example.org", "member.password": None}
    done = carry_out(intent, LOG_IN, variables=variables)
    assert done == [f"type who {user}", f"type Password {password}", "tap Log in"]


def test_a_form_that_earlier_steps_filled_is_only_sent():
    filled = screen(
        field("Email", value="a@b.c"),
        field("Password", input_type="password", value="•"),
        button("Log in"),
    )
    assert carry_out("Log in", filled, variables=ACCOUNT) == ["tap Log in"]


def test_the_form_is_gone_to_first():
    home = screen(field("Search", input_type="search"), link("Sign in", link="/login"))
    assert carry_out("Log in", home, LOG_IN, data=ACCOUNT) == ["tap? Sign in", *SIGNED_IN]


def test_registering_does_not_fill_the_log_in_form():
    data = {"username": "ivy", "confirm password": None, "password": None}
    assert carry_out("Register", LOG_IN, JOIN, data=data) == [
        "tap? Create an account",
        "type who ${data.username}",
        "type first ${data.password}",
        "type second ${data.confirm password}",
        "tap 立即注册",
    ]


@pytest.mark.parametrize(
    "intent",
    ["Retype the password", "Enter the password again", "再次输入密码", "在确认密码框再次输入密码"],
)
def test_a_repeated_value_goes_into_the_second_field(intent):
    assert carry_out(intent, JOIN, data="x") == ["type second ${data}"]


def test_a_log_in_form_that_lost_its_button_is_not_sent_by_enter():
    shown = screen(*LOG_IN.elements[1:3])
    assert carry_out("Log in", shown, data=ACCOUNT) == [*SIGNED_IN[:2], "abstain"]


def test_a_map_is_spread_over_every_kind_of_control():
    data = {
        "数量": "2",
        "from": "May",
        "recipient": "Ivy",
        "size": "large",
        "gift wrap": "no",
        "colour": "Slate",
    }
    assert carry_out("Fill in the order and save it", ORDER, data=data) == [
        "type Quantity ${data.数量}",
        "type Valid from ${data.from}",
        "type 收货人 ${data.recipient}",
        "select Pot size ${data.size}",
        "uncheck Gift wrap",
        "check Slate",
        "tap Save",
    ]


def test_a_datum_with_no_field_stops_the_step_before_it_sends():
    data = {"quantity": "2", "email": "a@b.c", "coupon": "X"}
    done = carry_out("Save the order", ORDER, data=data)
    assert done[-1] == "abstain"
    assert "tap Save" not in done


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("type 3 into Quantity", "type Quantity 3"),
        ("Set the quantity to 3", "type Quantity 3"),
        ("Enter quantity 3", "type Quantity 3"),
        ("Fill in Gift note with Happy days", "type Gift note Happy days"),
        (
            "Write “Salt and pepper, to go” in the text area",
            "type Gift note Salt and pepper, to go",
        ),
        ("Enter Dear ${who} as the gift note", "type Gift note Dear ${who}"),
        ("In the Quantity field, enter 12", "type Quantity 12"),
        ("Enter the email", "type Email address ${email}"),
        ("在数量输入框输入 5", "type Quantity 5"),
        ("把收货人改成王小明", "type 收货人 王小明"),
        ("收货人填写“王小明”", "type 收货人 王小明"),
        ("输入邮箱a@b.cn", "type Email address a@b.cn"),
        ("Clear the Quantity field", "clear_text Quantity"),
        ("Select Large", "select Pot size Large"),
        ("Choose “Small” from the Pot size dropdown", "select Pot size Small"),
        ("Set Pot size to Large", "select Pot size Large"),
        ("Set Pot size to Huge", "abstain"),
        ("Type 555 in the Phone field", "abstain"),
        ("Enter the quantity", "ambiguous"),
    ],
)
def test_values_in_the_intents_own_words(intent, done):
    assert carry_out(intent, ORDER, variables={"who": "Ivy", "email": "a@b.c"}) == [done]


def test_two_values_in_one_clause():
    done = carry_out("Enter 2 in Quantity and “Hi” in Gift note", ORDER)
    assert done == ["type Quantity 2", "type Gift note Hi"]


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Enter the customer's email", "type Email address ${data}"),
        ("Replace the gift note", "type Gift note ${data}"),
        ("在收货人一栏填写姓名", "type 收货人 ${data}"),
        ("Choose the pot size", "select Pot size ${data}"),
        ("Enter the password", "abstain"),
    ],
)
def test_a_single_datum_goes_where_the_intent_says(intent, done):
    assert carry_out(intent, ORDER, data="Small") == [done]


def test_a_datum_may_name_what_to_open():
    assert carry_out("Open the plant", screen(*rows(["Fern", "Yucca"])), data="Yucca") == [
        "tap Yucca"
    ]


def test_a_password_never_goes_into_another_lone_field():
    assert carry_out("Enter the password", screen(field("Your message")), data="x") == ["abstain"]


def test_an_unnamed_field_is_known_by_its_caption():
    shown = screen(
        *[text(str(n)) for n in range(9)],
        text("Days between waterings"),
        field(id="days"),
        text("Litres"),
        field(id="litres"),
    )
    assert carry_out("Type 4 in Litres", shown) == ["type litres 4"]


def test_a_lone_field_is_sent_by_enter():
    shown = screen(field("What needs doing?", id="new"))
    sent = ["type new ${data}", "press_key new enter"]
    assert carry_out("Add a chore", shown, data="Repot") == sent
    assert carry_out("Type a chore and press Enter", shown, data="Repot") == [
        sent[0],
        "press_key enter",
    ]
    assert carry_out("Add a chore “Repot”", shown) == ["type new Repot", sent[1]]


@pytest.mark.parametrize(
    "intent", ["Search for “red fern”", "search for red fern", "搜索“red fern”"]
)
def test_searching_opens_the_field_types_and_sends(intent):
    closed = screen(button(icon_hint="search"), link("Garden"))
    opened = screen(field("Plant or seed", id="q", input_type="search"), button("Cancel"))
    assert carry_out(intent, closed, opened) == [
        "tap? search",
        "type q red fern",
        "press_key q enter",
    ]


def test_a_search_button_is_preferred_to_enter():
    shown = screen([field("Search plants", id="q"), button("Search")], field("Email"))
    assert carry_out("Search for the plant", shown, data="fern") == ["type q ${data}", "tap Search"]


def test_a_phones_drop_down_is_left_to_its_driver():
    closed = screen(el("select", "Soil"), button("Save"), platform="PLATFORM_ANDROID")
    for intent in ("Select Sand from the Soil dropdown", "Set Soil to Sand"):
        assert carry_out(intent, closed) == ["select Soil Sand"]
    done = carry_out("Fill in the form and save", closed, data={"soil": "Sand"})
    assert done == ["select Soil ${data.soil}", "tap Save"]


def test_saving_takes_the_forms_one_plain_button():
    shown = screen(
        field("Name", form=1), button("Create", input_type="submit", form=1), link("Cancel")
    )
    assert carry_out("Save the plant", shown) == ["tap Create"]


@pytest.mark.parametrize(
    ("intent", "done"),
    [
        ("Submit the form", "tap Sign up"),
        ("提交注册", "tap Sign up"),
        ("Submit the login", "abstain"),
        ("Save", "abstain"),
    ],
)
def test_submitting_takes_the_button_that_says_what_the_form_is_for(intent, done):
    assert carry_out(intent, screen(field("Name"), button("Sign up"), link("Help"))) == [done]


def test_a_long_form_is_scrolled_through():
    top, lower = (
        screen(field("Name"), scrollable=True),
        screen(field("City"), button("Save"), scrollable=True),
    )
    assert carry_out("Save", top, lower, data={"city": "Oslo", "name": "Ivy"}) == [
        "type Name ${data.name}",
        "scroll? down",
        "type City ${data.city}",
        "tap Save",
    ]
