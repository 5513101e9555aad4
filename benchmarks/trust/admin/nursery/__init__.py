"""A Django project with one model. ``python -m`` it with a database path to serve it."""

USERNAME = "gardener"
PASSWORD = "Nursery-admin-1"
STOCK = {"Basil": 30, "Fern": 12, "Fern, dwarf": 5, "Lavender": 18}
