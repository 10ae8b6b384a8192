"""Everything is read from the environment, and runs with nothing set. docs/running/settings.md lists the variables."""

import sys
from typing import Any

from table.assets import gathering
from table.config import environment as env
from table.config import providers

DEBUG = env.flag("DEBUG")
DATA_DIR = env.data_dir()
SECRET_KEY = env.text("SECRET_KEY") or env.stored_secret(DATA_DIR)
PORT = env.number("PORT", 8000)
PUBLIC_URL = env.public_url()
ALLOWED_HOSTS = (env.allowed_hosts() or ["localhost", ".localhost", "127.0.0.1", "[::1]"]) + env.public_names()
TRUSTED_PROXIES = env.words("TRUSTED_PROXIES")
PROXY_HOPS = env.number("PROXY_HOPS", 0, least=0)
METRICS_TOKEN = env.text("METRICS_TOKEN")
REDIS_URL = env.redis_url()
SIGN_IN_PROVIDERS = providers.read()
DIRECT_WRITES = not env.flag("PLAIN_ASGI")

MAX_FRAME_BYTES = env.number("MAX_FRAME_BYTES", 4096, least=512)
MAX_FRAME_DEPTH = env.number("MAX_FRAME_DEPTH", 8, least=2)
COMMANDS_PER_SECOND = env.number("COMMANDS_PER_SECOND", 20)
COMMAND_BURST = env.number("COMMAND_BURST", 40)
FLOOD_FRAMES = env.number("FLOOD_FRAMES", 500)
MAX_UNSENT_BYTES = env.number("MAX_UNSENT_BYTES", 256 * 1024, least=65536)
SOCKETS_PER_PLAYER = env.number("SOCKETS_PER_PLAYER", 20)
SOCKETS_PER_PROCESS = env.number("SOCKETS_PER_PROCESS", 15_000)
# On Windows the event loop is select(), which ends the process above 512 sockets.
MAX_CONNECTIONS = env.number("MAX_CONNECTIONS", 480 if sys.platform == "win32" else env.MOST_NUMBER, least=16)
GUESTS_PER_ADDRESS = env.number("GUESTS_PER_ADDRESS", 2000)
LOGIN_ATTEMPTS = env.number("LOGIN_ATTEMPTS", 10)
WRONG_GUESSES_PER_ADDRESS = env.number("WRONG_GUESSES_PER_ADDRESS", 300)
WRONG_GUESSES_PER_BROWSER = env.number("WRONG_GUESSES_PER_BROWSER", 30)
CHAT_LINES_PER_PLAYER = env.number("CHAT_LINES_PER_PLAYER", 5)
CHAT_LINES_PER_TABLE = env.number("CHAT_LINES_PER_TABLE", 50)
PRACTICE_TABLES = env.number("PRACTICE_TABLES", 100)
KEEP_DAYS = env.number("KEEP_DAYS", 30)

DATABASES = {"default": env.database(DATA_DIR)}
SERIALIZATION_MODULES = {"json": "table.config.dumps"}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}

INSTALLED_APPS = [
    "table",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "table.web.http.host_check.check",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "table.web.http.sessions.SessionMiddleware",
    "table.web.shared.visitor.middleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "table.admin.sessions.OperatorMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    # Last, so that its refusals are whole pages. None of the others reads a form sooner.
    "table.web.http.input_limits.screen",
]
ROOT_URLCONF = "table.urls"
ASGI_APPLICATION = "table.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [env.ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "table.web.shared.filters"],
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "table.web.shared.template_context.about_the_visitor",
            ],
        },
    }
]

STATICFILES_DIRS = [env.ASSET_DIR / "static"]
# With the version in the path, a module's relative imports are versioned too and no import map is needed.
STATIC_VERSION = gathering.version_of(STATICFILES_DIRS[0])
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("vi", "Tiếng Việt"),
    ("zh-hans", "简体中文"),
    ("zh-hant", "繁體中文"),
    ("ja", "日本語"),
    ("ko", "한국어"),
]
TIME_ZONE = "UTC"

# A guest has nothing but this cookie. Browsers cap a cookie's life at 400 days.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
PASSWORD_HASHERS = ["table.config.hashers.LastingHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "table.web.http.errors.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 1  # and only where table/config/uploads.py allows one

HTTPS = env.flag("HTTPS")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = PUBLIC_URL.partition("https://")[2] or None
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = env.number("HSTS_SECONDS", 30 * 24 * 3600) if HTTPS else 0
# Browsers log an error for this header on plain HTTP.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"invitations": {"()": "table.config.logs.HideSecretPaths"}},
    "formatters": {"line": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["invitations"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "table": {"level": "DEBUG" if DEBUG else "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
        # These two log every retry during an outage; `table.live` logs its start and its end.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg": {"level": "ERROR"},
    },
}
