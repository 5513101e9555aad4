"""Decides on which platform and devices a case runs, and in which app."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from trodden.errors import InputError
from trodden.files.cases import CaseFile, by_platform
from trodden.files.hosts import is_web_address
from trodden.files.nodes import Node, Scalar
from trodden.files.project import platform_of
from trodden.suites.options import RunOptions
from trodden_core.text import templates
from trodden_core.v1.device_pb2 import App
from trodden_core.v1.executor_pb2 import Actor


@dataclass(frozen=True)
class Place:
    platform: str
    devices: tuple[str, ...]
    """Any one of them will do."""
    app: App
    actors: tuple[Actor, ...] = ()


def places_of(file: CaseFile, options: RunOptions, need_device: bool) -> list[Place]:
    """One for each run of the case."""
    apps = {"": Scalar(None, value=options.app)} if options.app else file.apps
    devices = [device for device in options.devices if _fits(platform_of(device), apps, file)]
    groups: list[tuple[str, ...]]
    if not devices:
        groups = [options.devices[:1]]
    elif options.every_device:
        groups = [(device,) for device in devices]
    else:
        groups = [tuple(d for d in devices if platform_of(d) == platform_of(devices[0]))]
    places = (_place(file, apps, group, need_device) for group in groups)
    return [_with_actors(place, file, apps, options, need_device) for place in places]


def _with_actors(
    place: Place, file: CaseFile, apps: Mapping[str, Node], options: RunOptions, need_device: bool
) -> Place:
    """A device with no name of its own is left for the pool to choose, among those of the run."""
    actors = [Actor(name=file.actors.first)] if file.actors.named else []
    for name, fields in list(file.actors.named.items())[1:]:
        node, actor = fields.get("device"), Actor(name=name)
        actor.device = file.data.constant(node, '"device"').strip() if node else ""
        platform = platform_of(actor.device, node, '"device"') if node else place.platform
        own = by_platform(fields["app"], '"app"') if "app" in fields else apps
        if "app" not in fields and platform != place.platform:
            own = file.apps
        actor.app.CopyFrom(_place(file, own, (f"{platform}://",), need_device).app)
        if platform != "web" and actor.device in ("", f"{platform}://"):
            actor.device = f"{platform}://"
            actor.among.extend(d for d in options.devices if platform_of(d) == platform)
        elif node and platform != "web" and actor.device in (each.device for each in actors):
            raise node.error(f"two actors cannot both have {actor.device}")
        actors.append(actor)
    named = {actor.device for actor in actors if not actor.device.endswith("://")}
    if place.platform == "web":
        return replace(place, actors=tuple(actors))
    if not (left := tuple(device for device in place.devices if device not in named)):
        cause = f"{place.devices[0]} is another actor's; give the first one a phone with --device"
        raise InputError(cause, file.path)
    return replace(place, devices=left, actors=tuple(actors))


def _fits(platform: str, apps: Mapping[str, Node], file: CaseFile) -> bool:
    if "" not in apps:
        return platform in apps or (not apps and platform != "web")
    return ("://" in _drawn(file.data.template(apps[""], '"app"'), file)) == (platform == "web")


def _drawn(template: str, file: CaseFile) -> str:
    drawn = file.data.draw("") if templates.names(template) else []
    return templates.render(template, {variable.name: variable.value for variable in drawn})


def _place(
    file: CaseFile, apps: Mapping[str, Node], devices: tuple[str, ...], need_device: bool
) -> Place:
    platform = platform_of(devices[0]) if devices else "web"
    if not devices and not need_device and apps and "" not in apps and "web" not in apps:
        platform = next(iter(apps))
    app = App()
    app.CopyFrom(file.start)
    node = apps.get(platform) or apps.get("")
    if node is not None:
        app.id = file.data.template(node, '"app"').strip()
    elif apps:
        remedy = f'add "{platform}:" to it' if devices else "choose a device with --device"
        raise next(iter(apps.values())).error(f'"app" names no {platform} app; {remedy}')
    elif platform == "web" and need_device:
        remedy = 'Add "app:" to the case or to trodden.yaml, or give --app'
        raise InputError(f"which app? {remedy}", file.path)
    if node is not None and platform == "web":
        address = _drawn(app.id, file)
        if not is_web_address(address) and not address.startswith("file://"):
            if need_device or ":" in address:
                raise _not_a_url(node, app.id, bool(devices))
            platform = "android"
    if install := file.install.get(platform) or file.install.get(""):
        app.install = "" if platform == "web" else install.words('"install"')
    return Place(platform, devices or (f"{platform}://",), app)


def _not_a_url(node: Node, app: str, has_device: bool) -> InputError:
    remedy = ", or for a phone app add --device android://SERIAL or ios://HOST:PORT"
    cause = f'the app "{app}" is not a URL; start it with http:// or https://'
    return node.error(cause + ("" if has_device else remedy))
