"""What the bot keeps, as immutable values: tables, characters, scenes and rolls."""
