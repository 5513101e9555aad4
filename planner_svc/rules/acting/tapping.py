"""The task that taps, selects or toggles one control."""

from dataclasses import dataclass, replace
from functools import cached_property

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import (
    Decision,
    abstain,
    done,
    guessed,
    propose,
    tap,
    toggle,
    unsure,
)
from planner_svc.rules.acting.entering import only_picker
from planner_svc.rules.acting.hidden_targets import is_closed, open_named, scroll, seek
from planner_svc.rules.acting.hovering import opens_by_hover
from planner_svc.rules.locating import layout
from planner_svc.rules.locating.scoring import LITERAL
from planner_svc.rules.locating.search import Match, SearchResult
from planner_svc.rules.parsing.clauses import ParsedClause, begins_with_action
from planner_svc.rules.parsing.masked_text import masks, without_masks
from planner_svc.rules.parsing.patterns import fullmatch, pattern
from planner_svc.rules.parsing.repeat_counts import repetitions, unread_count
from planner_svc.rules.parsing.targets import without_purpose
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import BUTTONS, FORM_CONTROLS, INPUTS, TOGGLES, WHEEL
from trodden_core.identity import Clause, Naming
from trodden_core.identity.commentary import rewordings
from trodden_core.identity.controls import destination, is_entry, is_menu_button, meaning
from trodden_core.identity.implied import YES, implied, popconfirm_buttons
from trodden_core.identity.kinds import sends_form
from trodden_core.identity.rows import row_of
from trodden_core.identity.words import GESTURES
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.meanings import unnumbered
from trodden_core.text import normalize, same
from trodden_core.text.templates import escape
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element, Screen

_SWITCHING = ("check", "uncheck", "flip")
_SORTING = frozenset({"sort"})
_SENT_BY_ENTER = frozenset({"add", "send", "submit"})


@dataclass(frozen=True)
class TapTask:
    step: StepContext
    clause: ParsedClause
    after: Element | None = None
    """The field that was just filled, whose form this tap submits."""
    if_opened: bool = False
    """It sends only a form that the step itself has opened."""
    rewording: Clause | None = None
    """The clause without its commentary."""

    @cached_property
    def words(self) -> str:
        return self.step.masked.value(without_purpose(self.clause.text))

    @cached_property
    def naming(self) -> Naming:
        return self.step.naming(self.rewording or self.clause.whole)

    @property
    def may_need_no_action(self) -> bool:
        return self.clause.verb == "visit" or self.if_opened

    @property
    def sends(self) -> bool:
        """Whether it asks to send a form, as "save" and "log in" do."""
        clause = self.clause
        asks = self.if_opened or lexicon().has_trait(without_masks(clause.text), "submits")
        return asks and clause.verb not in ("visit", "type", "set") and "改" not in clause.text[2:]

    @cached_property
    def confirms(self) -> bool:
        verb = self.naming.clause.verb
        return verb is not None and bool(verb.concepts & YES)

    def is_done_by(self, move: Move) -> bool:
        kind = move.action.WhichOneof("kind")
        if kind == "hover" and self.clause.on_the_way:
            return move.effect.change != action_pb2.CHANGE_NONE
        if kind != "tap":
            submits = kind == "press_key" and self.after is not None
            return submits or kind in (*GESTURES, "toggle", "select")
        if not (self.step.request.replay_failure or self.clause.verb == "visit"):
            return True
        # A replayed tap may have been on the way to the target, such as on a menu.
        clause = self.naming.clause
        alone = self.step.naming(self.clause.whole, Screen(elements=[move.element]))
        found = self.step.search(alone)
        return bool(clause.ordinals or found.best or found.near or not alone.unknown(move.element))

    def decide(self) -> Decision:
        step, naming = self.step, self.naming
        if self.if_opened and not any(move.reveals for move in step.history):
            return done("the step has opened no form to send")
        if decision := self._in_a_picker() or self._on_this_screen():
            return decision
        for clause in rewordings(naming.found):
            if decision := self._reworded(clause)._on_this_screen():
                if decision.HasField("proposal"):
                    decision.proposal.guess = True
                return decision
        if self._result.best:
            return unsure(self.words, self._result)
        return self._enter() or seek(step, naming) or self._gives_up(self._result)

    def _in_a_picker(self) -> Decision | None:
        """For "Choose Norway": a wheel shows few of its values, and a calendar one month."""
        template = self.step.masked.template(self.clause.rest)
        picker = only_picker(self.step, template) if self.clause.verb == "choose" else None
        if picker is None or not template:
            return None
        if picker.element.input_type == WHEEL and (self._named.best or self._named.near):
            return None
        action = Action(select=Action.Select(option=template))
        return propose(action, picker, "it is the only picker that could offer this")

    def _reworded(self, clause: Clause) -> "TapTask":
        lists = clause.verb.lists if clause.verb else frozenset()
        verb = next((v for v in ("uncheck", "check", "visit") if v in lists), self.clause.verb)
        verb = verb or "tap" * ("tap" in lists)
        return replace(self, clause=replace(self.clause, verb=verb), rewording=clause)

    @cached_property
    def _named(self) -> SearchResult:
        return self.step.search(self.naming, self._allowed, bias=self._bias)

    @cached_property
    def _result(self) -> SearchResult:
        switches = self.clause.verb in _SWITCHING and self._named.best
        return self._toggles(self._named) if switches else self._named

    def _on_this_screen(self) -> Decision | None:
        step, naming, result = self.step, self.naming, self._named
        if special := self._option(result) or self._already_there(result):
            return special
        is_literal = any(m.grade >= LITERAL and not m.reading.words for m in result.best)
        if not (is_literal or self.after) and (menu := open_named(step, naming, result)):
            return menu
        result = self._result
        if result.one and self._may_be_a_namesake(result.one) and (looking := scroll(step)):
            return looking
        if result.one:
            by_enter = self._is_decoration(result.one.element) and self._enter()
            return by_enter or self._act_on(result.one)
        meant = implied(naming.found)
        if len(meant) == 1 and (
            found := step.controls(lambda e: e == meant[0] and not self._is_outside_its_dialog(e))
        ):
            return self._act_on(guessed(found[0]))
        return None

    def _gives_up(self, result: SearchResult) -> Decision:
        """A name that is nowhere is missing. Anything else takes judgement, or more screens."""
        clause, found = self.naming.clause, self.naming.found
        named = {at for span in (*found.labels, *found.named_rows) for at in span}
        missing = any(
            clause.is_name(w) and w.span.start not in named for w in found.unstruck(frozenset())
        )
        has_the_verb = any(match.grade >= LITERAL for match in result.near)
        decision = unsure(self.words, result)
        decision.abstain.needs_judgement = not (missing and (self.clause.verb or has_the_verb))
        return decision

    def _may_be_a_namesake(self, match: Match) -> bool:
        """Whether it may only share its name with a control that is out of view."""
        screen = self.step.screen
        if not match.element.interactive and match.element.label in screen.titles[:1]:
            return True
        if not screen.keyboard or screen.HasField("dialog"):
            return False
        under = Screen(elements=[e for e in screen.covered_elements if e.interactive])
        naming = self.step.naming(self.clause.whole, under)
        return self.step.search(naming, self._allowed, bias=self._bias).score > match.score

    def _is_decoration(self, element: Element) -> bool:
        """A magnifier at the start of a search field shows what the field is, and sends nothing."""
        field = self.after
        if field is None or element.label or element.input_type == "submit":
            return False
        return (
            element.icon_hint == "search" and layout.level(element, field) and element.x < field.x
        )

    def _allowed(self, element: Element) -> bool:
        step, clause = self.step, self.naming.clause
        if step.has_opened(element) or self._only_selects(element):
            return False
        if self.after and self._leaves_the_form(element):
            # After typing, "tap Create" is the form's button, and not a link "Create page".
            in_part = lexicon().commits(element.label) and not clause.tokens_of(element.label)
            if in_part or not self.clause.verb:
                return False
        if self.after and (element.role in INPUTS or element.form not in (0, self.after.form)):
            return self.after.form == 0 and element.role not in INPUTS
        if not element.interactive:
            # A page says which of its parts take a tap, so there a caption is no stand-in field.
            is_no_field = step.screen.whole_page and clause.says("field", "search_field")
            return not (self.after or self.confirms or is_no_field) and self._asks_for(element)
        if self._is_outside_its_dialog(element):
            return False
        opposed = element.role not in TOGGLES and lexicon().opposed(self.words, meaning(element))
        return not (opposed and self.naming.opposes(element))

    def _asks_for(self, text: Element) -> bool:
        """Whether the clause asks for a tap, or says nothing but this text."""
        # Before another verb, 按 means "by", and asks for no press.
        if self.clause.verb and not self.clause.text.startswith("按"):
            return True
        left = self.naming.found.unstruck(self.naming.clause.tokens_of(text.label))
        return not left or bool(self.clause.verb and not any(word.is_verb for word in left))

    def _leaves_the_form(self, element: Element) -> bool:
        """A link sends nothing, and nor does the control that led to the form."""
        led_here = any(m.reveals and m.element.id == element.id for m in self.step.history)
        is_its_own = self.after is not None and element.form == self.after.form != 0
        in_dialog = self.step.screen.HasField("dialog")
        return bool(destination(element.link)) or (led_here and not (is_its_own or in_dialog))

    def _is_outside_its_dialog(self, element: Element) -> bool:
        """With no dialog up, "Tap OK in the dialog" is not the page's own OK."""
        screen, clause, head = self.step.screen, self.naming.clause, self.naming.found.head
        if not clause.says("dialog") or screen.HasField("dialog") or self.confirms:
            return False
        says_so = any("dialog" in w.lists and w.span.start not in head for w in clause.plain)
        commits = says_so and lexicon().commits(meaning(element))
        return commits and element not in popconfirm_buttons(screen)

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

    def _bias(self, element: Element) -> float:
        """What settles a tie between namesakes, such as a Log in link and a Log in button."""
        verb, sends = self.clause.verb, sends_form(element, self.step.form_top)
        if self.after:
            beside = element.form == self.after.form and element.y >= self.after.y - 0.03
            return 0.08 * sends + 0.08 * beside
        if self.clause.on_the_way:
            return 0.08 * is_closed(element)
        if element.id in self.step.in_open_menu and verb in ("tap", "choose"):
            return 0.1
        if self.naming.clause.means(_SORTING) and self.naming.found.is_header(element):
            return 0.1
        if verb == "expand":
            said = lexicon().concepts(f"{element.label} {element.icon_hint}")
            return 0.12 * bool(said & {"expand", "collapse"} or element.state.HasField("expanded"))
        if verb in _SWITCHING and element.role not in TOGGLES:
            return 0.1 * (element.interactive and begins_with_action(element.label))
        if verb in _SWITCHING:  # A row may have both a box and a switch.
            ticks = bool(fullmatch("(?:un)?(?:tick|check) .*|.{0,2}勾.*", self.clause.text))
            return (0.35 if element.role == tree_pb2.ROLE_RADIO else 0.4) + 0.2 * (
                bool(element.row) and ticks != (element.role == tree_pb2.ROLE_SWITCH)
            )
        if (
            element.role in TOGGLES
            and verb
            and element.row
            and not self.naming.clause.says("toggle")
        ):
            # A row's box borrows the row's name, and "Open Fern" is not about the box.
            row = self.step.rows.get(row_of(element), ())
            opens = any(e.role in BUTTONS and self.naming.clause.tokens_of(e.label) for e in row)
            selects = verb == "choose" and (
                self.step.acts_in_bulk
                or (len(row) < 3 and is_entry(element))
                or (self.step.screen.whole_page and not opens)
            )
            is_box = element.role == tree_pb2.ROLE_CHECKBOX
            return 0.25 if selects and is_box else -0.3 * (is_box or verb in GESTURES)
        if verb == "visit":
            return -0.08 * (element.input_type == "submit" or element.role in FORM_CONTROLS)
        if verb == "choose" and element.options:  # It offers choices, and is none.
            return -0.2
        if element.role in (tree_pb2.ROLE_FIELD, *TOGGLES):
            return -0.04
        if self._acts_on_the_page(element):
            return 0.06
        if lexicon().destructive(meaning(element)):
            return 0.04 * bool(pattern(r"\bthis\b|此").search(element.label))
        return 0.05 * (sends and element.form in self.step.begun_forms)

    def _acts_on_the_page(self, element: Element) -> bool:
        """For "delete this plant" on a plant's page: the link whose address says "delete" too."""
        if not element.link:
            return False
        known = lexicon()
        action = known.concepts(element.link.rstrip("/").rpartition("/")[2])
        has_an_object = (
            not (self.clause.verb or element.navigation) and len(self.naming.clause.words) > 1
        )
        return has_an_object and bool(action & known.concepts(element.label) & known.verbs)

    def _act_on(self, target: Match) -> Decision:
        element, verb, gesture = target.element, self.clause.verb, self.naming.clause.gesture
        reason = f'the {describe_element(element)} fits "{self.words}"'
        own = " ".join([element.label, *element.aliases, *element.row, element.section])
        if unread_count(repetitions(without_purpose(self.clause.text))[0], own):
            problem = f'"{self.words}" does not say how many times: write "3 times"'
            return abstain(problem, [target], ambiguous=True)
        if self.clause.on_the_way and opens_by_hover(self.step, element):
            gesture = "hover"
        if gesture != "tap":
            action = Action()
            getattr(action, gesture).SetInParent()
            return propose(action, target, reason)
        if (
            element.role in TOGGLES
            and verb in ("", "choose", "check", "uncheck")
            and not is_menu_button(element)
        ):
            return toggle(target, verb != "uncheck", reason)
        if element.role == tree_pb2.ROLE_SWITCH and self.words.startswith("打开"):
            return toggle(target, True, reason)
        return tap(target, reason)

    def _toggles(self, result: SearchResult) -> SearchResult:
        """A toggle, the one beside what is named, or a button that has the verb."""
        named, verb = result.best[0], self.naming.clause.verb
        element, says_the_verb = (
            named.element,
            verb and verb.span.start in named.reading.label.tokens,
        )
        if element.role in TOGGLES or (element.interactive and says_the_verb):
            return result
        beside = self.step.controls(
            lambda e: (
                e.role in TOGGLES and (layout.same_row(e, element) or layout.level(e, element))
            )
        )
        if result.one and len(beside) == 1 and not self._only_selects(beside[0].element):
            return SearchResult([replace(beside[0], guess=named.guess)])
        # With no state to read, a tap might as well turn it on. A page's text does nothing.
        inert = not element.interactive and self.step.screen.whole_page
        heads_others = any(m.element.role in TOGGLES and m.elsewhere for m in result.near)
        is_a_state = self.clause.verb == "uncheck" or (
            element.role == tree_pb2.ROLE_LINK and self.clause.text.startswith("tick")
        )
        return (
            SearchResult(near=result.best)
            if inert or beside or heads_others or is_a_state
            else result
        )

    def _option(self, result: SearchResult) -> Decision | None:
        """An option of a native select that the clause names alone, as "Select Large" does."""
        clause, masked = self.naming.clause, self.step.masked
        controls = (
            m for m in result.best if m.element.interactive and m.element.role not in INPUTS
        )
        if self.clause.verb not in ("choose", "tap") or any(m.grade >= LITERAL for m in controls):
            return None
        offered = [
            (select, name)
            for select in self.step.controls(lambda element: element.options)
            for text in select.element.options
            for name in dict.fromkeys((text, unnumbered(text)))
            if (own := clause.tokens_of(name)) and any(map(str.isalnum, name))
            if self._says_no_more(own, select.element)
            if not self.naming.wrong_field(select.element, name)
            if self._being_completed(name) <= {select.element.id}
        ]
        if not offered:
            return None
        select, name = max(offered, key=lambda pair: len(pair[1]))
        if len(rivals := [each for each, other in offered if same(other, name)]) > 1:
            return unsure(self.words, SearchResult(rivals))
        quoted = (a for a in masks(self.clause.text) if same(masked.value(a), name))
        action = Action(
            select=Action.Select(option=next(map(masked.template, quoted), escape(name)))
        )
        return propose(action, select, f'"{name}" is one of its options')

    def _says_no_more(self, option: frozenset[int], select: Element) -> bool:
        """A select with no label may be called anything after its option: "as the operator"."""
        found = self.naming.found
        left = found.unexplained(found.unstruck(option), select)
        in_head = any(w.span.start in found.head or found.clause.is_name(w) for w in left)
        return not left or not (select.label or in_head)

    def _being_completed(self, option: str) -> set[str]:
        """The field that holds a part of the option, whose own suggestion is meant."""
        step = self.step
        typed = {
            m.element.id: step.masked.fill(m.action.input_text.text) for m in step.history[-1:]
        }
        fields = (e for e in step.screen.elements if e.role == tree_pb2.ROLE_FIELD)
        typed = {e.id: e.value for e in fields if e.state.focused} | typed
        return {id for id, text in typed.items() if text and normalize(text) in normalize(option)}

    def _already_there(self, result: SearchResult) -> Decision | None:
        """On the log-in page, "go to the log-in page" must not send its empty form."""
        step, screen = self.step, self.step.screen
        tapped = [move.element.id for move in step.history[-1:]]
        arrives = fullmatch("(?:进入|跳转[到至]).+[页界]面?", self.clause.text)
        is_unnamed = tapped and not self.naming.found.unstruck(frozenset())
        is_unnamed = is_unnamed and not any(m.reading.label.as_written for m in result.best)
        if arrives and (is_unnamed or any(match.element.id in tapped for match in result.best)):
            return done("the tap before this led there")
        if self.clause.verb != "visit" or not screen.titles or screen.HasField("dialog"):
            return None
        controls = (m.element for m in result.best if m.element.interactive and m.grade >= LITERAL)
        if not all(sends_form(control, step.form_top) for control in controls):
            return None
        title = Screen(elements=[Element(label=screen.titles[0])])
        found = step.search(step.naming(self.clause.whole, title)).one
        # A page called Pots is not yet the red pot.
        is_a_part = pattern("<colour|size|tab|link|button>").search(self.clause.text)
        if found and found.grade >= LITERAL and not (found.reading.words or is_a_part):
            return done(f'the screen is already "{screen.titles[0]}"')
        return None

    def _enter(self) -> Decision | None:
        """Only a search or a lone field is sent by Enter: a form that lost its button is broken."""
        field, clause = self.after, self.naming.clause
        if field is None or self.clause.verb == "tap" or field.input_type == "multiline":
            return None
        fields = self.step.controls(
            lambda e: e.role == tree_pb2.ROLE_FIELD and e.form == field.form
        )
        searches = clause.means(frozenset({"search"}))
        if not (searches or (len(fields) == 1 and clause.means(_SENT_BY_ENTER))):
            return None
        target = next((match for match in fields if match.element.id == field.id), None)
        action = Action(press_key=Action.PressKey(key="enter"))
        return propose(action, target, "the field has no button, so Enter sends it")
