"""What a model does, in the names and units of its table."""
