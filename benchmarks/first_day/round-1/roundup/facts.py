"""Print the tracker's issues, messages, users and lists, one fact a line."""

import sqlite3
import sys
from pathlib import Path

QUERIES = {
    "issue": """SELECT i.id, _title, p._name, s._name, u._username FROM _issue i
        LEFT JOIN _priority p ON p.id = _priority LEFT JOIN _status s ON s.id = _status
        LEFT JOIN _user u ON u.id = _assignedto WHERE NOT i.__retired__""",
    "message": "SELECT nodeid, _summary FROM issue_messages JOIN _msg ON id = linkid",
    "file": "SELECT nodeid, _name FROM issue_files JOIN _file ON id = linkid",
    "tag": "SELECT nodeid, _name FROM issue_keyword JOIN _keyword ON id = linkid",
    "nosy": "SELECT nodeid, _username FROM issue_nosy JOIN _user ON id = linkid",
    "superseder": "SELECT nodeid, linkid FROM issue_superseder",
    "user": """SELECT _username, _realname, _address, _phone, _organisation, _roles, _timezone,
        _alternate_addresses FROM _user WHERE NOT __retired__""",
    "query": "SELECT _name, _url FROM _query WHERE NOT __retired__",
    "keyword": "SELECT _name FROM _keyword WHERE NOT __retired__",
    "status": "SELECT _name, _order FROM _status WHERE NOT __retired__",
    "priority": "SELECT _name, _order FROM _priority WHERE NOT __retired__",
}


def main(state: Path) -> None:
    db = sqlite3.connect(state / "db" / "db")
    for kind, query in QUERIES.items():
        for row in db.execute(query):
            cells = ("" if cell is None else " ".join(str(cell).split()) for cell in row)
            print(kind, *cells, sep="|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
