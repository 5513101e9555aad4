"""The task that taps, selects or toggles one control."""

from dataclasses import dataclass, replace
from functools import cached_property

from planner_svc.rules.acting import implied_controls
from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import (
    Decision,
    abstain,
    done,
    not_found,
    propose,
    tap,
    toggle,
    unsure,
)
from planner_svc.rules.acting.hidden_targets import is_closed, open_named_menu, scroll, seek
from planner_svc.rules.locating import layout
from planner_svc.rules.locating.scoring import NEAR, SURE, grade, text_score
from planner_svc.rules.locating.search import Match, Search, SearchResult
from planner_svc.rules.locating.special_controls import option
from planner_svc.rules.parsing.clauses import ParsedClause, begins_with_action
from planner_svc.rules.parsing.masked_text import masks, without_masks
from planner_svc.rules.parsing.patterns import fullmatch, pattern
from planner_svc.rules.parsing.repeat_counts import repetitions, unread_count
from planner_svc.rules.parsing.targets import Reference, commands, readings, without_purpose
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity import Naming
from trodden_core.identity.controls import meaning
from trodden_core.identity.kinds import sends_form
from trodden_core.identity.rows import row_of
from trodden_core.lexicon import lexicon
from trodden_core.text import same
from trodden_core.text.templates import escape
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element, Screen

_POINTING = ("tap", "visit", "choose", "expand", "long_press")
_SWITCHING = ("check", "uncheck", "flip")
_LITERAL = 0.93
_TEXT = tree_pb2.ROLE_TEXT
_SENT_BY_ENTER = frozenset({"add", "send", "submit"})


@dataclass(frozen=True)
class TapTask:
    step: StepContext
    clause: ParsedClause
    after: Element | None = None
    """The field that was just filled, whose form this tap submits."""

    @cached_property
    def words(self) -> str:
        return self.step.masked.value(without_purpose(self.clause.text))

    @property
    def may_need_no_action(self) -> bool:
        return self.clause.verb == "visit"

    def is_done_by(self, move: Move) -> bool:
        kind = move.action.WhichOneof("kind")
        if kind != "tap":
            submits = kind == "press_key" and self.after is not None
            return submits or kind in ("long_press", "toggle", "select")
        if not (self.step.request.replay_failure or self.may_need_no_action):
            return True
        # A replayed tap may have been on the way to the target, such as on a menu.
        return any(
            not r.name or r.ordinal or grade(r, move.element, ()) > NEAR for r in self.readings
        )

    @cached_property
    def readings(self) -> list[Reference]:
        """What the control may say: the verb's object, or the verb itself."""
        masked, clause = self.step.masked, self.clause

        def read(part: str) -> list[Reference]:
            return readings(masked, part, context=clause.context)

        as_command = commands(masked, clause.text, context=clause.context)
        if not (clause.verb or begins_with_action(clause.text) or clause.text[:1] in "用使以给"):
            return [*read(clause.text), *as_command]
        # "Save button" has no verb, though it begins with one.
        as_thing = [
            replace(r, command=bool(r.name) and not r.quoted)
            for r in read(clause.text)
            if r.kind not in ("", "row") and not r.doubt
        ]
        if clause.verb in (*_POINTING, *_SWITCHING) and clause.rest:
            # The "Go" of "Go to Plants" is no label, though "Move" and "Go back" may be.
            verb = clause.text.removesuffix(clause.rest)
            as_command = [
                r for r in as_command if not verb.startswith(f"{r.name} ") or _acts(verb, r.name)
            ]
            # With no dialog up, "Tap OK in the dialog" is not the page's own OK.
            in_dialog = fullmatch(r"<tap> .+ <within> <article> <dialog>", clause.text)
            as_command = [] if in_dialog else as_command
            # 关闭弹窗 has a place in it, but is about no toggle there.
            objects = [
                r
                for r in read(clause.rest)
                if r.name or r.kind or r.ordinal or r.anchors or clause.verb in _POINTING
            ]
            return [*objects, *as_command, *as_thing]
        means = fullmatch(r".+? <by_means> (.+)", clause.text)
        described = read(means[1]) if means else []
        tools = [r for r in described if r.quoted or r.kind or begins_with_action(r.name)]
        return [*as_command, *tools, *as_thing]

    def decide(self) -> Decision:
        step = self.step
        result = step.search(self._allowed, self._bias, self._is_named).find(self.readings)
        special = self._switch(result) or self._choose_option(result) or self._already_there(result)
        if special:
            return special
        if not any(match.grade > _LITERAL for match in result.best) and (
            menu := open_named_menu(step, self.readings)
        ):
            return menu
        if result.one and _heads_toggles(result.one.element, result):
            return not_found(self.words, result.near)
        if result.one and self._may_be_a_namesake(result.one) and (looking := scroll(step)):
            return looking
        if result.one:
            by_enter = self._is_decoration(result.one.element) and self._enter()
            return by_enter or self._act_on(result.one)
        if result.best:
            return unsure(self.words, result)
        names_it = self.clause.verb in _POINTING and not self.after
        if not names_it and (implied := implied_controls.implied(step, self.words, self.after)):
            return self._act_on(implied)
        return self._enter() or seek(step, self.readings) or unsure(self.words, result)

    @cached_property
    def _naming(self) -> Naming:
        where = f"{self.clause.context}, " if self.clause.context else ""
        return self.step.naming(where + self.clause.text)

    def _is_named(self, element: Element) -> bool:
        return self._naming.objection(element) is None

    def _may_be_a_namesake(self, match: Match) -> bool:
        """Whether it may only share its name with a control that is out of view."""
        screen = self.step.screen
        if not match.element.interactive and match.element.label in screen.titles[:1]:
            return True
        if not screen.keyboard or screen.HasField("dialog"):
            return False
        under = Screen(elements=[e for e in screen.covered_elements if e.interactive])
        return Search(under, self._allowed, self._bias).find(self.readings).score > match.score

    def _is_decoration(self, element: Element) -> bool:
        """A magnifier at the start of a search field shows what the field is, and sends nothing."""
        field = self.after
        if field is None or element.label or element.input_type == "submit":
            return False
        return (
            element.icon_hint == "search" and layout.level(element, field) and element.x < field.x
        )

    def _allowed(self, element: Element) -> bool:
        if any(element.id == opener.id for opener in self.step.opened):
            return False
        if not element.interactive:
            is_title = element.label in self.step.screen.titles[:1]
            named = any(same(r.name, element.label) and not r.command for r in self.readings)
            if (is_title or self.after or implied_controls.confirms(self.words)) and not named:
                return False
            # A page says which of its parts take a tap, so there a caption is no stand-in field.
            kinds = {r.kind for r in self.readings if self.clause.verb != "visit"}
            asks_for_a_field = kinds & {"field", "search_field"}
            if asks_for_a_field and self.step.screen.whole_page and element.role == _TEXT:
                return False
        if (self.after and element.role in INPUTS) or self._borrows_row_name(element):
            return False
        if self._only_selects(element):
            return False
        return element.role in TOGGLES or not lexicon().opposed(self.words, meaning(element))

    def _only_selects(self, element: Element) -> bool:
        """The box that ticks a table's row does not enable or disable what the row is about."""
        if element.role != tree_pb2.ROLE_CHECKBOX or element.label not in ("", *element.row):
            return False
        known, row = lexicon(), self.step.rows.get(row_of(element), ())
        switches = known.concepts(self.clause.text.removesuffix(self.clause.rest))
        return bool(switches & {"enable", "disable"}) and any(
            other.interactive and other.label not in element.row and begins_with_action(other.label)
            for other in row
        )

    def _borrows_row_name(self, element: Element) -> bool:
        """A row's toggle borrows the row's name, and "Open Fern" is not about the toggle."""
        verb = self.clause.verb
        selects = verb in ("tap", "visit") and element.role == tree_pb2.ROLE_CHECKBOX
        if not (element.row and (selects or (verb == "long_press" and element.role in TOGGLES))):
            return False
        return not any(r.kind == "toggle" for r in self.readings) and any(
            grade(reference, other, ()) >= SURE
            for other in self.step.rows.get(row_of(element), ())
            if other.role not in TOGGLES and other.label in element.row
            if other.role != tree_pb2.ROLE_LABEL or verb == "long_press"
            for reference in self.readings
        )

    def _bias(self, element: Element) -> float:
        """What settles a tie between namesakes, such as a Log in link and a Log in button."""
        verb, sends = self.clause.verb, sends_form(element, self.step.form_top)
        if self.after:
            beside = element.form == self.after.form and element.y >= self.after.y - 0.03
            return 0.08 * sends + 0.08 * beside
        if self.clause.on_the_way:
            return 0.08 * is_closed(element)
        if verb == "visit":
            return -0.08 * (element.input_type == "submit" or element.role in (*INPUTS, *TOGGLES))
        if verb == "expand":
            said = lexicon().concepts(f"{element.label} {element.icon_hint}")
            return 0.12 * bool(said & {"expand", "collapse"} or element.state.HasField("expanded"))
        if verb in _SWITCHING:
            return 0.1 * (element.role in TOGGLES)
        if verb == "choose" and element.role == tree_pb2.ROLE_CHECKBOX and element.row:
            return 0.2 if self.step.acts_in_bulk else -0.04
        if element.role in (tree_pb2.ROLE_FIELD, *TOGGLES):
            return -0.04
        if self._acts_on_the_page(element):
            return 0.06
        return 0.05 * (sends and element.form in self.step.begun_forms)

    def _acts_on_the_page(self, element: Element) -> bool:
        """For "delete this plant" on a plant's page: the link whose address says "delete" too."""
        known, titles = lexicon(), self.step.screen.titles
        action = known.concepts(element.link.rstrip("/").rpartition("/")[2])
        if not titles or not action & known.concepts(element.label):
            return False
        terms = known.terms(self.words)
        things = [term for term in terms if not known.is_verb(term)]
        return 0 < len(things) < len(terms) and all(text_score(titles[0], t.text) for t in things)

    def _act_on(self, target: Match) -> Decision:
        element, verb = target.element, self.clause.verb
        reason = f'the {describe_element(element)} fits "{self.words}"'
        own = " ".join([element.label, *element.aliases, *element.row, element.section])
        if unread_count(repetitions(without_purpose(self.clause.text))[0], own):
            problem = f'"{self.words}" does not say how many times: write "3 times"'
            return abstain(problem, [target], ambiguous=True)
        if verb == "long_press":
            return propose(Action(long_press=Action.LongPress()), target, reason)
        agrees = not verb and implied_controls.confirms(self.words)
        if element.role in TOGGLES and (agrees or verb in ("choose", "check", "uncheck")):
            return toggle(target, verb != "uncheck", reason)
        if element.role == tree_pb2.ROLE_SWITCH and self.words.startswith("打开"):
            return toggle(target, True, reason)
        return tap(target, reason)

    def _switch(self, result: SearchResult) -> Decision | None:
        """A toggle that is named, or that stands beside what is named."""
        if self.clause.verb not in _SWITCHING:
            return None
        objects = [reference for reference in self.readings if not reference.command]
        ticks = bool(fullmatch("(?:un)?(?:tick|check) .*|.{0,2}勾.*", self.clause.text))
        toggles = self.step.search(
            lambda e: e.role in TOGGLES and not self._only_selects(e),
            lambda e: 0.05 * (ticks and e.role == tree_pb2.ROLE_CHECKBOX),
            self._is_named,
        ).find(objects)
        commanding = [r for r in self.readings if r.command]
        said = self.step.search(self._allowed, named=self._is_named).find(commanding)
        best_named = max((match.grade for match in result.best), default=0.0)
        # The link in "I accept the terms" is not what "Tick the terms" means.
        holds_link = ticks and any(
            m.element.role == tree_pb2.ROLE_LINK and not m.element.row for m in result.best
        )
        if toggles.best and (holds_link or toggles.best[0].grade >= best_named - 0.15):
            return self._act_on(toggles.one) if toggles.one else unsure(self.words, toggles)
        if said.one and said.one.element.interactive:
            return self._act_on(said.one)
        if beside := result.one and _toggle_beside(self.step, result.one.element):
            unfit = self._only_selects(beside.element)
            return not_found(self.words, result.best) if unfit else self._act_on(beside)
        if self.clause.verb == "uncheck" and result.best:
            # With no state to read, a tap might as well turn it on.
            closes = implied_controls.implied(self.step, self.words, None)
            return self._act_on(closes) if closes else not_found(self.words, result.best)
        # A page says which of its parts take a tap, and "Mark it as read" is not the Read tab.
        inert = result.one and result.one.element.role == _TEXT and self.step.screen.whole_page
        if inert or (result.best and fullmatch("(?:mark|flag) .*", self.clause.text)):
            return not_found(self.words, result.best)
        return None

    def _choose_option(self, result: SearchResult) -> Decision | None:
        """An option of a native select, which is no element of the screen."""
        shown = any(
            m.grade > 0.9 and m.element.interactive and m.element.role not in INPUTS
            for m in result.best
        ) and not any(
            r.kind == "dropdown" or pattern("<dropdown>").search(self.clause.text)
            for r in self.readings
        )
        for reference in () if shown or self.clause.verb == "visit" else self.readings:
            names_an_option = reference.name and not reference.command
            if names_an_option and (selects := self._offering(reference)).best:
                if not selects.one:
                    return unsure(self.words, selects)
                chosen = option(selects.one.element, reference.name)
                masked = self.step.masked
                quoted = (a for a in masks(self.clause.text) if same(masked.value(a), chosen))
                written = next(map(masked.template, quoted), escape(chosen))
                action = Action(select=Action.Select(option=written))
                return propose(action, selects.one, f'"{chosen}" is one of its options')
        return None

    def _offering(self, reference: Reference) -> SearchResult:
        def offers(element: Element) -> bool:
            return bool(option(element, reference.name))

        captions = [Reference(a.text) for a in reference.anchors if a.text]
        if (named := self.step.search(offers).find(captions)).best:
            return named
        wrong = self._naming.wrong_field
        return SearchResult(
            self.step.controls(lambda e: offers(e) and not wrong(e, reference.name))
        )

    def _already_there(self, result: SearchResult) -> Decision | None:
        """On the log-in page, "go to the log-in page" must not send its empty form."""
        screen, tapped = self.step.screen, [move.element.id for move in self.step.history[-1:]]
        arrives = fullmatch("(?:进入|跳转[到至]).+[页界]面?", self.clause.text)
        if arrives and any(match.element.id in tapped for match in result.best):
            return done("the tap before this led there")
        if self.clause.verb != "visit" or not screen.titles or screen.HasField("dialog"):
            return None
        controls = (match.element for match in result.best if match.element.interactive)
        if not all(sends_form(control, self.step.form_top) for control in controls):
            return None
        title = Element(label=screen.titles[0])
        plain = [r for r in self.readings if not (r.command or r.kind or r.anchors or r.ordinal)]
        # A page called Pots is not yet the red pot.
        least = 0.9 if pattern("<colour|size>").search(self.words) else 0.8
        if any(grade(reference, title, ()) > least for reference in plain):
            return done(f'the screen is already "{title.label}"')
        return None

    def _enter(self) -> Decision | None:
        """Only a search or a lone field is sent by Enter: a form that lost its button is broken."""
        field = self.after
        if field is None or self.clause.verb == "tap" or field.input_type == "multiline":
            return None
        asked = lexicon().concepts(without_masks(self.clause.text))
        fields = self.step.controls(
            lambda e: e.role == tree_pb2.ROLE_FIELD and e.form == field.form
        )
        if not ("search" in asked or (len(fields) == 1 and asked & _SENT_BY_ENTER)):
            return None
        target = next((match for match in fields if match.element.id == field.id), None)
        action = Action(press_key=Action.PressKey(key="enter"))
        return propose(action, target, "the field has no button, so Enter sends it")


def _heads_toggles(element: Element, result: SearchResult) -> bool:
    """Whether it is only the heading over other rows' switches, when the named row has none."""
    return element.role not in TOGGLES and any(
        match.elsewhere and match.element.role in TOGGLES and match.element.label == element.label
        for match in result.near
    )


def _acts(verb: str, name: str) -> bool:
    return verb.strip() == name or begins_with_action(name)


def _toggle_beside(step: StepContext, label: Element) -> Match | None:
    beside = step.controls(
        lambda e: e.role in TOGGLES and (layout.same_row(e, label) or layout.level(e, label))
    )
    return beside[0] if len(beside) == 1 else None
