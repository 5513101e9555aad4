"""The admin, and an API for deliveries that wants a one-time password."""

import base64
import json
import os
import time

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.contrib import admin
from django.http import JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from nursery.models import Plant


@csrf_exempt
def deliver(request):
    codes = TOTP(base64.b32decode(os.environ["NURSERY_OTP_KEY"]), 6, SHA1(), 30)
    recent = [codes.generate(time.time() - seconds).decode() for seconds in (0, 30)]
    if request.headers.get("X-Code") not in recent:
        return JsonResponse({"error": "wrong code"}, status=403)
    return JsonResponse({"id": Plant.objects.create(**json.loads(request.body)).id}, status=201)


urlpatterns = [path("admin/", admin.site.urls), path("api/deliveries", deliver)]
