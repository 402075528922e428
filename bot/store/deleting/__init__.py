"""Deleting what is kept about a table, a server or a person."""
