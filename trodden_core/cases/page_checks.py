"""The checks on where the app is: its address, its page and its dialog."""

from trodden_core.cases.check_base import MODE, CheckKind, Observer, Operand, Reading


class UrlCheck(CheckKind):
    """The page's address, or the Android activity."""

    name = "url"
    takes_subject = "never"
    operands = (Operand("value", "value", "words", "The expected text."), MODE)

    def claim(self) -> str:
        return f'the URL {self.operator} "{self.check.url.value}"'

    async def read(self, app: Observer) -> Reading:
        return Reading(False, "it cannot be read")


class PageCheck(CheckKind):
    """Being on a page that a title, the current tab or the address names."""

    name = "page"
    takes_subject = "never"
    operands = (Operand("value", "value", "words", "The page's name."),)

    def claim(self) -> str:
        return f'the page is "{self.check.page.value}"'

    async def read(self, app: Observer) -> Reading:
        return Reading(False, "it cannot be read")


class DialogCheck(CheckKind):
    """Whether a dialog is open."""

    name = "dialog"
    takes_subject = "never"
    operands = (Operand("value", "value", "text", "The dialog's name.", default=""),)

    def claim(self) -> str:
        name = self.check.dialog.value
        return f'the dialog "{name}" is open' if name else "a dialog is open"

    async def read(self, app: Observer) -> Reading:
        return Reading(False, "it cannot be read")
