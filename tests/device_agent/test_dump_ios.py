import json
from xml.sax.saxutils import quoteattr

import pytest

from device_agent.dumps import DumpError
from device_agent.ios.dump import parse_dump
from trodden_core.datamodel.enums import ROLES, WINDOWS


def element(kind, *children, at=(0, 0, 400, 800), **attributes):
    rect = dict(zip(("x", "y", "width", "height"), at, strict=True))
    return {"type": kind, "rect": rect, "children": list(children), **attributes}


def xml(source):
    tag = f"XCUIElementType{source['type']}"
    plain = {k: v for k, v in source.items() if isinstance(v, str)} | source["rect"] | {"type": tag}
    attributes = " ".join(f"{name}={quoteattr(str(value))}" for name, value in plain.items())
    return f"<{tag} {attributes}>{''.join(map(xml, source['children']))}</{tag}>"


def read(*children, **attributes):
    return parse_dump(xml(element("Application", *children, **attributes)).encode()).nodes[1:]


def test_xml_and_json_give_the_same_tree_bare_or_in_a_reply():
    app = element("Application", element("Switch", name="wifi", label="Wi-Fi", value="1"))
    forms = [xml(app), json.dumps(app), *(json.dumps({"value": v}) for v in (app, xml(app)))]
    first, *others = (parse_dump(form.encode()) for form in forms)
    assert others == [first] * 3
    node = first.nodes[1]
    assert (ROLES.word(node.role), node.key, node.name) == ("switch", "wifi", "Wi-Fi")
    assert node.state.checked


def test_json_flags_are_strings():
    field = element("TextField", isEnabled="0", isFocused="1", rawIdentifier="town", label=None)
    app = element("Application", field, element("Button", isVisible="0"))
    (node,) = parse_dump(json.dumps(app).encode()).nodes[1:]
    assert (node.state.disabled, node.state.focused, node.key) == (True, True, "town")


@pytest.mark.parametrize(
    ("kind", "attributes", "hint", "value"),
    [
        ("TextField", {"value": "Town", "placeholderValue": "Town"}, "Town", ""),
        ("TextField", {"value": "Leeds", "placeholderValue": "Town"}, "Town", "Leeds"),
        ("SecureTextField", {"value": "Passphrase"}, "Passphrase", ""),
        ("SecureTextField", {"value": "••••"}, "", "••••"),
    ],
)
def test_a_placeholder_is_never_a_value(kind, attributes, hint, value):
    (node,) = read(element(kind, **attributes))
    assert (node.hint, node.value) == (hint, value)


def test_content_scrolled_beneath_a_bar_is_left_out():
    cells = (element("Cell", label=t, at=(0, y, 400, 40)) for t, y in (("Under", 30), ("Seen", 90)))
    nodes = read(element("NavigationBar", at=(0, 20, 400, 60)), element("Table", *cells))
    assert [node.name for node in nodes if node.name] == ["Seen"]


def test_an_alert_is_the_systems_when_springboard_shows_it():
    assert WINDOWS.word(read(element("Alert"), name="Hall")[0].window) == "app_dialog"
    assert WINDOWS.word(read(element("Alert"), name=" ")[0].window) == "system_dialog"


def test_a_switch_as_wide_as_its_row_is_the_one_inside_it():
    knob = element("Switch", at=(330, 5, 50, 30), value="1", visible="false")
    row = element("Switch", knob, at=(0, 0, 400, 40), name="wifi", label="Wi-Fi", value="1")
    (node,) = read(row)
    assert (node.key, node.name, node.bounds.left, node.state.checked) == (
        "wifi",
        "Wi-Fi",
        330,
        True,
    )


def test_where_visibility_is_left_out_the_layout_decides():
    def text(label):
        return element("StaticText", label=label, at=(0, 90, 100, 20))

    beneath = element("Other", element("Table", text("Beneath")))
    rows = element("Cell", text("Seen")), element("Cell", text("Far"), at=(0, 900, 400, 40))
    sheet = element("Other", element("Table", *rows), element("Other", label="Pay"))
    nodes = read(element("Window", beneath, sheet, element("Other", text("Toast"))), enabled="true")
    assert [node.text for node in nodes if node.text] == ["Seen", "Toast"]
    assert [node.name for node in nodes if node.clickable and node.name] == ["Pay"]


def test_the_buttons_of_a_tab_bar_are_tabs():
    tab = read(element("TabBar", element("Button", label="Home", value="1")))[1]
    assert (ROLES.word(tab.role), tab.state.selected) == ("tab", True)


def test_where_no_element_has_a_type_any_labelled_leaf_may_be_tapped():
    assert read(element("Other", label="Book"))[0].clickable
    assert not read(element("Other", label="Book"), element("Button"))[0].clickable


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('{"value":\n{"type"', "line 2: the JSON is malformed or cut short"),
        ('{"value": {"error": "x", "message": "no session"}}', "holds no screen: no session"),
        ('{"rect": {}, "children": [1]}', '"children" a list'),
        ('{"a":' * 5000, "nested deeper than the limit"),
        ('<XCUIElementTypeOther x="left" width="1"/>', "line 1: x, y, width and height"),
        ('<hierarchy><node bounds="[0,0][1,1]"/></hierarchy>', "an Android dump"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_refused_with_its_cause(source, message):
    with pytest.raises(DumpError, match=message):
        parse_dump(source.encode())
