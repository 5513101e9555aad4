"""Clauses that are neither a tap nor typing: keys, scrolling, dragging, addresses, waiting."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from planner_svc.rules.clauses import Clause
from planner_svc.rules.finding import Finding
from planner_svc.rules.references import Reference, bare, readings, without_purpose
from planner_svc.rules.seeking import scroll
from planner_svc.rules.turn import Decision, Turn, abstain, done, propose, tap, unsure
from planner_svc.rules.wording import pattern, trim, whole
from trodden_core.describe import describe_action
from trodden_core.enums import DIRECTIONS
from trodden_core.lexicon import lexicon
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element

_KEYS = {
    **dict.fromkeys(("enter", "return", "回车"), "enter"),
    **dict.fromkeys(("escape", "esc"), "escape"),
    **dict.fromkeys(("backspace", "退格"), "backspace"),
    **dict.fromkeys(("space", "spacebar", "空格"), "space"),
    "tab": "tab",
}
_KEYS_THAT_ARE_ALSO_LABELS = {
    name: name for name in ("delete", "home", "up", "down", "left", "right")
}
_KEYS_THAT_ARE_ALSO_LABELS |= {"删除": "delete", "主页": "home"}
_WAYS = {"上": "up", "下": "down", "左": "left", "右": "right", "top": "up", "bottom": "down"}
_WAY = r"\b(up|down|left|right)(?:wards?)?\b"
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*://\S+|/\S*", re.IGNORECASE)
_MAX_TIMES = 20


@dataclass(frozen=True)
class Gesture:
    turn: Turn
    words: str
    action: Action
    on: str = ""
    """The description of its target, if it has one."""
    onto: str = ""
    control: str = ""
    """The label of a control on the screen that does the same, and is then preferred."""
    to_the_end: bool = False

    def is_done_by(self, move: Move) -> bool:
        if self.to_the_end and move.effect.change != action_pb2.CHANGE_NONE:
            return False
        kind = move.action.WhichOneof("kind")
        return kind == self.action.WhichOneof("kind") or (kind == "tap" and bool(self.control))

    def decide(self) -> Decision:
        reason = f"the intent says to {describe_action(self.action)}"
        if self.control:
            search = self.turn.search(lambda element: element.interactive)
            found = search.find([Reference(self.control)]).one
            if found and found.grade > 0.8:
                return tap(found, f"the screen has its own {self.control} control")
        if self.to_the_end:
            return self._scroll_to_the_end(reason)
        if not (self.on or self.action.HasField("upload")):
            return propose(self.action, None, reason)
        targets = [self._find(part) for part in (self.on, self.onto)[: 1 + bool(self.onto)]]
        for finding in targets:
            if not finding.one:
                return (None if finding.best else scroll(self.turn)) or unsure(self.words, finding)
        decision = propose(self.action, targets[0].one, reason)
        if self.onto and (end := targets[1].one):
            decision.proposal.to_element = end.index
        return decision

    def _scroll_to_the_end(self, reason: str) -> Decision:
        scrolls = [move for move in self.turn.history if move.action.HasField("scroll")]
        if scrolls and scrolls[-1].effect.change == action_pb2.CHANGE_NONE:
            return done("the end is reached")
        if self.turn.screen.whole_page and self.turn.screen.elements:
            down = self.action.scroll.direction == action_pb2.DIRECTION_DOWN
            search = self.turn.search(bias=lambda e: e.y if down else -e.y)
            everything = search.screen.elements
            index = max(range(len(everything)), key=lambda at: search.bias(everything[at]))
            decision = propose(Action(scroll_to=Action.ScrollTo()), None, reason)
            decision.proposal.element = index
            return decision
        return propose(self.action, None, reason, reveals=True)

    def _find(self, part: str) -> Finding:
        described = readings(self.turn.wording, part) if part else []
        if not self.action.HasField("upload"):
            plain: Callable[[Element], float] = lambda e: 0.15 * (not e.interactive)  # noqa: E731
            return self.turn.search(bias=plain).find(described)
        takers = self.turn.controls(lambda element: element.input_type == "file")
        if len(takers) == 1:
            return Finding(takers)
        search = self.turn.search(
            lambda e: e.input_type == "file" or (e.interactive and not takers)
        )
        return search.find(described or [Reference("upload"), Reference("choose file")])


@dataclass(frozen=True)
class Sighting:
    """Waits for something to show."""

    turn: Turn
    words: str
    awaited: str

    def is_done_by(self, move: Move) -> bool:
        return False

    def decide(self) -> Decision:
        screen = self.turn.screen
        if not self.awaited:
            return (
                abstain("the screen is still loading") if screen.loading else done("it has loaded")
            )
        finding = self.turn.search().find(readings(self.turn.wording, self.awaited))
        return done("it is on the screen") if finding.best else unsure(self.words, finding)


def gestures(turn: Turn, clause: Clause, datum: str) -> list[Gesture | Sighting] | None:
    """The clause's gestures, or None if it is not of this sort. `datum` is the step's one value."""
    text, words = without_purpose(clause.text), turn.wording.value(clause.text)
    if whole("<start_app>", text):
        return []
    if whole("<go_back>", text):
        native = turn.screen.platform != tree_pb2.PLATFORM_WEB
        return [Gesture(turn, words, Action(back=Action.Back()), control="back" * native)]
    if whole("<refresh>", text):
        own = "refresh" * (len(lexicon().terms(text)) == 1)
        return [Gesture(turn, words, Action(refresh=Action.Refresh()), control=own)]
    if action := _plain_action(turn, clause, text, datum):
        return [Gesture(turn, words, action)]
    if key := whole(r"(?:<tap>|敲)? ?(?:the )?(.+?) ?(key|键)?(?: (?:in|on) (.+))?", text):
        name = turn.wording.value(key[1]).lower().removesuffix(" arrow")
        pressed = _KEYS.get(name) or (_KEYS_THAT_ARE_ALSO_LABELS.get(name) if key[2] else "")
        if pressed and (key[2] or name == "回车" or whole(r"(?:press|hit|按|敲).*", text)):
            action = Action(press_key=Action.PressKey(key=pressed))
            return [
                Gesture(
                    turn, words, action, "" if whole(".*keyboard", key[3] or "") else key[3] or ""
                )
            ]
    if clause.verb == "wait":
        awaited = pattern(
            r"^(?:until|till) |(?: to)? (?:appears?|loads?|shows?(?: up)?|is (?:visible|shown|displayed))$|出现$|显示$|加载(?:完成|完毕)?$"
        ).sub("", clause.rest)
        return [
            Sighting(
                turn, words, "" if whole("(?:the )?(?:page|screen)|页面|", awaited) else awaited
            )
        ]
    if dragged := whole(r"<drag> (.+?) (?:onto|to|into|over|on) (.+)", text) or whole(
        r"(?:[把将]|<drag>)(.+?)(?:<drag>)?[到至](.+?)[上里中]?",
        text * bool(pattern("<drag>").search(text)),
    ):
        return [Gesture(turn, words, Action(drag=Action.Drag()), dragged[1], dragged[2])]
    if clause.verb == "upload" and (upload := _upload(turn, clause, datum)):
        return [upload]
    return _movement(turn, clause, text)


def _plain_action(turn: Turn, clause: Clause, text: str, datum: str) -> Action | None:
    if whole("<system_back>", text):
        return Action(back=Action.Back())
    if whole("<screenshot>(?: of .*)?", text):
        return Action(screenshot=Action.Screenshot())
    if whole("<hide_keyboard>", text):
        return Action(hide_keyboard=Action.HideKeyboard())
    if whole(
        r"(?:rotate|turn|switch|旋转|切换|转|[把将]).*(?:landscape|portrait|横屏|竖屏)(?: mode|模式)?|横屏|竖屏|rotate(?: the)? (?:device|screen|phone)|旋转屏幕",
        text,
    ):
        return Action(rotate=Action.Rotate(landscape=not pattern("portrait|竖屏").search(text)))
    if time := whole(
        r"<wait> ?(\d{1,6}(?:\.\d{1,3})?) ?(ms|milliseconds?|毫秒|s|secs?|seconds?|秒钟?)", text
    ):
        scale = 1 if time[2].lower().startswith(("m", "毫")) else 1000
        return Action(wait=Action.Wait(duration_ms=round(float(time[1]) * scale)))
    if clause.verb == "visit":
        address = pattern(r"^(?:(?:deep ?)?link|url|address|链接|网址|地址) ?").sub(
            "", bare(clause.rest)
        )
        template = turn.wording.template(address) if address else datum
        if _ADDRESS.fullmatch(turn.wording.fill(template)):
            return Action(open_link=Action.OpenLink(url=template))
    return None


def _upload(turn: Turn, clause: Clause, datum: str) -> Gesture | None:
    named = pattern(r"§|[\w./~-]+\.[a-z0-9]{2,5}\b").search(clause.rest)
    if not (named or datum):
        return None
    file = datum or turn.wording.template(named[0] if named else "")
    rest = clause.rest[named.end() :] if named and not datum else clause.rest
    where = clause.context or pattern(r"^(?:to|as|into|in|for|到|至|作为) ?").sub("", trim(rest))
    return Gesture(
        turn, turn.wording.value(clause.text), Action(upload=Action.Upload(file=file)), where
    )


def _movement(turn: Turn, clause: Clause, text: str) -> list[Gesture | Sighting] | None:
    chinese = whole(
        r"[把将]?(?P<on>.*?)[向往]?(?P<way>[上下左右])(?P<verb><scroll|swipe>)(?:页面|屏幕|列表)?(?P<rest>.*)",
        text,
    )
    if chinese and not clause.verb:
        verb = "scroll" if whole("<scroll>", chinese["verb"]) else "swipe"
        way, rest = _WAYS[chinese["way"]], chinese["on"] + chinese["rest"]
    elif clause.verb in ("scroll", "swipe"):
        said = pattern(_WAY).search(clause.rest)
        verb, way = clause.verb, said[1].lower() if said else ""
        rest = pattern(rf"(?:to the )?{_WAY}").sub("", clause.rest, 1)
    else:
        return None
    words, times = turn.wording.value(clause.text), 1
    if repeated := pattern(
        r"(twice|两次)|(\d{1,2}) ?(?:times|次)|once|a bit|a little|一下|一次"
    ).search(rest):
        times = 2 if repeated[1] else min(int(repeated[2] or 1), _MAX_TIMES)
        rest = rest.replace(repeated[0], "")
    rest = trim(
        pattern(r"^ ?(?:on |in |over )?(?:the )?(?:page|screen|list)\b|^(?:页面|屏幕|列表)").sub(
            "", rest
        )
    )
    direction = DIRECTIONS.values[way or "down"]
    if goal := whole(
        r"(?:to find|to see|until you see|until|to|直到|找到|到|至) ?(.+?)(?: is visible| appears|出现|可见)?",
        rest,
    ):
        if end := whole(
            r"(?:the )?(?:very )?(?:(top|(?:页面)?(?:顶部?|最上面))|bottom|end|(?:页面)?(?:底部?|最下面))(?: of .*)?",
            goal[1],
        ):
            towards = DIRECTIONS.values["up" if end[1] else "down"]
            return [
                Gesture(
                    turn, words, Action(scroll=Action.Scroll(direction=towards)), to_the_end=True
                )
            ]
        return [
            Gesture(turn, words, Action(scroll_to=Action.ScrollTo(direction=direction)), goal[1])
        ]
    if verb == "swipe" and not way:
        return None
    on = pattern(r"^(?:on|in|over) ").sub("", rest) or clause.context
    if verb == "swipe":
        return [Gesture(turn, words, Action(swipe=Action.Swipe(direction=direction)), on)] * times
    return [Gesture(turn, words, Action(scroll=Action.Scroll(direction=direction)), on)] * times
