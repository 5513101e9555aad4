from django.contrib import admin
from django.urls import path

from benchmarks.trust.admin.nursery.models import Plant

admin.site.register(Plant, list_display=("name", "stock"), ordering=("name",))

urlpatterns = [path("admin/", admin.site.urls)]
