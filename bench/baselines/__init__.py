"""The two bots that Leadline is measured against. Each runs as a script."""
