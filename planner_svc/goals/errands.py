"""The errands (sub-goals such as log in, search, buy) that a model may split a goal into."""

from dataclasses import dataclass

from planner_svc.rules.parsing.masked_text import masks

ERRANDS = {
    "log_in": "",
    "fail_log_in": "log in wrongly, expect an error",
    "log_out": "",
    "register": "",
    "search": "",
    "open": "",
    "put": "what into where, such as a list or favourites",
    "buy": "what, delivered to where",
    "create": "a new what, named where",
    "edit": "an existing what",
    "set": "the field what to the value where",
    "delete": "what from where",
    "turn_on": "",
    "turn_off": "",
    "act": "do another verb what to where",
    "tap": "a control",
    "expect_text": "",
    "expect_no_text": "",
    "expect_error": "",
    "expect_success": "",
}
ACCOUNT = ("log_in", "fail_log_in", "log_out", "register")
SEARCH_IN_VAIN = "search_in_vain"
"""No choice of the model's: a search becomes this where the goal expects no results."""
NEED_NO_OBJECT = (*ACCOUNT, "expect_error", "expect_success")


class Unfit(Exception):
    """The errands cannot be carried out, or nothing would show that they were."""


@dataclass(frozen=True)
class Errand:
    """`what`, `where` and `via` are parts of the goal, as masked text."""

    do: str
    what: str = ""
    where: str = ""
    via: str = ""
    """The control that the goal says to do it with."""

    @property
    def expects(self) -> bool:
        return self.do.startswith("expect")

    @property
    def used(self) -> list[str]:
        """The parts that its steps and checks are made from."""
        if self.do in NEED_NO_OBJECT:
            return [] if self.do in ACCOUNT else masks(self.what)
        one = self.do in ("search", "open", "edit", "expect_text", "expect_no_text")
        return [self.what, self.via] if one else [self.what, self.where, self.via]
