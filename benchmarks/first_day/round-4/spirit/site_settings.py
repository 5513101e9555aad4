"""Spirit's own project template, in Chinese, with its data in APP_STATE."""

import os
from importlib import import_module
from pathlib import Path

_base = import_module("spirit.extra.project_template.project_name.settings.base")
globals().update({name: value for name, value in vars(_base).items() if name.isupper()})

_state = Path(os.environ["APP_STATE"])
SECRET_KEY = "sample-data-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "site_urls"
LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文")]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": _state / "db.sqlite3"}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
MEDIA_ROOT = _state / "media"
HAYSTACK_CONNECTIONS = {
    "default": {**_base.HAYSTACK_CONNECTIONS["default"], "PATH": str(_state / "search")}
}
LOGGING = {"version": 1, "disable_existing_loggers": False}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
LOGIN_REDIRECT_URL = "spirit:index"
ST_SITE_URL = "http://127.0.0.1/"
ST_RATELIMIT_ENABLE = False
