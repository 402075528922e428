"""A person's own data: exporting it and deleting it."""
