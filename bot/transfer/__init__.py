"""Characters, tables and personal data, as files going out and coming in."""
