import csv

from django.contrib import admin
from django.http import HttpResponse

from nursery.models import Plant


@admin.register(Plant)
class PlantAdmin(admin.ModelAdmin):
    list_display = ("name", "stock")
    ordering = ("name",)
    autocomplete_fields = ("keeper",)
    actions = ("export",)

    @admin.action(description="Export as CSV")
    def export(self, request, plants):
        attachment = {"Content-Disposition": 'attachment; filename="plants.csv"'}
        response = HttpResponse(content_type="text/csv", headers=attachment)
        csv.writer(response).writerows([("Name", "Stock"), *plants.values_list("name", "stock")])
        return response
