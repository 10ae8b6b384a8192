"""The admin panel. It reads models, and changes them only by calling services."""

from table.admin import books, people, staff, tables
from table.admin.site import site

__all__ = ["books", "people", "site", "staff", "tables"]
