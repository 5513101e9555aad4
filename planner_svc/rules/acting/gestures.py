"""The tasks that neither tap nor type: keys, scrolling, dragging, uploads, links and waiting."""

import re
from dataclasses import dataclass

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, done, propose, tap, unsure
from planner_svc.rules.acting.hidden_targets import scroll
from planner_svc.rules.acting.waiting import WaitTask
from planner_svc.rules.locating.search import Match, SearchResult
from planner_svc.rules.parsing.clauses import ParsedClause
from planner_svc.rules.parsing.patterns import first_of, fullmatch, pattern, trim
from planner_svc.rules.parsing.repeat_counts import repetitions
from planner_svc.rules.parsing.targets import bare, without_purpose
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.enums import DIRECTIONS
from trodden_core.datamodel.keys import keys_in
from trodden_core.lexicon import lexicon
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element

_KEYS = ("enter", "escape", "backspace", "space", "tab")
_KEYS_LIKE_LABELS = ("delete", "home", "up", "down", "left", "right")
_WAYS = {"上": "up", "下": "down", "左": "left", "右": "right"}
_WAY = r"(?:from (?:the )?[a-z]+ )?(?:to (?:the )?)?\b(up|down|left|right)(?:wards?)?\b"
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*://\S+|/\S*", re.IGNORECASE)
_ROTATING = (
    r"(?:rotate|turn|switch|旋转|切换|转|[把将]).*(?:landscape|portrait|横屏|竖屏)(?: mode|模式)?"
    r"|横屏|竖屏|rotate(?: the)? (?:device|screen|phone)|旋转屏幕"
)
_DURATION = r"<wait> ?(\d{1,6}(?:\.\d{1,3})?) ?(?:(ms|milliseconds?|毫秒)|s|secs?|seconds?|秒钟?)"
_DRAGGING = (
    r"<drag> (.+?) (?:onto|to|into|over|on) (.+)",
    r"[把将](.+?)<drag>[到至](.+?)[上里中]?",
    r"<drag>(.+?)[到至](.+?)[上里中]?",
)
_PRESSING = (
    r"(?:press|hit|use|send|按下?|敲|使用) ?(?:the )?"
    r"(?:(?:keyboard )?shortcut |keys |快捷键|组合键)? ?"
    r"((?:[!-~]+|§|回车)(?: ?[+＋-] ?[!-~]+|回车| (?:up|down|arrow))*(?: ?(?:keys?|键))?)"
    r"(?: shortcut| combination|快捷键|组合键)?(?: (?:in|on) (.+))?"
)
_SLIDER = r" ?(?:\bslider\b|的?(?:滑块|滑动条|滑杆))"
_SLIDING = (
    r"(?:<drag>|slide|move|adjust|turn|set) (.+?)(?: up| down| left| right)? to (§|\S+)",
    r"[把将](.+?)(?:<drag>|滑动?|移动?|拉|调[整节高低]?|设置?)[到至为] ?(§|\S+)",
    r"(?:<drag>|滑动|移动|调[整节])(.+?)[到至为] ?(§|\S+)",
)
_SCROLL_GOAL = (
    r"(?:to find|to see|until you see|until|to|直到|找到|到|至) ?"
    r"(.+?)(?: is)? ?(?:<appears|visible>)?"
)
_THE_END = r"(?:the )?(?:very )?(?:页面)?(?:(<top>)|<bottom>|end|底)(?: of .*)?"


@dataclass(frozen=True)
class GestureTask:
    step: StepContext
    words: str
    action: Action
    on: str = ""
    """The description of its target, if it has one."""
    onto: str = ""
    control: str = ""
    """The label of a control on the screen that does the same, and is then preferred."""
    to_the_end: bool = False

    @property
    def may_need_no_action(self) -> bool:
        return self.to_the_end

    def uses(self, value: str) -> bool:
        return bool(value) and value in (self.action.upload.file, self.action.open_link.url)

    def is_done_by(self, move: Move) -> bool:
        stand_in = "tap" if self.control else "scroll_to" if self.to_the_end else None
        return move.action.WhichOneof("kind") in (self.action.WhichOneof("kind"), stand_in)

    def decide(self) -> Decision:
        reason = f'the intent says "{self.words}"'
        if self.control:
            found = self.step.find(self.control, _interactive).one
            if found and found.grade > 0.8:
                return tap(found, f"the screen has its own {self.control} control")
        if self.to_the_end:
            return self._scroll_to_the_end(reason)
        if not (self.on or has_trait(self.action, Trait.NEEDS_TARGET)):
            return propose(self.action, None, reason)
        targets = [self._find(part) for part in (self.on, self.onto)[: 1 + bool(self.onto)]]
        for result in targets:
            if not result.one:
                return (None if result.best else scroll(self.step)) or unsure(self.words, result)
        decision = propose(self.action, targets[0].one, reason)
        if self.onto and (end := targets[1].one):
            decision.proposal.to_element = end.index
        return decision

    def _scroll_to_the_end(self, reason: str) -> Decision:
        screen, direction = self.step.screen, self.action.scroll.direction
        if screen.whole_page and screen.elements:
            pick = max if direction == action_pb2.DIRECTION_DOWN else min
            index, element = pick(enumerate(screen.elements), key=lambda pair: pair[1].y)
            return propose(Action(scroll_to=Action.ScrollTo()), Match(index, element, 1, 1), reason)
        scrolls = (move for move in self.step.history if move.action.scroll.direction == direction)
        if any(move.effect.change == action_pb2.CHANGE_NONE for move in scrolls):
            return done("the end is reached")
        return propose(self.action, None, reason, reveals=True)

    def _find(self, part: str) -> SearchResult:
        if self.action.HasField("set_slider"):
            everywhere = SearchResult(self.step.controls(_is_a_slider))
            return self.step.find(part, _is_a_slider) if part else everywhere
        if not self.action.HasField("upload"):
            return self.step.find(part)
        takers = self.step.controls(_takes_a_file)
        if len(takers) == 1:
            return SearchResult(takers)
        parts = (part, "upload", "choose file")
        found = (self.step.find(each, _takes_a_file if takers else _interactive) for each in parts)
        return next((result for result in found if result.best), SearchResult())


def _takes_a_file(element: Element) -> bool:
    return element.input_type == "file"


def _is_a_slider(element: Element) -> bool:
    return element.role == tree_pb2.ROLE_SLIDER


def _interactive(element: Element) -> bool:
    return element.interactive


def gestures(
    step: StepContext, clause: ParsedClause, datum: str
) -> list[GestureTask | WaitTask] | None:
    """The clause's gestures, or None if it is not of this sort. `datum` is the step's one value."""
    text, words = without_purpose(clause.text), step.masked.value(clause.text)
    if fullmatch("<start_app>", text):
        return []
    if fullmatch("<go_back>", text):
        # On the web a Back link may lead anywhere; on a phone it is the surer way.
        own = "back" if step.screen.platform != tree_pb2.PLATFORM_WEB else ""
        return [GestureTask(step, words, Action(back=Action.Back()), control=own)]
    if fullmatch("<refresh>", text):
        own = "refresh" if len(lexicon().terms(text)) == 1 else ""
        return [GestureTask(step, words, Action(refresh=Action.Refresh()), control=own)]
    if action := _plain_action(text) or _open_link(step, clause, datum):
        return [GestureTask(step, words, action)]
    if clause.verb == "wait":
        return [WaitTask(step, words, clause.rest)]
    if single := _slider(step, words, text) or _chord(step, clause, text):
        return [single]
    if dragged := first_of(text, *_DRAGGING):
        return [GestureTask(step, words, Action(drag=Action.Drag()), dragged[1], dragged[2])]
    if single := _key(step, words, text) or _upload(step, clause, datum):
        return [single]
    return _movement(step, words, clause)


def _plain_action(text: str) -> Action | None:
    if fullmatch("<system_back>", text):
        return Action(back=Action.Back())
    if fullmatch("<screenshot>(?: of .*)?", text):
        return Action(screenshot=Action.Screenshot())
    if fullmatch("<hide_keyboard>", text):
        return Action(hide_keyboard=Action.HideKeyboard())
    if fullmatch("<tap_outside>(?: (?:of )?(?:it|(?:the )?(?:<dialog>|menu|drawer)))?", text):
        return Action(tap_outside=Action.TapOutside())
    if fullmatch(_ROTATING, text):
        return Action(rotate=Action.Rotate(landscape=not pattern("portrait|竖屏").search(text)))
    if time := fullmatch(_DURATION, text):
        milliseconds = float(time[1]) * (1 if time[2] else 1000)
        return Action(wait=Action.Wait(duration_ms=round(milliseconds)))
    return None


def _open_link(step: StepContext, clause: ParsedClause, datum: str) -> Action | None:
    if clause.verb != "visit":
        return None
    address = pattern(r"^(?:(?:deep ?)?link|url|address|链接|网址|地址) ?").sub(
        "", bare(clause.rest)
    )
    template = step.masked.template(address) if address else datum
    if _ADDRESS.fullmatch(step.masked.fill(template)):
        return Action(open_link=Action.OpenLink(url=template))
    return None


def _key(step: StepContext, words: str, text: str) -> GestureTask | None:
    said = fullmatch(r"(?:<tap>|敲)? ?(?:the )?(.+?) ?(key|键)?(?: (?:in|on) (.+))?", text)
    if not said:
        return None
    where = "" if fullmatch(".*keyboard", said[3] or "") else said[3] or ""
    name = step.masked.value(said[1]).lower().removesuffix(" arrow")
    keys = (*_KEYS, *_KEYS_LIKE_LABELS) if said[2] else _KEYS
    key = next((key for key in keys if fullmatch(f"<key_{key}>", name)), None)
    if not key or not (said[2] or name == "回车" or fullmatch(r"(?:press|hit|按|敲).*", text)):
        return None
    return GestureTask(step, words, Action(press_key=Action.PressKey(key=key)), where)


def _chord(step: StepContext, clause: ParsedClause, text: str) -> GestureTask | None:
    """A chord, or a key whose name is no word: "Press Ctrl+S", "Press F2 in the Name field"."""
    said = fullmatch(_PRESSING, text)
    keys = keys_in(step.masked.value(said[1])) if said else []
    if not said or len(keys) != 1 or step.find(said[1], _interactive).best:
        return None
    action = Action(press_key=Action.PressKey(key=keys[0]))
    return GestureTask(step, step.masked.value(clause.text), action, said[2] or clause.context)


def _slider(step: StepContext, words: str, text: str) -> GestureTask | None:
    said = first_of(text, *_SLIDING)
    if not (said and any(map(_is_a_slider, step.seen.elements))):
        return None
    name, value = trim(pattern(_SLIDER).sub("", said[1])), step.masked.template(said[2])
    if name == said[1] and not step.find(name, _is_a_slider).best:
        return None
    action = Action(set_slider=Action.SetSlider(value=value))
    return GestureTask(step, words, action, "" if fullmatch("(?:the)?", name) else name)


def _upload(step: StepContext, clause: ParsedClause, datum: str) -> GestureTask | None:
    named = pattern(r"§|(?<![\w./~-])[\w./~-]+\.[a-z0-9]{2,5}\b").search(clause.rest)
    if clause.verb != "upload" or not (named or datum):
        return None
    file, rest = datum, clause.rest
    if named and not datum:
        file, rest = step.masked.template(named[0]), rest[named.end() :]
    where = clause.context or pattern(r"^(?:<within> |到|至|作为)").sub("", trim(rest))
    action = Action(upload=Action.Upload(file=file))
    return GestureTask(step, step.masked.value(clause.text), action, where)


def _movement(
    step: StepContext, words: str, clause: ParsedClause
) -> list[GestureTask | WaitTask] | None:
    chinese = fullmatch(r"[把将]?(.*?)[向往]?([上下左右])(?:(<scroll>)|<swipe>)(.*)", clause.text)
    if chinese and not clause.verb:
        scrolls, way, rest = bool(chinese[3]), _WAYS[chinese[2]], chinese[1] + chinese[4]
    elif clause.verb in ("scroll", "swipe"):
        said = pattern(_WAY).search(clause.rest)
        scrolls, way = clause.verb == "scroll", said[1].lower() if said else ""
        rest = pattern(_WAY).sub("", clause.rest, 1)
    else:
        return None
    rest, times = repetitions(trim(rest))
    rest = trim(pattern(r"^(?:(?:on|in|over) )?(?:(?:the )?<page>)?").sub("", rest))
    direction = DIRECTIONS.values[way or "down"]
    goal = fullmatch(_SCROLL_GOAL, rest)
    if end := goal and fullmatch(_THE_END, goal[1]):
        towards = Action.Scroll(direction=DIRECTIONS.values["up" if end[1] else "down"])
        return [GestureTask(step, words, Action(scroll=towards), to_the_end=True)]
    if goal and (scrolls or way not in ("left", "right")):
        until = Action.ScrollTo(direction=direction)
        return [GestureTask(step, words, Action(scroll_to=until), goal[1])]
    if not (scrolls or way):
        return None
    move = Action()
    (move.scroll if scrolls else move.swipe).direction = direction
    target = without_purpose(" " + rest).strip() or clause.context
    return [GestureTask(step, words, move, target)] * times
