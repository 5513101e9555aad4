"""Plays the person: in the window of `trodden record`, and in the inspector's page."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.stores import free_ports
from trodden.inspector.server import Server

PATIENCE = 60_000


@contextmanager
def browser_tab(**options):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(**options)


@contextmanager
def served(inspector):
    with Server(inspector) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def settled(tab):
    expect(tab.locator("body")).to_have_attribute("aria-busy", "false", timeout=PATIENCE)


def press(tab, selector):
    tab.click(selector)
    settled(tab)


def point_at(tab, label, role=""):
    """At the element's place in the picture."""
    name = tab.get_by_role("button", name=label, exact=True)
    row = tab.locator("#elements tr", has=name).filter(has_text=role).first
    press(tab, f'#screen rect[data-index="{row.get_attribute("data-index")}"]')


class Command:
    """A `trodden` process in a folder, with its own home there."""

    def __init__(self, folder, *arguments, **environment):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "trodden", *map(str, arguments)],
            cwd=folder,
            env=os.environ | {"TRODDEN_HOME": str(folder / "home")} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.said = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def line_with(self, words):
        for line in self.process.stdout:
            self.said += line
            if words in line:
                return line
        raise AssertionError(f"it ended without {words!r}:\n{self.said}")

    def page_url(self):
        return self.line_with("Open http").split()[1]

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)

    def wait(self):
        self.said += self.process.stdout.read()
        return self.process.wait()


@contextmanager
def recording(folder, *arguments, **environment):
    """Gives the command and the app's page. The window is drawn on no screen."""
    (port,), browser = free_ports(1), folder / "browser"
    browser.write_text(
        f'#!/bin/sh\ncase "$*" in *--headless*) ;;\n'
        f'*) set -- --headless --remote-debugging-port={port} "$@" ;; esac\n'
        f'exec {shutil.which("chromium")} "$@"\n'
    )
    browser.chmod(0o700)
    environment |= {"TRODDEN_BROWSER": str(browser), "DISPLAY": "none"}
    with Command(folder, "record", *arguments, **environment) as command:
        command.line_with("Use the app in the window")
        with sync_playwright() as playwright:
            attached = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}")
            pages = (page for context in attached.contexts for page in context.pages)
            yield command, next(page for page in pages if page.url.startswith("http"))
