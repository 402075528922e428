"""Looking after the database: backup, migration, locks and diagnosis."""
