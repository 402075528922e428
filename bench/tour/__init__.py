"""Every command, button, form and autocomplete, one at a time."""
