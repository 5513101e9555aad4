"""Print the wiki's pages, files, users and settings. Usage: python facts.py STATE_DIR

Drafts are left out: the editor saves them on a timer, merely by being open.
"""

import sqlite3
import sys
import zlib
from contextlib import closing
from pathlib import Path

USERS = """SELECT email, name, is_admin, is_approved, email_confirmed,
    allow_read, allow_write, allow_upload, password_hash FROM user"""


def main(state: Path) -> None:
    root = state / "repository"
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root)
        if name.parts[0] == ".git" or not path.is_file():
            continue
        if path.suffix == ".md":
            print("page", name.with_suffix(""), " ".join(path.read_text("utf-8").split()), sep="|")
        else:
            print("file", name, zlib.crc32(path.read_bytes()), sep="|")
    with closing(sqlite3.connect(state / "wiki.sqlite")) as db:
        for email, person, *flags, password in db.execute(USERS):
            names = ("admin", "approved", "confirmed", "read", "write", "upload")
            held = ",".join(flag for flag, on in zip(names, flags, strict=True) if on)
            print("user", email, person, held, sep="|")
            if password:
                print("password", email, zlib.crc32(password.encode()), sep="|")
        for key, value in db.execute("SELECT name, value FROM preferences ORDER BY name"):
            print("setting", key, " ".join((value or "").split()), sep="|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
