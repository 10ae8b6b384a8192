"""Starting an installation, and keeping it tidy."""
