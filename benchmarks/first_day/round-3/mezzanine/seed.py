"""Fill a new site with sample data."""

from datetime import UTC, datetime
from typing import Any

import django
from django.apps import apps
from django.core.management import call_command

POSTS = [
    ("Planting tulips", "Flowers", 1, "Set the bulbs deep in loose soil."),
    ("Starting a compost heap", "Soil", 2, "Mix green and brown waste for good compost."),
    ("Pruning roses", "Flowers", 3, "Cut just above an outward bud."),
    ("Growing tomatoes", "Vegetables", 4, "Feed weekly and add compost in June."),
    ("Saving bean seeds", "Vegetables", 5, "Let the pods dry on the plant."),
]


def make(model: str, **fields: Any) -> Any:
    return apps.get_model(model).objects.create(**fields)


django.setup()
call_command("migrate", verbosity=0)
user = apps.get_model("auth.User").objects.create_user(
    "tester", "tester@example.com", "Bench-pass-2024", first_name="Tess", last_name="Sample"
)
make("pages.RichTextPage", title="Blog", slug="blog", content="<p>Sample posts.</p>")
make("pages.RichTextPage", title="About", content="<p>The club meets on Tuesdays at 7 pm.</p>")
form = make(
    "forms.Form",
    title="Workshop booking",
    content="<p>Book a place at a sample workshop.</p>",
    response="<p>Thank you, your place is reserved.</p>",
    button_text="Book now",
    send_email=False,
)
form.fields.create(label="Full name", field_type=1)
form.fields.create(label="Email", field_type=3)
form.fields.create(label="Workshop", field_type=6, choices="Composting, Grafting, Seed saving")
form.fields.create(label="Session", field_type=8, choices="Morning, Afternoon")
form.fields.create(label="I need to borrow tools", field_type=4, required=False)
form.fields.create(label="Notes", field_type=2, required=False)
categories = {name: make("blog.BlogCategory", title=name) for name in sorted({p[1] for p in POSTS})}
for title, category, month, text in POSTS:
    post = make(
        "blog.BlogPost",
        title=title,
        user=user,
        content=f"<p>{text}</p>",
        publish_date=datetime(2024, month, 10, tzinfo=UTC),
    )
    post.categories.add(categories[category])
    if month == 3:
        for name, comment in [("Alice", "Does this suit climbers?"), ("Bob", "Worked for me.")]:
            make(
                "generic.ThreadedComment",
                content_object=post,
                user_name=name,
                comment=comment,
                site_id=1,
            )
