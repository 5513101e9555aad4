from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device_agent import dumps
from device_agent.android.dump import parse_dump
from device_agent.dumps import DumpError
from trodden_core.datamodel.enums import ROLES, WINDOWS

FULL = "[0,0][1000,2000]"


def view(widget="FrameLayout", *children, bounds=FULL, package="org.hall", **attributes):
    attributes |= {"class": f"android.widget.{widget}", "bounds": bounds, "package": package}
    written = " ".join(f"{k.replace('_', '-')}={quoteattr(v)}" for k, v in attributes.items())
    return f"<node {written}>\n{''.join(children)}</node>\n"


def dump(*windows):
    return f"<?xml version='1.0' encoding='UTF-8'?>\n<hierarchy>\n{''.join(windows)}</hierarchy>"


def read(*windows, **options):
    return parse_dump(dump(*windows).encode(), **options)


def window(package, bounds):
    return view(
        "FrameLayout",
        view("Button", text="B", clickable="true", bounds=bounds),
        package=package,
        bounds=bounds,
    )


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
