"""Print one line for each fact of the app's data: python facts.py STATE_DIR."""

import base64
import json
import re
import sys
import zlib
from pathlib import Path


def payload(name: str) -> str:
    text = Path(sys.argv[1], "data", name).read_text(encoding="utf-8")
    return text[text.index("/*") + 2 : text.rindex("*/")]


store = zlib.decompress(base64.b64decode(payload("datastore.php")), -15).decode()
for record in store.split('"Shaarli\\Bookmark\\Bookmark"')[1:]:
    fields = dict(re.findall(r'\0(\w+)";([^\0]*)', record))
    title, url, text, tags = (
        " ".join(" ".join(re.findall(r's:\d+:"(.*?)";', fields[key], re.S)).split())
        for key in ("title", "url", "description", "tags")
    )
    url = "note" if url.startswith("/shaare/") else url
    private = "private" if fields["private"].startswith("b:1") else "public"
    pinned = "pinned" if fields["sticky"].startswith("b:1") else "unpinned"
    print("link", title, url, text, ",".join(sorted(tags.split())), private, pinned, sep="|")
config = json.loads(payload("config.json.php"))
for key in ("title", "timezone", "header_link"):
    print("setting", key, config["general"][key], sep="|")
for section, key in [
    ("privacy", "default_private_links"),
    ("privacy", "hide_public_links"),
    ("privacy", "hide_timestamps"),
    ("security", "session_protection_disabled"),
    ("updates", "check_updates"),
    ("api", "enabled"),
]:
    print("setting", f"{section}.{key}", bool(config.get(section, {}).get(key)), sep="|")
