"""Create sample groups, lists and tasks."""

from datetime import date

import django
from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.utils.text import slugify

LISTS = {"Office Move": "Facilities", "Summer Party": "Facilities", "Newsletter": "Marketing"}
# List, title, note, assignee, day due in March 2035, done.
TASKS = [
    ("Office Move", "Order packing boxes", "Sample: sixty large boxes.", "tester", 5, False),
    ("Office Move", "Book the removal van", "Sample: ask for two quotes.", "alice", 12, False),
    ("Office Move", "Label the monitors", "Sample: use yellow stickers.", "bob", 19, False),
    ("Office Move", "Measure the new kitchen", "Sample: bring a tape.", "bob", 1, True),
    ("Summer Party", "Order paper lanterns", "Sample: white and blue.", "alice", 22, False),
    ("Newsletter", "Draft the spring issue", "Sample: four pages.", "tester", 8, False),
    ("Newsletter", "Choose a cover photo", "Sample: landscape only.", "alice", 15, False),
]


def main() -> None:
    django.setup()
    call_command("migrate", verbosity=0)
    make = get_user_model().objects.create_user
    users = {
        name: make(
            name,
            f"{name}@example.com",
            "Bench-pass-2024" if name == "tester" else None,
            first_name=name.title(),
            last_name="Sample",
            is_staff=name == "tester",
        )
        for name in ("tester", "alice", "bob")
    }
    lists = {}
    for name, team in LISTS.items():
        group = apps.get_model("auth", "Group").objects.get_or_create(name=team)[0]
        group.user_set.set(users.values())
        lists[name] = apps.get_model("todo", "TaskList").objects.create(
            name=name, slug=slugify(name), group=group
        )
    for priority, (name, title, note, assignee, day, done) in enumerate(TASKS, 1):
        task = apps.get_model("todo", "Task").objects.create(
            task_list=lists[name],
            title=title,
            note=note,
            created_by=users["tester"],
            created_date=date(2024, 5, 1),
            due_date=date(2035, 3, day),
            completed=done,
            priority=priority,
        )
        task.assigned_to.add(users[assignee])


if __name__ == "__main__":
    main()
