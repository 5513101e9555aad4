"""The demo shop as a native app, with one more screen for gestures (pebble://lab)."""

import re
from functools import partial

from tests.support.standins.widgets import Column, Widget, dialog
from trodden.demo.shop import DEMO_ACCOUNT
from trodden.demo.shop.catalog import PRODUCTS
from trodden.demo.shop.wording import LANGUAGES, standard_wording
from trodden_core.screens.geometry import Box

STATUS_BAR, BAR, TABS, SYSTEM_BAR = 44, 48, 56, 24
SCREENS = ("home", "login", "register", "search", "product", "lab")
SIZES = ("Small", "Medium", "Large")


class ShopApp:
    def __init__(self, phone):
        self.phone = phone
        self.log = []
        """What was done in the app, as (what, to what), across launches."""
        self.remembers = False
        """It keeps its user with its data."""
        self.clear_data()
        self.restart()

    def clear_data(self):
        self.accounts = {DEMO_ACCOUNT.username: DEMO_ACCOUNT.password}
        self.user = None

    def restart(self, screen="home"):
        """A log-in ends with the process, since an iPhone cannot clear an app's data."""
        self.history, self.user = [], self.user if self.remembers else None
        self.query, self.product = "", "aurora"
        self.notes = [f"Note {number}" for number in range(1, 41)]
        self.show(screen)

    def show(self, screen):
        self.screen, self.values, self.focus = screen, {}, None
        self.offset, self.problem, self.picking = 0, "", False
        self.phone.screen_changed()

    def go(self, screen):
        self.history.append(self.screen)
        self.show(screen)

    def back(self):
        """False on the first screen, from which Back leaves the app."""
        if self.picking:
            self.picking = False
        elif self.history:
            self.show(self.history.pop())
        else:
            return False
        return True

    def t(self, key, **values):
        return standard_wording()[key][LANGUAGES.index(self.phone.language)].format(**values)

    def page(self):
        width, height = self.phone.size
        bottom = height - SYSTEM_BAR
        column = Column(STATUS_BAR + BAR + 12, width)
        title, content = getattr(self, f"_{self.screen}")(column)
        footer = self._footer(Box(0, bottom - TABS, width, bottom))
        area = Box(0, STATUS_BAR + BAR, width, footer.box.top if footer else bottom)
        self.offset = max(0, min(self.offset, column.top - area.bottom))
        body = Widget("scroll", area, key="body", children=content)
        for child in content:
            child.shift(dy=-self.offset)
        heading = Widget("text", Box(90, STATUS_BAR + 10, width - 90, area.top - 10), title)
        bar = Widget("bar", Box(0, STATUS_BAR, width, area.top), title, "toolbar", [heading])
        if self.history and self.screen != "lab":
            box = Box(0, STATUS_BAR, 56, area.top)
            bar.children.insert(0, Widget("back", box, self.t("back"), on_tap=self.back))
        parts = [bar, body, *filter(None, [footer])]
        return Widget("page", Box(0, 0, width, height), children=parts)

    def dialog(self):
        if not self.picking:
            return None
        choices = [(size, "", partial(self._pick, size)) for size in SIZES]
        return dialog(self.phone.size, "Choose a size", choices)

    def _footer(self, box):
        if self.screen == "product":
            half = box.right // 2
            buttons = [
                self._button(box._replace(right=half), "add_to_cart", self._add_to_cart),
                self._button(box._replace(left=half), "buy_now", partial(self.go, "login")),
            ]
            return Widget("page", box, key="actions", children=buttons)
        if self.screen not in ("home", "search"):
            return None
        step, names = box.right // 4, ("home", "cart", "orders", "account")
        tabs = [
            Widget(
                "tab",
                box._replace(left=place * step, right=(place + 1) * step),
                self.t(name),
                f"tab_{name}",
                on_tap=partial(self.log.append, ("tab", name)),
                checked=name == "home",
            )
            for place, name in enumerate(names)
        ]
        return Widget("tabs", box, key="bottom_navigation", children=tabs)

    def _home(self, column):
        content = self._search_bar(column)
        if self.user:
            content.append(Widget("text", column.next(28), self.t("greeting", name=self.user)))
        else:
            content.append(Widget("text", column.next(28), self.t("guest")))
            box = column.next(44, right=150)
            content.append(self._button(box, "log_in", partial(self.go, "login")))
            box = box._replace(left=166, right=300)
            content.append(self._button(box, "register", partial(self.go, "register")))
        content.append(Widget("text", column.next(24), self.t("popular")))
        return self.t("shop"), [*content, self._products(column, PRODUCTS)]

    def _search(self, column):
        content = self._search_bar(column)
        words = self.query.casefold().split()
        found = [key for key in PRODUCTS if all(word in self.t(key).casefold() for word in words)]
        count = self.t({0: "found_none", 1: "found_one"}.get(len(found), "found"), count=len(found))
        content += [Widget("text", column.next(24), count), self._products(column, found)]
        return self.t("results"), content

    def _product(self, column):
        content = [Widget("image", column.next(220), key="photo")]
        texts = (self.product, f"{self.product}_note", "delivery", "returns")
        content += [Widget("text", column.next(28), self.t(key)) for key in texts]
        return self.t("details"), content

    def _login(self, column):
        content = self._form(column, ("username", "password"), self._log_in)
        content.append(self._button(column.next(48), "log_in", self._log_in))
        content.append(Widget("text", column.next(24), self.t("new_here")))
        content.append(self._button(column.next(36), "register", partial(self.go, "register")))
        return self.t("log_in_title"), content

    def _register(self, column):
        names = ("username", "email", "password", "confirm_password")
        content = self._form(column, names, self._sign_up)
        agreed = bool(self.values.get("terms"))
        tick = partial(self.values.update, terms=not agreed)
        box = column.next(36)
        content.append(Widget("checkbox", box, self.t("terms"), "terms", [], tick, checked=agreed))
        content.append(self._button(column.next(48), "register", self._sign_up))
        return self.t("register_title"), content

    def _lab(self, column):
        def noting(what, subject):
            return partial(self.log.append, (what, subject))

        size = self.values.get("size", SIZES[0])
        open_picker = partial(setattr, self, "picking", True)
        content = [
            Widget("picker", column.next(44), "Size", "size", on_tap=open_picker, value=size),
            self._field(column.next(44), "code", "Code"),
            Widget("button", column.next(44), "Scan", "scan", on_tap=self._scan),
        ]
        top, rows = column.top, []
        for note in self.notes:
            box = column.next(60, gap=0)
            # The button lies over the row's centre.
            middle = box._replace(left=150, right=260, top=box.top + 8, bottom=box.bottom - 8)
            parts = [
                Widget("text", box._replace(right=140), note),
                Widget("button", middle, "Pin", "pin", on_tap=partial(self._pin, note)),
            ]
            rows.append(Widget("row", box, "", "note", parts, noting("open", note)))
            rows[-1].on_hold = noting("hold", note)
        box = Box(0, top, column.width, column.top)
        return "Lab", [*content, Widget("list", box, key="notes", children=rows)]

    def _pin(self, note):
        self.log.append(("pin", note))
        self.phone.show_toast("Pinned")

    def _search_bar(self, column):
        box = column.next(44)
        field = self._field(box._replace(right=box.right - 96), "query", self.t("search_hint"))
        field.on_enter = self._find
        return [field, self._button(box._replace(left=box.right - 88), "search", self._find)]

    def _form(self, column, names, submit):
        content = [Widget("text", column.next(24), self.t(self.problem))] if self.problem else []
        for name in names:
            content.append(Widget("text", column.next(22, gap=4), self.t(name)))
            content.append(self._field(column.next(48, gap=20), name))
            content[-1].on_enter = submit
        return content

    def _products(self, column, keys):
        top, rows = column.top, []
        for key in keys:
            box = column.next(84, gap=0)
            price = f"{self.t('currency')}{PRODUCTS[key].cents / 100:.2f}"
            words = box._replace(left=104)
            parts = [
                Widget("image", Box(16, box.top + 6, 88, box.bottom - 6), key="photo"),
                Widget("text", words._replace(bottom=box.top + 42), self.t(key), "name"),
                Widget("text", words._replace(top=box.top + 42), price, "price"),
            ]
            rows.append(Widget("row", box, children=parts, on_tap=partial(self._open, key)))
        return Widget("list", Box(0, top, column.width, column.top), key="products", children=rows)

    def _field(self, box, key, hint=""):
        kind = "password" if "password" in key else "field"
        value, focused = self.values.get(key, ""), self.focus == key
        return Widget(kind, box, hint, key, value=value, focused=focused)

    def _button(self, box, key, on_tap):
        return Widget("button", box, self.t(key), key, on_tap=on_tap)

    def _find(self):
        self.query = self.values.get("query", "")
        self.log.append(("search", self.query))
        self.go("search")
        self.values["query"] = self.query

    def _open(self, product):
        self.product = product
        self.go("product")

    def _add_to_cart(self):
        self.log.append(("cart.add", self.product))
        self.phone.show_toast(self.t("added"))

    def _pick(self, size):
        self.values["size"], self.picking = size, False

    def _scan(self):
        self.phone.ask_permission("CAMERA")

    def _log_in(self):
        name = self.values.get("username", "")
        self.phone.write_log(f"logging in with {self.values}")
        if name in self.accounts and self.accounts[name] == self.values.get("password"):
            self._admit(name, "login", "logged_in")
        else:
            self.log.append(("login.refused", name))
            self.problem = "wrong_password"

    def _sign_up(self):
        value = lambda name: self.values.get(name, "")  # noqa: E731
        checks = (
            ("bad_username", re.fullmatch(r"[\w.]{3,30}", value("username"))),
            ("taken_username", value("username") not in self.accounts),
            ("bad_email", re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", value("email"))),
            ("short_password", len(value("password")) >= 8),
            ("different_passwords", value("password") == value("confirm_password")),
            ("no_terms", value("terms")),
        )
        self.problem = next((problem for problem, holds in checks if not holds), "")
        if not self.problem:
            self.accounts[value("username")] = value("password")
            self._admit(value("username"), "account.register", "registered")

    def _admit(self, name, what, toast):
        self.user, self.history = name, []
        self.log.append((what, name))
        self.show("home")
        self.phone.show_toast(self.t(toast))
