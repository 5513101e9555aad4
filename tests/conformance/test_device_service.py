"""What every device agent must do on every platform, checked through gRPC alone.

Most of it needs only an app whose first screen has one plain text field.
"""

import io
import os
import time
import uuid
from contextlib import suppress

import grpc
import pytest
from PIL import Image

from trodden_core.v1 import device_pb2 as pb
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import DIRECTION_DOWN, DIRECTION_UP, Action

ACTIVITY = os.environ.get("TRODDEN_CONFORMANCE_ACTIVITY")
SECRET = "walrus-7-tusk"


class Client:
    def __init__(self, agent, device, app, epoch=0):
        self.agent, self.lease, self.appeared = agent, uuid.uuid4().hex, []
        request = pb.OpenRequest(
            device=device,
            app=pb.App(id=app, activity=ACTIVITY),
            lease=self.lease,
            secrets={"${secret:WORD}": SECRET},
            video_seconds=5,
            epoch=epoch,
        )
        agent.Prepare(pb.PrepareRequest(device=device), timeout=120)
        opened = agent.Open(request, timeout=300)
        self.session = opened.session
        self._take(opened.observation)

    def observe(self, **fields):
        request = pb.ObserveRequest(**{"session": self.session, "revision": self.revision} | fields)
        return self._take(self.agent.Observe(request, timeout=60).observation)

    def request(self, node=None, **kind):
        return pb.ActRequest(
            session=self.session,
            lease=self.lease,
            action_id=uuid.uuid4().hex,
            revision=self.revision,
            action=Action(**kind),
            node=node,
        )

    def send(self, request):
        reply = self.agent.Act(request, timeout=60)
        self._take(reply.observation)
        return reply

    def act(self, node=None, **kind):
        reply = self.send(self.request(node, **kind))
        assert reply.delivery == pb.DELIVERY_DELIVERED, reply.detail
        return reply

    def typing(self, text, clear_first=True):
        return self.request(self.field, input_text={"text": text, "clear_first": clear_first})

    def capture(self, **fields):
        request = pb.CaptureRequest(session=self.session, revision=self.revision, **fields)
        chunks = [part.chunk for part in self.agent.Capture(request, timeout=60)]
        return chunks[-1].blob.media_type, b"".join(chunk.data for chunk in chunks)

    def close(self):
        return self.agent.Close(pb.CloseRequest(session=self.session), timeout=60)

    @property
    def field(self):
        return self._first(lambda node: node.role == tree_pb2.ROLE_FIELD, "is a text field")

    @property
    def value(self):
        field = self.field  # Waiting for it may bring another tree.
        return self.tree.nodes[field].value

    def saying(self, words):
        return self._first(lambda node: words in (node.text.strip(), node.name), f"says {words!r}")

    def _first(self, fits, claim):
        """The first such node, waiting for it if need be."""
        for _ in range(10):
            for index, node in enumerate(self.tree.nodes):
                if fits(node):
                    return index
            self.observe(wait_ms=1000)
        pytest.fail(f"no node {claim}")

    def _take(self, observation):
        self.revision, self.last = observation.revision, observation
        self.appeared += observation.appeared
        if observation.HasField("tree"):
            self.tree = observation.tree
        return observation


@pytest.fixture(scope="module")
def client(agent, subject):
    """One session serves the tests that stay on the first screen, and they come first."""
    client = Client(agent, *subject)
    while client.tree.loading or not client.tree.nodes or client.last.foreign_app:
        assert client.observe(wait_ms=5000).HasField("tree")
    yield client
    with suppress(grpc.RpcError):  # The last test has closed it, if it ran.
        client.close()


def status_of(call):
    with pytest.raises(grpc.RpcError) as caught:
        call()
    return caught.value.code()


def test_the_tree_is_well_formed_and_the_app_is_in_front(client):
    tree = client.tree
    assert tree.platform and tree.width > 0 and tree.height > 0 and not client.last.foreign_app
    for index, node in enumerate(tree.nodes):
        assert -1 <= node.parent < index
        assert node.bounds.left <= node.bounds.right and node.bounds.top <= node.bounds.bottom


def test_a_tree_is_sent_only_to_a_caller_that_lacks_it(client):
    for _ in range(3):  # A real phone's clock may turn between two looks.
        known = client.revision
        observation = client.observe()
        assert observation.HasField("tree") == (observation.revision != known)
    assert client.observe(revision=0).HasField("tree")


def test_unicode_is_typed_added_to_and_cleared(client):
    known = client.revision
    client.send(client.typing("耳机 é'\"$(x)"))
    reply = client.send(client.typing(" 2", clear_first=False))
    assert client.value == "耳机 é'\"$(x) 2" and client.revision > known
    assert not reply.HasField("read_back") or reply.read_back == client.value
    client.act(client.field, clear_text={})
    assert client.value == ""


def test_a_repeated_id_a_stale_lease_and_an_old_revision_do_nothing(client):
    first = client.typing("once")
    client.send(first)
    again = client.typing("twice")
    again.action_id = first.action_id
    assert status_of(lambda: client.send(again)) == grpc.StatusCode.ALREADY_EXISTS
    stranger = client.typing("stranger")
    stranger.lease = "someone else"
    assert status_of(lambda: client.send(stranger)) == grpc.StatusCode.PERMISSION_DENIED
    late = client.typing("late")
    late.revision = first.revision
    assert client.send(late).delivery == pb.DELIVERY_STALE
    assert client.value == "once"


def test_malformed_requests_are_refused(client):
    for request in (client.request(10**6, tap={}), client.request(wait={}), client.request()):
        assert status_of(lambda r=request: client.send(r)) == grpc.StatusCode.INVALID_ARGUMENT
    assert status_of(lambda: client.observe(session="none")) == grpc.StatusCode.NOT_FOUND


def test_hiding_the_keyboard_twice_stays_on_the_screen(client):
    client.send(client.typing("here"))
    for _ in range(2):
        reply = client.send(client.request(hide_keyboard={}))
        assert reply.delivery in (pb.DELIVERY_DELIVERED, pb.DELIVERY_REFUSED)
        assert client.value == "here" and not client.last.foreign_app


def test_a_picture_has_the_shape_of_the_tree_and_there_is_a_video(client):
    media_type, data = client.capture()
    picture = Image.open(io.BytesIO(data))
    assert media_type == Image.MIME[picture.format]
    shape = client.tree.width / client.tree.height
    assert picture.width / picture.height == pytest.approx(shape, rel=0.1)
    media_type, data = client.capture(video=True)
    assert media_type.startswith("video/") and data


def test_a_secret_never_comes_back(client):
    reply = client.send(client.typing(SECRET))
    assert client.value == "${secret:WORD}" and SECRET.encode() not in reply.SerializeToString()
    client.act(client.field, clear_text={})


@pytest.mark.usefixtures("shop_only")
def test_the_screen_turns_and_scrolls(client):
    client.act(hide_keyboard={})
    client.act(rotate={"landscape": True})
    assert client.tree.width > client.tree.height
    client.act(rotate={"landscape": False})
    first = client.saying("Studio Pro Headphones")
    top = client.tree.nodes[first].bounds.top
    client.act(scroll={"direction": DIRECTION_DOWN})
    client.saying("Sprint Sport Headphones")
    same = (node for node in client.tree.nodes if node.text.strip() == "Studio Pro Headphones")
    assert all(node.bounds.top < top for node in same)
    client.act(scroll={"direction": DIRECTION_UP})


@pytest.mark.usefixtures("shop_only")
def test_enter_a_tap_a_toast_and_back(client):
    client.send(client.typing("mug"))
    client.act(client.field, press_key={"key": "enter"})
    client.saying("1 product found")
    client.act(client.saying("Ceramic Mug"), tap={})
    client.act(client.saying("Add to cart"), tap={})
    assert "Added to cart" in client.appeared or client.saying("Added to cart")
    client.act(back={})
    client.saying("1 product found")


def test_a_closed_session_is_gone_and_the_next_starts_clean(client, agent, subject):
    client.send(client.typing("left over"))
    assert not [line for line in client.close().log if "left over" in line or SECRET in line]
    assert status_of(client.observe) == grpc.StatusCode.NOT_FOUND
    fresh = Client(agent, *subject)
    try:
        assert "left over" not in fresh.value  # Android 7 gives a hint as the value.
    finally:
        fresh.close()


def test_a_later_lease_ends_the_session_of_an_earlier_one_which_cannot_come_back(agent, subject):
    epoch = round(time.time() * 1000)  # As a pool numbers them.
    earlier, later = Client(agent, *subject, epoch), Client(agent, *subject, epoch + 1)
    assert status_of(earlier.observe) == grpc.StatusCode.NOT_FOUND
    assert status_of(lambda: Client(agent, *subject, epoch)) == grpc.StatusCode.PERMISSION_DENIED
    later.observe()
    agent.Close(pb.CloseRequest(session=later.session), timeout=60)
