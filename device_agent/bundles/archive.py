"""Packs a bundle: a zip of bundle.json, and of each different dump as a file of its own."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from device_agent.bundles.android import AndroidScrubber
from device_agent.bundles.ios import IosScrubber
from device_agent.bundles.removal import Removal, strings_changed
from device_agent.phone.exchanges import Exchange

VERSION = 1


def pack(
    exchanges: Sequence[Exchange],
    about: Mapping[str, str],
    checks: Sequence[Mapping[str, str]],
    secrets: Mapping[str, str],
) -> bytes:
    """`about` has the `platform` and the `app`. The secrets are by name."""
    removal = Removal(secrets)
    kind = AndroidScrubber if about["platform"] == "android" else IosScrubber
    scrubber = kind(about["app"], removal)
    # A text may show in a label before it is found in a field, so the first pass only learns.
    list(scrubber.scrubbed(exchanges))
    removal.dumps.clear()
    kept = [asdict(each) for each in scrubber.scrubbed(exchanges)]

    def said(key: str, text: str) -> str:
        return text if key in ("subject", "state") else removal.message(text)

    index = {"version": VERSION, **about, "checks": strings_changed(checks, said)}
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        text = json.dumps(index | {"exchanges": kept}, ensure_ascii=False, indent=1)
        for content, name in {text: "bundle.json", **removal.dumps}.items():
            archive.writestr(name, content.encode(errors="replace"))
    return out.getvalue()
