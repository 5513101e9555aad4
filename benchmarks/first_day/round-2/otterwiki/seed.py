"""Fill the wiki that the environment names with sample users and pages."""

from datetime import UTC, datetime

from otterwiki.server import app, db, storage

from otterwiki.models import User  # isort: skip (needs the server module loaded first)
from werkzeug.security import generate_password_hash

TESTER = ("Tess Tester", "tester@example.com")
ALICE = ("Alice Sample", "alice@example.com")
BOB = ("Bob Sample", "bob@example.com")
OFFICE = "# Office Hours\n\nThe front desk is open from {} on weekdays.\n"
EDITS: list[tuple[str, tuple[str, str], str, str]] = [
    (
        "home",
        TESTER,
        "Write the welcome page",
        "# Home\n\nWelcome to the sample team wiki.\n\n"
        "- [[Onboarding]]\n- [[Office Hours]]\n- [[Lunch Spots]]\n- [[Release Checklist]]\n",
    ),
    (
        "onboarding",
        ALICE,
        "Add the onboarding guide",
        "# Onboarding\n\n## First day\n\nCollect your laptop and badge at the front desk.\n\n"
        "## First week\n\nMeet your mentor and read the [[Release Checklist]].\n",
    ),
    ("office hours", ALICE, "Add office hours", OFFICE.format("9:00 to 17:00")),
    (
        "lunch spots",
        BOB,
        "List places for lunch",
        "# Lunch Spots\n\n| Place | Food | Walk |\n| --- | --- | --- |\n"
        "| Green Bowl | Salads | 5 min |\n| Noodle Bar | Ramen | 8 min |\n"
        "| Corner Deli | Sandwiches | 3 min |\n",
    ),
    (
        "release checklist",
        TESTER,
        "Add the release checklist",
        "# Release Checklist\n\n1. Run the tests\n2. Tag the version\n3. Announce the release\n",
    ),
    (
        "equipment",
        BOB,
        "Explain equipment loans",
        "# Equipment\n\nA spare laptop can be borrowed for up to 14 days.\n",
    ),
    ("old notes", BOB, "Keep some old notes", "# Old Notes\n\nThese notes are out of date.\n"),
    ("scratchpad", ALICE, "Start a scratchpad", "# Scratchpad\n\nLoose ideas go here.\n"),
    ("office hours", BOB, "Switch to summer hours", OFFICE.format("8:00 to 15:00")),
]


def main() -> None:
    now = datetime.now(UTC)
    with app.app_context():
        for name, email in (TESTER, ALICE, BOB):
            tester = (name, email) == TESTER
            db.session.add(
                User(
                    name=name,
                    email=email,
                    first_seen=now,
                    last_seen=now,
                    email_confirmed=True,
                    is_admin=tester,
                    is_approved=(name, email) != BOB,
                    password_hash=generate_password_hash("Bench-pass-2024") if tester else None,
                )
            )
        db.session.commit()
    for page, author, message, content in EDITS:
        storage.store(filename=f"{page}.md", content=content, author=author, message=message)


if __name__ == "__main__":
    main()
