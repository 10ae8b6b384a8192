"""What the site's forms and the admin panel's share."""
