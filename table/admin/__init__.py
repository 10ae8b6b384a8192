"""The admin panel. It reads models, and changes them only by calling services."""

from table.admin import books, clubs, people, staff, tables  # noqa: F401 - each registers its pages
