"""Sends a case's HTTP request from the agent's host, to the hosts that the agent may reach."""

from functools import partial
from urllib.parse import urlsplit

from device_agent.driver import Browsing, Driver
from trodden_core.allowed_hosts import AllowedHosts
from trodden_core.beside.http import fetch, send_plainly
from trodden_core.rpc.security import remote_caller
from trodden_core.text.urls import origin_of, same_site
from trodden_core.v1.beside_pb2 import HttpRequest, Reply


async def fetch_for(driver: Driver, app: str, request: HttpRequest, seconds: float) -> Reply:
    refusal = partial(_refusal, AllowedHosts.from_environment(), app)
    if not isinstance(driver, Browsing):
        return await fetch(request, seconds, send_plainly, refusal)
    reply = await fetch(request, seconds, driver.network.send, refusal)
    driver.network.hide_cookies(reply)
    return reply


def _refusal(allowed: AllowedHosts, app: str, url: str) -> str:
    """With no list, a shared agent must not open its whole network to every caller."""
    if allowed.hosts or not remote_caller.get():
        return allowed.refusal(url)
    host, own = urlsplit(url).hostname or "", urlsplit(origin_of(app)).hostname
    if own and same_site(host, own):
        return ""
    return f"{host} is not the app's site, so the device agent's TRODDEN_ALLOWED_HOSTS must name it"
