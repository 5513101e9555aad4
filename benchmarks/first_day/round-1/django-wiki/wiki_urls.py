"""The sample site is the wiki alone."""

from django.urls import include, path

urlpatterns = [path("", include("wiki.urls"))]
