"""Settings for the sample site."""

import os

from mezzanine.utils.conf import set_dynamic_settings

STATE = os.environ["APP_STATE"]
SECRET_KEY = "sample-site-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
SITE_ID = 1
ROOT_URLCONF = "site_urls"
TIME_ZONE = "UTC"
USE_TZ = True
STATIC_URL = "/static/"
STATIC_ROOT = f"{STATE}/static"
MEDIA_URL = "/media/"
MEDIA_ROOT = f"{STATE}/media"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{STATE}/db.sqlite3"}}
MIDDLEWARE = [
    "offline.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
PROCESSORS = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "django.template.context_processors.request",
    "django.template.context_processors.i18n",
    "django.template.context_processors.static",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
CONTRIB = "auth contenttypes sessions sites messages staticfiles"
INSTALLED_APPS = [f"django.contrib.{name}" for name in CONTRIB.split()]
PARTS = "boot conf core generic pages blog forms galleries accounts"
INSTALLED_APPS += ["django.contrib.admin", "django.contrib.redirects", "django.contrib.sitemaps"]
INSTALLED_APPS += [f"mezzanine.{name}" for name in PARTS.split()]
MIDDLEWARE += [
    "mezzanine.core.request.CurrentRequestMiddleware",
    "mezzanine.core.middleware.SitePermissionMiddleware",
    "mezzanine.pages.middleware.PageMiddleware",
]
PROCESSORS += ["mezzanine.conf.context_processors.settings"]
PROCESSORS += ["mezzanine.pages.context_processors.page"]
AUTHENTICATION_BACKENDS = ["mezzanine.core.auth_backends.MezzanineBackend"]
PACKAGE_NAME_FILEBROWSER = "filebrowser_safe"
PACKAGE_NAME_GRAPPELLI = "grappelli_safe"
OPTIONAL_APPS = (PACKAGE_NAME_FILEBROWSER, PACKAGE_NAME_GRAPPELLI)
DEBUG = False
USE_I18N = False
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
SITE_TITLE = "Sample Garden Club"
SITE_TAGLINE = "Sample data for testing"
BLOG_POST_PER_PAGE = 3
set_dynamic_settings(globals())
