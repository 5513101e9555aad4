"""Seed (`forum.py seed`) or serve (`forum.py PORT`) FlaskBB in the current folder. Python 3.6."""

import os
import re
import sys

from flask import Response
from flaskbb import create_app
from flaskbb.extensions import db, whooshee
from flaskbb.forum.models import Category, Forum, Post, Topic
from flaskbb.utils import populate
from werkzeug.serving import run_simple

PASSWORD = "Bench-pass-2024"
FORUMS = {
    "Garden": [("Vegetables", "Beds, seeds and harvests"), ("Tools", "Lending and repairs")],
    "Club": [("Events", "Meetings and open days"), ("Swap Shop", "Give and take")],
}
# Forum, title, then each post's author and text.
TOPICS = [
    (
        "Vegetables",
        "Tomato blight",
        [
            ("maria", "Brown spots on my tomato leaves. Any advice?"),
            ("oliver", "Remove the lower leaves and water the soil only."),
            ("tester", "Copper spray worked for me last year."),
        ],
    ),
    ("Vegetables", "When to sow carrots", [("oliver", "Is March too early for carrots?")]),
    (
        "Vegetables",
        "Compost tips",
        [
            ("tester", "Turn the heap every two weeks."),
            ("maria", "Add cardboard if it is wet."),
        ],
    ),
    ("Tools", "Wheelbarrow has a flat tyre", [("oliver", "The green one in the shed is flat.")]),
    ("Tools", "Shed key", [("tester", "The spare key hangs by the gate.")]),
    ("Events", "Spring open day", [("tester", "Gates open at 10 am. Entry is free.")]),
    ("Events", "Harvest supper", [("maria", "Bring one dish to share.")]),
    ("Swap Shop", "Free flower pots", [("maria", "I have 12 clay pots to give away.")]),
]


class Config:
    SQLALCHEMY_DATABASE_URI = "sqlite:///" + os.path.abspath("forum.sqlite")
    WHOOSHEE_DIR = os.path.abspath("index")
    SECRET_KEY = "sample-only"
    USE_DEFAULT_LOGGING = False
    MAIL_SUPPRESS_SEND = True
    CELERY_BROKER_URL = "memory://"
    CELERY_RESULT_BACKEND = "cache+memory://"
    CELERY_ALWAYS_EAGER = True
    CACHE_TYPE = "null"
    CACHE_NO_NULL_WARNING = True
    RATELIMIT_ENABLED = False


def offline(response: Response) -> Response:
    """Keep the browser from fetching the theme's web font and emoji pictures."""
    if response.mimetype == "text/html":
        stub = b"<script>twemoji = {parse: function (text) { return text; }};"
        response.set_data(re.sub(rb'<script src="https://twemoji[^>]*>', stub, response.data))
        response.headers["Content-Security-Policy"] = (
            "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"
        )
    return response


def seed() -> None:
    db.create_all()
    populate.create_default_groups()
    populate.create_default_settings()
    users = {
        name: populate.create_user(name, PASSWORD, name + "@example.com", group)
        for name, group in [
            ("tester", "admin"),
            ("maria", "member"),
            ("oliver", "member"),
            ("spammy", "member"),
        ]
    }
    forums = {}
    for position, (title, children) in enumerate(FORUMS.items(), 1):
        category = Category(title=title, position=position).save()
        for place, (name, about) in enumerate(children, 1):
            forums[name] = Forum(
                title=name, description=about, position=place, category_id=category.id
            ).save()
    for forum, title, ((author, text), *replies) in TOPICS:
        topic = Topic(title=title)
        topic.save(user=users[author], forum=forums[forum], post=Post(content=text))
        for author, text in replies:
            Post(content=text).save(user=users[author], topic=topic)
    whooshee.reindex()


if __name__ == "__main__":
    app = create_app(Config)
    if sys.argv[1] == "seed":
        with app.app_context():
            seed()
    else:
        app.after_request(offline)
        run_simple("127.0.0.1", int(sys.argv[1]), app, threaded=True)
