"""`{{ table|table_name }}`."""

from django import template

from table.services import table_names

register = template.Library()
register.filter("table_name", table_names.shown)
