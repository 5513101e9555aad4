"""Drives a stand-in through a real backend, naming nodes by their words."""

from contextlib import asynccontextmanager

from device_agent.android.backend import AndroidBackend
from device_agent.driver import Launch
from device_agent.ios.backend import IosBackend
from tests.support.standins.devices import stand_in
from tests.support.standins.phone import APP
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import App
from trodden_core.v1.tree_pb2 import ROLE_FIELD, ROLE_TEXT


class Rig:
    def __init__(self, server, backend):
        self.server, self.phone, self.backend = server, server.phone, backend
        self.url, self.driver = server.url, None

    async def open(self, link="", *, files=None, video_seconds=0, timeout=2, **app):
        if self.driver:
            await self.driver.close()
        self.driver = None
        launch = Launch(App(**{"id": APP} | app), timeout, files or {}, video_seconds)
        self.driver = await self.backend.launch(self.url, launch)
        await self.observe()
        if link:
            await self.act(open_link={"url": f"pebble://{link}"})
        self.phone.delivered.clear()
        return self

    async def observe(self, timeout=60, pictured=False):
        self.snapshot = await self.driver.observe(timeout, pictured)
        return self.snapshot

    async def act(self, node=None, to=None, *, pictured=False, **kind):
        """Returns what was read back."""
        node, to = (self.node(each) if isinstance(each, str) else each for each in (node, to))
        try:
            return await self.driver.perform(Action(**kind), node, to)
        finally:
            await self.observe(pictured=pictured)

    async def tap(self, node, *, pictured=False):
        await self.act(node, tap={}, pictured=pictured)

    async def type(self, key, text, *, clear_first=True):
        return await self.act(
            self.field(key), input_text={"text": text, "clear_first": clear_first}
        )

    @property
    def nodes(self):
        return self.snapshot.tree.nodes

    @property
    def words(self):
        return [word for node in self.nodes if (word := node.text or node.name)]

    def node(self, words):
        """A control, if one says this, before a mere text."""
        found = [node for node in self.nodes if words in (node.text, node.name)]
        return min(found, key=lambda node: node.role == ROLE_TEXT)

    def field(self, key):
        return next(node for node in self.nodes if node.role == ROLE_FIELD and node.key == key)

    def row(self, words):
        return self.nodes[self.node(words).parent]


@asynccontextmanager
async def rig_for(platform, profile=None):
    with stand_in(platform, profile=profile) as server:
        rig = Rig(server, {"android": AndroidBackend, "ios": IosBackend}[platform]())
        try:
            yield rig
        finally:
            if rig.driver:
                await rig.driver.close()
            await rig.backend.close()
