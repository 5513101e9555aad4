"""The checks on where the app is: its address, its page and its dialog."""

import re
from urllib.parse import unquote

from trodden_core.cases.check_base import (
    CheckKind,
    Observer,
    Reading,
    Variables,
    judged,
    pattern_problem,
)
from trodden_core.cases.operands import MODE, Operand, some_of
from trodden_core.language.names import BETWEEN_TITLES, covers, same_spelling
from trodden_core.language.phrases import complaints
from trodden_core.lexicon import Lexicon
from trodden_core.text import has_phrase, shorten
from trodden_core.text.negation import states
from trodden_core.v1 import check_pb2 as pb

_ORIGIN = re.compile(r"^\w+://[^/?#]*")
_OTHER_ADDRESS = re.compile(r"(?<==)(?:/|%2f|https?(?::|%3a))[^&#]*", re.IGNORECASE)
"""In a query, as the page that a log-in will return to is."""
_OF_A_LIST = re.compile(
    r"^all | (?:list|management|overview|page)$|列表|管理|页面?$", re.IGNORECASE
)
_ASKS = re.compile(
    r"\b(?:(?:please )?confirm(?:ation)?|are you sure|warning|notice|alert)\b|[?？]"
    r"|(?:温馨|系统)?提示|确[认定]|警告",
    re.IGNORECASE,
)
_OF_A_SEARCH = re.compile("search|result|搜索|结果", re.IGNORECASE)
_QUERY = re.compile(
    r"(?:(?<=results)|(?<=search)|(?<=搜索)|(?<=结果))(?: for\b| ?[:：]| ?(?=[\"“])).*",
    re.IGNORECASE,
)
"""The results of a search for "Fern" are not Fern's page."""
_PAGE_ENDING = re.compile(r"\.(?:html?|php|aspx?|jsp)$|Activity$")


class UrlCheck(CheckKind):
    """The page's address, or the Android activity."""

    name = "url"
    takes_subject = "never"
    operands = (Operand("value", "value", "words", "The expected text."), MODE)

    def claim(self) -> str:
        return f'the URL {self.operator} "{self.check.url.value}"'

    async def read(self, app: Observer) -> Reading:
        own, address = self.check.url, app.address
        if not address:
            return Reading(False, "this screen has no URL or activity")
        if own.mode == pb.TEXT_MODE_REGEX:
            expected = pb.Check.Text(value=own.value, mode=own.mode)
            reading = app.compare(expected, [address, unquote(address)])
            return Reading(reading.held, f"it is {shorten(address, 200)}", refuted=reading.refuted)
        wanted = unquote(app.values.shown(own.value)).strip().casefold()
        forms = _forms(address)
        means_the_query = "=" in wanted or own.mode == pb.TEXT_MODE_SUBSTRING
        read = forms if means_the_query else _forms(_OTHER_ADDRESS.sub("", address))
        held = any(self._fits(form, wanted) for form in read)
        if own.mode == pb.TEXT_MODE_ABSENT:
            held = not any(wanted in form for form in forms)
        within = not held and own.mode <= pb.TEXT_MODE_CONTAIN and any(wanted in f for f in forms)
        return Reading(held, f"it is {shorten(address, 200)}", refuted=not (held or within))

    def _fits(self, address: str, wanted: str) -> bool:
        """A word or a number is not cut, so id=7 is not id=71."""
        start = r"(?<![a-z0-9])" * wanted[:1].isalnum()
        end = r"(?![a-z0-9])" * wanted[-1:].isalnum()
        trimmed = address.partition("#")[0] if "#" not in wanted else address
        trimmed = trimmed.partition("?")[0] if "?" not in wanted else trimmed
        # An app that keeps its routes in the fragment has its path there.
        route = address.partition("#")[2].lstrip("!").partition("?")[0]
        whole = [address, *([route] if route.startswith("/") else [trimmed])]
        whole += [_ORIGIN.sub("", each) for each in whole] + [e.partition("://")[2] for e in whole]
        if "://" not in address:
            whole += [address.rpartition(mark)[2] for mark in "/."] + [f".{address.split('.')[-1]}"]
        whole, bare = [each.rstrip("/") for each in whole if each], wanted.rstrip("/")
        match self.check.url.mode:
            case pb.TEXT_MODE_EXACT:
                return any(each in (bare, f"/{bare}") for each in whole)
            case pb.TEXT_MODE_STARTS_WITH:
                return any(re.match(re.escape(wanted) + end, f"{each}/") for each in whole)
            case pb.TEXT_MODE_ENDS_WITH if bare:
                return any(re.search(f"{start}{re.escape(bare)}$", each) for each in whole)
            case pb.TEXT_MODE_ENDS_WITH:
                return trimmed.endswith("/")
            case pb.TEXT_MODE_SUBSTRING:
                return wanted in address
        if "://" not in address:  # An activity's name joins its words.
            return wanted in address
        plural = "s?" * wanted[-1:].isalpha()
        return bool(re.search(start + re.escape(wanted) + plural + end, address))

    def fold_negation(self) -> None:
        own = self.check.url
        if self.check.negated and own.mode <= pb.TEXT_MODE_CONTAIN:
            self.check.negated, own.mode = False, pb.TEXT_MODE_ABSENT

    def operand_problem(self, values: Variables) -> str | None:
        own = self.check.url
        if own.mode == pb.TEXT_MODE_MEANS:
            return 'a URL has no synonyms, so its mode cannot be "means"'
        if own.mode == pb.TEXT_MODE_REGEX:
            return pattern_problem(own.value, values)
        return None if own.value.strip() else "a url assertion needs a value"

    @property
    def negative(self) -> bool:
        return self.check.negated or self.check.url.mode == pb.TEXT_MODE_ABSENT


def _forms(address: str) -> set[str]:
    return {unquote(each).casefold() for each in (address, address.replace("+", " "))}


class PageCheck(CheckKind):
    """Being on a page that a title, the current tab or the address names."""

    name = "page"
    takes_subject = "never"
    operands = (Operand("value", "value", "words", "The page's name."),)

    def claim(self) -> str:
        return f'the page is "{self.check.page.value}"'

    async def read(self, app: Observer) -> Reading:
        screen, words, name = app.screen, app.lexicon, app.values.shown(self.check.page.value)
        titles = _own_titles(list(screen.titles))
        if not _OF_A_SEARCH.search(name):
            titles = [_QUERY.sub("", title) for title in titles]
        current = [e.label for e in screen.elements if e.state.selected and e.navigation]
        actual = f"its title is {some_of(screen.titles)}" if titles else "it has no title"
        actual += f", at {shorten(app.address, 120)}" * bool(screen.location)
        # A page that asks to log in, or that failed, may keep the name and address of another.
        signs_in = any(words.means(title, "log_in") for title in titles)
        if signs_in and not words.means(name, "log_in"):
            held = any(same_spelling(title, name) for title in titles)
        elif any(states(title, name) or _is_called(title, name, words) for title in titles):
            held = True
        else:
            others = [_last_of_address(app.address), *current[: not screen.whole_page]]
            held = not complaints(titles) and any(_is_called(o, name, words) for o in others)
        hinted = any(covers(each, name, words) for each in (*titles, *current)) and not signs_in
        return Reading(held, actual, refuted=bool(titles) and not (held or hinted))

    def operand_problem(self, values: Variables) -> str | None:
        return None if self.check.page.value.strip() else "a page assertion needs a value"


def _own_titles(titles: list[str]) -> list[str]:
    """The titles without the site's name, which "Log in | Shop" gives beside the heading."""
    own = []
    for title in titles:
        parts = BETWEEN_TITLES.split(title)
        headed = [p for p in parts if any(has_phrase(t, p) for t in titles if t is not title)]
        own += headed if 0 < len(headed) < len(parts) else [title, *parts[len(parts) == 1 :]]
    return own


def _is_called(title: str, name: str, words: Lexicon) -> bool:
    """ "Users", "All users", "User list" and 用户管理 are one page."""
    title = "home" if title.lower() == "index" else title
    if not title or same_spelling(title, name) or words.same_meaning(title, name):
        return bool(title)
    ours, theirs = (_OF_A_LIST.sub("", each) for each in (title, name))
    return same_spelling(ours, theirs) or words.same_meaning(ours or title, theirs or name)


def _last_of_address(location: str) -> str:
    route = location.partition("#")[2].lstrip("!")
    path = (route if route.startswith("/") else _ORIGIN.sub("", location)).partition("#")[0]
    last = _PAGE_ENDING.sub("", unquote(path.partition("?")[0]).rstrip("/").rpartition("/")[2])
    at_the_root = "://" in location and last in ("", "index") and "?" not in path
    return "home" if at_the_root and path.count("/") <= 1 else last.rpartition(".")[2]


class DialogCheck(CheckKind):
    """Whether a dialog is open."""

    name = "dialog"
    takes_subject = "never"
    operands = (Operand("value", "value", "text", "The dialog's name.", default=""),)

    def claim(self) -> str:
        name = self.check.dialog.value
        return f'the dialog "{name}" is open' if name else "a dialog is open"

    async def read(self, app: Observer) -> Reading:
        screen, name = app.screen, app.values.shown(self.check.dialog.value)
        if not (dialogs := _open_dialogs(app)):
            return judged(False, "no dialog is open")
        fitting = [each for each in dialogs if not name or _is_named(*each, name, app.lexicon)]
        title, lines = (fitting or dialogs)[0]
        actual = f'the dialog "{shorten(title or " ".join(lines), 160)}" is open'
        if fitting:
            return Reading(True, actual)
        # It may go by other words, or lie behind this one, unless this one has taken its place.
        before = app.before()
        was_open = before and any(_is_named(*d, name, app.lexicon) for d in _open_dialogs(before))
        behind = any(has_phrase(line, name) for line in screen.covered_lines)
        return Reading(False, actual, refuted=bool(was_open) and not behind)


def _open_dialogs(app: Observer) -> list[tuple[str, list[str]]]:
    """The title and the lines of each."""
    top = app.screen.dialog
    if app.screen.HasField("dialog"):
        return [(top.title, list(top.lines))]
    regions = app.structure.within(None, "dialog")
    return [(next(iter(each.titles), ""), app.structure.lines(each)) for each in regions]


def _is_named(title: str, lines: list[str], name: str, words: Lexicon) -> bool:
    """By its title, or by its text if the title only says that it asks or tells something."""
    whole, plain = " ".join([title, *lines]), _ASKS.sub(" ", name)
    said = title if any(map(str.isalnum, _ASKS.sub("", title))) else whole
    if not plain.strip():
        return bool(_ASKS.search(whole))
    is_data = any(map(str.isdigit, name))
    return has_phrase(said, name) or (not is_data and covers(said, plain, words))
