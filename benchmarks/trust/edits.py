"""Actions for an Edit."""

from lxml.html import HtmlElement, fragment_fromstring

from benchmarks.trust.changes import Action, Edit, select


def remove(element: HtmlElement) -> None:
    element.drop_tree()


def reverse(element: HtmlElement) -> None:
    element[:] = list(element)[::-1]


def empty(element: HtmlElement) -> None:
    element[:] = []
    element.text = None


def alter(tag: str | None = None, text: str | None = None, **attributes: str | None) -> Action:
    """Change the tag, the text or attributes; ``data_action=None`` drops ``data-action``."""

    def action(element: HtmlElement) -> None:
        element.tag = tag or element.tag
        element.text = text or element.text
        for keyword, value in attributes.items():
            name = keyword.strip("_").replace("_", "-")
            if value is None:
                element.attrib.pop(name, "")
            else:
                element.set(name, value)

    return action


def before(html: str) -> Action:
    return lambda element: element.addprevious(fragment_fromstring(html))


def append(html: str) -> Action:
    return lambda element: element.append(fragment_fromstring(html))


def replace(html: str) -> Action:
    def action(element: HtmlElement) -> None:
        before(html)(element)
        remove(element)

    return action


def wrap(html: str) -> Action:
    """Put the element in place of the ``<slot>`` in the given markup."""

    def action(element: HtmlElement) -> None:
        wrapper = fragment_fromstring(html)
        element.addprevious(wrapper)
        slot = select(wrapper, ".//slot")[0]
        slot.addprevious(element)
        remove(slot)

    return action


def move_before(xpath: str) -> Action:
    return lambda element: select(element, xpath)[0].addprevious(element)


def move_into(xpath: str) -> Action:
    return lambda element: select(element, xpath)[0].append(element)


def style(page: str, css: str) -> Edit:
    return Edit(page, "//head", append(f"<style>{css}</style>"))


def script(page: str, code: str) -> Edit:
    return Edit(page, "//body", append(f"<script>{code}</script>"))
