"""Create the sample wiki's database, user and articles."""

import django
from django.core.management import call_command

# Parent's slug, slug, title, then the text of each revision.
ARTICLES = [
    ("", "handbook", "Staff Handbook", ["Sample policies for everyone at Example Co."]),
    ("handbook", "holidays", "Holiday Policy", ["Everyone gets 25 days of paid leave a year."]),
    ("handbook", "expenses", "Travel Expenses", ["Meals are refunded up to 40 EUR a day."]),
    ("handbook", "remote", "Remote Work", ["Connect to the VPN before you start work."]),
    ("", "it", "IT Support", ["Sample guides from the help desk."]),
    ("it", "vpn", "VPN Setup", ["Install the VPN client and sign in with your staff account."]),
    ("it", "printers", "Printers", ["The colour printer is on floor 2."]),
    ("it", "fax", "Fax Machine", ["The fax machine is no longer in use."]),
    ("", "hours", "Opening Hours", ["Reception opens at 08:00.", "Reception opens at 09:30."]),
    ("", "parking", "Parking", ["Visitors park in the north lot."]),
]


def main() -> None:
    django.setup()
    call_command("migrate", verbosity=0)
    from django.contrib.auth.models import Group, User
    from wiki.models import ArticleRevision, URLPath

    user = User.objects.create_superuser("tester", "tester@example.com", "Bench-pass-2024")
    Group.objects.create(name="Editors")
    welcome = (
        "Welcome to the sample wiki of Example Co.\n\n* [Staff Handbook](/handbook/)\n"
        "* [IT Support](/it/)\n* [Opening Hours](/hours/)\n* [Parking](/parking/)"
    )
    URLPath.create_root(title="Example Wiki", content=welcome)
    for parent, slug, title, texts in ARTICLES:
        article = URLPath.create_urlpath(
            URLPath.get_by_path(parent),
            slug,
            title=title,
            content=texts[0],
            user=user,
            user_message="First draft",
            article_kwargs={"owner": user},
        ).article
        for text in texts[1:]:
            revision = ArticleRevision(title=title, content=text, user=user)
            revision.user_message = "Winter schedule"
            article.add_revision(revision)


if __name__ == "__main__":
    main()
