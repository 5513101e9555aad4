"""A browser that may reach one server on loopback, and another that it must leave alone."""

import select
import socket
from contextlib import suppress

import pytest
import pytest_asyncio

from device_agent.driver import Refused, Unreachable
from device_agent.web.backend import WebBackend
from tests.support.web import HEAD, Pages, Visit
from trodden_core.allowed_hosts import REFUSED, AllowedHosts
from trodden_core.rpc.security import SettingError

in_one_loop = pytest.mark.asyncio(loop_scope="module")

REQUESTS = """<iframe src="//{there}/frame"></iframe><img src="//{there}/picture">
<script src="//{there}/script"></script><link rel=preconnect href="//{there}">
<button onclick="window.open('//{there}/pop-up')">Pop up</button>
<a href="{by_another_name}/page">Away</a>
<script>
const over = (source, ...events) =>
  new Promise((done) => events.forEach((event) => source.addEventListener(event, done)));
const code = `fetch('http://{there}/worker').finally(() => postMessage(1))`;
const call = new RTCPeerConnection({{iceServers: [{{urls: 'stun:{there}'}}]}});
call.createDataChannel('chat');
call.setLocalDescription();
navigator.sendBeacon('//{there}/beacon');
Promise.allSettled([
  fetch('//{there}/fetch'), fetch('/away'), fetch('{by_another_name}/alias'),
  over(new WebSocket('ws://{there}/socket'), 'close'),
  over(new Worker(URL.createObjectURL(new Blob([code]))), 'message'),
  over(call, 'icecandidate'), fetch('/allowed'),
]).then(() => document.body.append('All tried'));
</script>"""


@pytest.fixture(scope="module")
def outside():
    """A TCP and a UDP socket on one port. Whatever comes to them waits there."""
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(tcp.getsockname())
        yield f"127.0.0.1:{tcp.getsockname()[1]}", lambda: select.select([tcp, udp], [], [], 0)[0]


@pytest.fixture(scope="module")
def inside(outside):
    def redirect(handler):
        with suppress(OSError):
            handler.send_response(302)
            handler.send_header("Location", f"http://{outside[0]}/redirected")
            handler.end_headers()

    pages = Pages()
    pages.bodies["/away"] = redirect
    yield pages
    pages.shutdown()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def fenced(inside):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRODDEN_ALLOWED_HOSTS", inside.url.removeprefix("http://"))
        backend = WebBackend()
    yield backend
    await backend.close()


@in_one_loop
async def test_no_kind_of_request_leaves_the_allowed_hosts(fenced, inside, outside):
    there, reached = outside
    inside.bodies["/"] = HEAD + REQUESTS.format(there=there, by_another_name=inside.other_site)
    visit = await Visit.start(fenced, inside.url)
    await visit.until(lambda: "All tried" in "".join(visit.lines))
    with pytest.raises(Refused, match=f"{there} is not among"):
        await visit.do(open_link={"url": f"http://{there}/link"})
    await visit.tap("Pop up")
    await visit.until(lambda: REFUSED in visit.lines)
    await visit.do(back={})
    (incident,) = (await visit.tap("Away")).incidents
    assert incident.page and "TRODDEN_ALLOWED_HOSTS" in incident.detail
    assert any(line.startswith(f"refused: {there}") for line in await visit.driver.close())
    assert "GET /allowed" in inside.requests
    assert not {"GET /alias", "GET /page"} & set(inside.requests)
    assert not reached()


@in_one_loop
async def test_an_app_on_another_host_is_not_opened(fenced, inside, outside):
    there, reached = outside
    with pytest.raises(Unreachable, match=f"{there} is not among"):
        await Visit.start(fenced, f"http://{there}/")
    with pytest.raises(Unreachable, match="redirects to a host that is not among"):
        await Visit.start(fenced, f"{inside.url}/away")
    assert not reached()


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://Shop.Example.com/", True),
        ("http://shop.example.com:8000/", True),
        ("https://a.b.cdn.example/", True),
        ("https://cdn.example/", False),
        ("https://notcdn.example/", False),
        ("https://shop.example.com.other.example/", False),
        ("https://shop.example.com@other.example/", False),
        ("https://pay.example/", True),
        ("http://pay.example/", False),
        ("http://xn--czrs0t.example/", True),
        ("http://[::1]:8000/", True),
        ("about:blank", True),
    ],
)
def test_a_host_is_allowed_by_name_wildcard_and_port(url, allowed):
    allowed_hosts = AllowedHosts.parse(
        "shop.example.com, *.CDN.example,pay.example:443\n商店.example,[::1]:8000,"
    )
    assert (not allowed_hosts.refusal(url)) is allowed


@pytest.mark.parametrize("text", ["*", "https://a.example", "a.example;<local>", "a:0", "a*b", ","])
def test_a_malformed_list_is_refused_rather_than_ignored(text):
    with pytest.raises(SettingError, match="TRODDEN_ALLOWED_HOSTS lists hosts as"):
        AllowedHosts.parse(text)
