"""What a campaign keeps in SQL: prep, game sessions and past conflicts."""
