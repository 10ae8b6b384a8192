"""The lobby, a table's page, practice and the school."""
