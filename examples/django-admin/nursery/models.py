from django.conf import settings
from django.db import models


class Plant(models.Model):
    name = models.CharField(max_length=60)
    stock = models.PositiveIntegerField()
    sown = models.DateField(null=True, blank=True)
    keeper = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)

    def __str__(self):
        return self.name
