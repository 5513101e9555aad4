"""Sums up what each action changed and which of the app's own requests are still pending."""

from device_agent.web.site import Site
from device_agent.web.tab import Json
from trodden_core.v1.device_pb2 import Activity, Trace

_LONGEST_DUE_MS = 2**31


class Activities:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._documents: dict[float, Trace] = {}
        """What each has reported since the last snapshot."""
        self.lists = Trace()
        """The lines of the page's lists, if they have been read since the last snapshot."""

    def receive_state(self, state: Json, action: int) -> None:
        """An activity that is reported again replaces itself, and any other has nothing pending."""
        earlier = self._documents.get(state["document"], Trace()).activities
        trace = Trace(background=state["background"], partial_list=state["partial_list"])
        trace.activities.extend(self._activity(each, action) for each in state["activities"])
        again = {each.action for each in trace.activities}
        trace.activities.extend(each for each in earlier if each.action not in again)
        self._documents[state["document"]] = trace

    def take(self) -> Trace:
        trace, self.lists = self.lists, Trace()
        for each in self._documents.values():
            trace.MergeFrom(each)
        self._documents = {}
        return trace

    def _activity(self, facts: Json, action: int) -> Activity:
        answered, unanswered = (
            [request for request in facts[key] if is_app_request(self._site, request)]
            for key in ("answered", "open")
        )
        return Activity(
            action=action if facts["action"] is None else facts["action"],
            changed=facts["changed"],
            worked=facts["worked"] or bool(answered),
            wrote=any(writes(request["method"]) for request in answered),
            open_writes=self._names([each for each in unanswered if writes(each["method"])]),
            reading=any(not writes(request["method"]) for request in unanswered),
            debouncing=facts["debouncing"],
            due_ms=min(facts["due_ms"], _LONGEST_DUE_MS),
            polling=facts["polling"],
            withdrawn=facts["withdrawn"],
            recovered=self._names(facts["recovered"]),
            invalid=facts["invalid"],
        )

    def _names(self, requests: list[Json]) -> list[str]:
        return [request_name(self._site, each["method"], each["url"]) for each in requests]


def writes(method: str) -> bool:
    return method not in ("GET", "HEAD", "OPTIONS")


def request_name(site: Site, method: str, url: str) -> str:
    """Without the query, which may hold what was typed."""
    return f"{method} {site.shorten(url).partition('?')[0]}"


def is_app_request(site: Site, request: Json) -> bool:
    """Whether a request goes to the app's own API, on whatever host, and not to a third party.

    Analytics are posted and forgotten, or are sent by the third party's own script.
    """
    if not site.foreign_host(request["url"]):
        return True
    if request["beacon"] or not writes(request["method"]):
        return False
    if request["method"] != "POST" or request["authorised"]:
        return True
    matters = request["heeded"] or request["typed"] or request["relied"]
    return matters and not site.foreign_host(request["caller"])
