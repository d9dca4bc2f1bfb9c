"""Settings of a throwaway server that only the interop tests talk to."""

import os
import secrets

SECRET_KEY: str = secrets.token_hex()
ALLOWED_HOSTS: list[str] = ["127.0.0.1"]
ROOT_URLCONF: str = "blog.api"
INSTALLED_APPS: list[str] = ["rest_framework", "django_filters", "blog"]
MIDDLEWARE: list[str] = ["django.middleware.common.CommonMiddleware"]
DEFAULT_AUTO_FIELD: str = "django.db.models.BigAutoField"
TIME_ZONE: str = "UTC"
DATABASES: dict[str, dict[str, str]] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.environ["BLOG_DATABASE"]},
}
REST_FRAMEWORK: dict[str, object] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS: dict[str, object] = {"TITLE": "Blog", "SERVE_INCLUDE_SCHEMA": False}
