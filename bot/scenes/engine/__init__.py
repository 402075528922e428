"""What every kind of scene shares: the pipeline, views, saving and undo."""
