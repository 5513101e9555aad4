"""Print one line per fact of the wiki's data: python facts.py STATE_DIR."""

import re
import sys
from pathlib import Path

UNSTABLE = ("last_saved", "enc_password", "recoverpass_key", "bookmarks")


def main(state: Path) -> None:
    for page in sorted((state / "data/pages").iterdir()):
        name = re.sub(r"\((\w+)\)", lambda match: bytes.fromhex(match[1]).decode(), page.name)
        if (page / "current").exists():
            revision = page / "revisions" / (page / "current").read_text().strip()
            if revision.exists():
                print("page", name, " ".join(revision.read_text("utf-8").split()), sep="|")
        for file in sorted(page.glob("attachments/*")):
            print("attachment", name, file.name, sep="|")
    for account in sorted((state / "data/user").glob("[0-9]*[0-9]")):
        lines = account.read_text("utf-8").splitlines()
        fields = dict(line.split("=", 1) for line in lines if not line.startswith("#"))
        for key, value in fields.items():
            if value and not key.startswith(UNSTABLE):
                text = "0" if value == "False" else " ".join(value.split())
                print("user", fields["name"], key.rstrip("[]"), text, sep="|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
