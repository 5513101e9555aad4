from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device_agent import dumps
from device_agent.android.dump import parse_dump
from device_agent.android.windows import Context
from device_agent.dumps import DumpError
from device_agent.phone.geometry import keyboard_box, tap_point
from perception_svc.screen import perceive
from trodden_core.datamodel.enums import ROLES, WINDOWS

FULL = "[0,0][1000,2000]"


def view(widget="FrameLayout", *children, bounds=FULL, package="org.hall", **attributes):
    attributes |= {"class": f"android.widget.{widget}", "bounds": bounds, "package": package}
    written = " ".join(f"{k.replace('_', '-')}={quoteattr(v)}" for k, v in attributes.items())
    return f"<node {written}>\n{''.join(children)}</node>\n"


def dump(*windows):
    return f"<?xml version='1.0' encoding='UTF-8'?>\n<hierarchy>\n{''.join(windows)}</hierarchy>"


def read(*windows, **context):
    return parse_dump(dump(*windows).encode(), Context(**context))


def button(text, bounds, **attributes):
    return view("Button", text=text, clickable="true", bounds=bounds, **attributes)


def window(package, bounds, key=""):
    inner = button("B", bounds, resource_id=key)
    return view("FrameLayout", inner, package=package, bounds=bounds)


def kinds(tree):
    return [WINDOWS.word(node.window) for node in tree.nodes if node.window]


STATUS_BAR = window("com.android.systemui", "[0,0][1000,60]")
HANDLE = window("org.edge", "[960,400][1000,700]", "android:id/content")


def test_a_node_keeps_its_role_texts_key_and_state():
    (node,) = read(
        view(
            "CheckBox",
            text="Milk",
            content_desc="Add milk",
            checked="true",
            enabled="false",
            resource_id="org.hall:id/milk",
        )
    ).nodes
    assert (ROLES.word(node.role), node.text, node.name) == ("checkbox", "Milk", "Add milk")
    assert (node.key, node.state.checked, node.state.disabled) == ("milk", True, True)


def test_appium_names_its_tags_by_class():
    source = f'<hierarchy><android.widget.Button text="Go" bounds="{FULL}"/></hierarchy>'
    assert ROLES.word(parse_dump(source.encode()).nodes[0].role) == "button"


def test_windows_are_told_apart_and_stacked_whatever_their_order():
    tree = read(
        window("com.android.systemui", "[0,0][1000,60]"),
        window("com.google.android.permissioncontroller", "[50,700][950,1300]"),
        window("org.keys", "[0,1300][1000,2000]"),
        view(package="org.dimmer"),
        window("org.hall", "[50,800][950,1200]"),
        window("org.hall", FULL),
        keyboard="org.keys",
    )
    roots = [node for node in tree.nodes if node.parent < 0]
    assert [WINDOWS.word(root.window) for root in roots] == [
        "app",
        "app_dialog",
        "keyboard",
        "system_dialog",
        "system_bar",
    ]
    assert roots[3].owner.endswith("permissioncontroller")


@pytest.mark.parametrize(
    ("kind", "package", "bounds", "key"),
    [
        ("system_bar", "org.home", "[0,1880][1000,2000]", "org.home:id/taskbar_container"),
        ("system_overlay", "org.home", "[0,1880][1000,2000]", ""),
        ("system_overlay", "org.video", "[400,1400][980,1750]", "android:id/content"),
        ("system_overlay", "android", "[50,850][950,1150]", "android:id/autofill_dataset_picker"),
        ("system_overlay", "com.android.systemui", "[0,0][1000,400]", ""),
        ("system_dialog", "com.android.systemui", FULL, ""),
        ("system_dialog", "android", "[0,1400][1000,2000]", "android:id/content"),
        ("app_overlay", "org.hall", "[50,500][950,900]", ""),
        ("app_dialog", "org.hall", "[0,1400][1000,2000]", "android:id/content"),
        ("app_dialog", "org.store", "[0,1400][1000,2000]", "android:id/button1"),
        ("keyboard", "com.huawei.secime", "[0,1300][1000,2000]", ""),
        ("keyboard", "org.unheard.of", "[0,1300][1000,2000]", "android:id/inputArea"),
    ],
)
@pytest.mark.parametrize("context", [{}, {"app": "org.hall", "keyboard": "org.keys"}])
def test_a_window_beside_the_apps_is_a_dialog_only_if_it_is_built_like_one(
    kind, package, bounds, key, context
):
    tree = read(window(package, bounds, key), window("org.hall", FULL), **context)
    assert kinds(tree) == ["app", kind]


def test_an_overlay_covers_what_lies_beneath_it_and_a_tap_goes_around_it():
    buttons = button("Under", "[0,100][1000,200]"), button("Half", "[0,1500][1000,1600]")
    notification = view(
        "FrameLayout", button("Hi", "[0,60][1000,300]"), package="com.android.systemui"
    )
    ball = view(clickable="true", bounds="[400,1450][600,1650]", package="org.ball")
    bubble = window("org.hall", "[900,900][1000,1000]")
    tree = read(notification, ball, bubble, view("FrameLayout", *buttons))
    screen = perceive(tree)
    assert [each.label for each in screen.elements] == ["Half", "B"]
    assert [each.label for each in screen.covered_elements] == ["Under"]
    assert tap_point(tree, 1) is None and not 400 <= tap_point(tree, 2).x <= 600


def test_suggestions_over_a_dialog_leave_the_dialog_in_front():
    suggestions = window("org.hall", "[100,1100][700,1400]")
    screen = perceive(read(suggestions, HANDLE, window("org.hall", "[50,600][950,1400]")))
    assert screen.dialog.owner == "org.hall" and len(screen.elements) == 2


def test_a_keyboard_that_floats_covers_only_itself_and_its_settings_are_a_screen():
    frame = view(resource_id="android:id/parentPanel", bounds="[0,800][1000,2000]")
    strip = button("Go", "[20,800][160,1400]")
    keys = view("FrameLayout", frame, strip, package="org.keys", bounds="[0,800][1000,2000]")
    assert keyboard_box(read(keys, window("org.hall", FULL), keyboard="org.keys")) == (
        20, 800, 160, 1400,
    )  # fmt: skip
    assert kinds(read(window("org.keys", FULL), STATUS_BAR, keyboard="org.keys"))[0] == "app"


def test_a_handle_never_stands_in_for_the_app_and_a_letterboxed_app_is_no_dialog():
    assert kinds(read(HANDLE, STATUS_BAR, app="org.hall")) == ["system_overlay", "system_bar"]
    strip = window("org.home", "[0,1880][1000,2000]")
    assert kinds(read(strip, app="org.hall")) == ["system_overlay"]
    assert kinds(read(window("org.security.vault", FULL), app="org.security.vault")) == ["app"]
    bar = window("com.android.systemui", "[0,0][2000,60]")
    assert kinds(read(bar, window("org.hall", "[650,0][1350,1200]"))) == ["app", "system_bar"]


def test_a_dialog_under_the_status_bar_is_on_a_screen_of_the_phones_size():
    windows = STATUS_BAR, window("org.hall", "[50,700][950,980]")
    saved, live = read(*windows), read(*windows, natural_size=(1000, 2200))
    assert (saved.width, saved.height, live.width, live.height) == (1000, 1680, 1000, 2200)


def test_a_lone_floating_window_is_a_dialog_centred_on_its_screen():
    tree = read(window("org.hall", "[50,800][950,1200]"))
    assert (WINDOWS.word(tree.nodes[0].window), tree.width, tree.height) == (
        "app_dialog",
        1000,
        2000,
    )


@pytest.mark.parametrize(
    ("attributes", "hint", "value"),
    [
        ({"text": "Town", "hint": "Town"}, "Town", ""),
        ({"text": "Leeds", "hint": "Town"}, "Town", "Leeds"),
        ({"text": "Town", "showing_hint": "true"}, "Town", ""),
        ({"text": "••c", "password": "true"}, "", "•••"),
        ({"text": "abc", "password": "true", "hint": ""}, "", "•••"),
        ({"text": "Passphrase", "password": "true"}, "Passphrase", ""),
    ],
)
def test_a_hint_is_never_a_value_and_a_password_is_bullets(attributes, hint, value):
    (node,) = read(view("EditText", **attributes)).nodes
    assert (node.hint, node.value, node.text) == (hint, value, "")


def test_a_scroll_container_clips_its_content():
    texts = [
        view("TextView", text=t, bounds=b)
        for t, b in (("Cut", "[0,450][1000,550]"), ("Gone", "[0,600][1000,700]"))
    ]
    tree = read(view("FrameLayout", view("ScrollView", *texts, bounds="[0,0][1000,500]")))
    assert [(n.text, n.bounds.bottom) for n in tree.nodes if n.text] == [("Cut", 500)]


def test_the_rows_of_a_list_view_take_its_taps():
    tree = read(view("ListView", view("TextView", text="Row"), clickable="true"))
    assert [node.clickable for node in tree.nodes] == [False, True]


def test_an_open_drawer_covers_the_content():
    drawer = view("TextView", text="Menu", bounds="[0,0][700,2000]")
    tree = read(view("DrawerLayout", view("TextView", text="Content"), drawer))
    assert [node.text for node in tree.nodes if node.covered] == ["Content"]


def test_the_selected_tab_can_be_tapped_like_the_others():
    tabs = (
        view("FrameLayout", bounds="[0,1900][500,2000]", selected="true"),
        view("FrameLayout", bounds="[500,1900][1000,2000]", clickable="true"),
    )
    assert [node.clickable for node in read(view("ViewGroup", *tabs)).nodes] == [False, True, True]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\n" + text).replace("\n", "\r\n").encode(),
        lambda text: (text + "UI hierchary dumped to: /dev/tty\n").encode(),
    ],
)
def test_a_dump_reads_the_same_however_it_was_saved(save):
    source = dump(view("TextView", text="预订礼堂"))
    assert parse_dump(save(source)) == parse_dump(source.encode())


def test_an_emoji_written_as_two_surrogates_is_one_character():
    source = dump(view("TextView", text="Hi FACE")).replace("FACE", "&#55357;&#56832;&#0;")
    assert parse_dump(source.encode()).nodes[0].text == "Hi 😀"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (" \n", "the dump is empty"),
        ("ERROR: could not get idle state.", "line 1: expected XML or JSON, found 'ERROR"),
        (dump(view())[:-12], "line 5: the dump is cut short"),
        ("<hierarchy>\n<a></b>", "line 2: the XML is malformed: mismatched tag"),
        ("<hierarchy/>", "holds no nodes"),
        ("<html><body/></html>", "neither an Android nor an iOS dump"),
        (dump(view(bounds="wide")), 'line 3: bounds read .* not "wide"'),
        ('<!DOCTYPE a [<!ENTITY b "c">]><hierarchy>&b;</hierarchy>', "never expanded"),
        ("<a>" * (dumps.MAX_DEPTH + 1), "nested deeper than the limit"),
        ("<a>" + "<b/>" * dumps.MAX_NODES, "more nodes than the limit of 20,000"),
        (" " * (dumps.MAX_BYTES + 1), "larger than the limit of 16 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_refused_with_its_cause(source, message):
    with pytest.raises(DumpError, match=message):
        parse_dump(source.encode())


WHOLE = dump(view("ListView", view("EditText", text="礼堂"))).encode()


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.integers(0, len(WHOLE) - 1))
def test_no_part_of_a_dump_passes_for_the_whole(length):
    with pytest.raises(DumpError):
        parse_dump(WHOLE[:length])


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.integers(0, len(WHOLE)), st.binary(min_size=1, max_size=4))
def test_a_damaged_dump_is_refused_or_gives_a_sound_tree(at, noise):
    try:
        tree = parse_dump(WHOLE[:at] + noise + WHOLE[at + 1 :])
    except DumpError as error:
        assert error.cause
    else:
        assert all(node.parent < index for index, node in enumerate(tree.nodes))
