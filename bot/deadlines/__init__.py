"""What the bot does by itself when a scene waits too long."""
