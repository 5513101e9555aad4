"""The forum is the whole site."""

from django.urls import include, path

urlpatterns = [path("", include("spirit.urls"))]
