"""Running the bot as a service: settings, starting, stopping and looking after its data."""
