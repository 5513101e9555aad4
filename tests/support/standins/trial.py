"""Runs steps as a whole case on a stand-in phone."""

from functools import partial

import trodden
from tests.support.standins.phone import APP


class Trial:
    def __init__(self, server, folder, stack):
        self.server, self.phone, self.app = server, server.phone, server.phone.app
        self.folder, self.stack = folder, stack
        self.script = folder / "case.script.yaml"

    def start_on(self, screen, then=lambda: None):
        restart = partial(type(self.app).restart, self.app, screen)
        self.app.restart = lambda _: (restart(), then())

    def show(self, content):
        """`content` gives the widgets of the app's only screen."""
        self.app._home = lambda column: ("Shelf", content(column))

    def run(self, steps=None, *, timeout=10, **options):
        """Returns the case as report.json describes it."""
        case = self.folder / "case.yaml"
        if steps:
            case.write_text(f"case: Trial\nsteps: {steps}", encoding="utf-8")
        self.app.log.clear()
        self.phone.delivered.clear()
        options = {"pictures": "few", "video": 0, "timeout": timeout} | options
        url = self.server.url
        self.result = trodden.Runner(case, app=APP, device=url, stack=self.stack, **options).run()
        return self.result.to_dict()["cases"][0]

    def passes(self, steps=None, **options):
        case = self.run(steps, **options)
        assert case["status"] == "passed", case["error"]
        return case

    def fails(self, steps=None, **options):
        case = self.run(steps, timeout=0.4, **options)
        assert (case["status"], self.result.exit_code) == ("failed", 1), case["error"]
        return case
