from django.db import models


class Plant(models.Model):  # type: ignore[misc]
    name = models.CharField(max_length=60)
    stock = models.PositiveIntegerField()

    def __str__(self) -> str:
        return str(self.name)
