"""Pages, forms and JSON routes."""
