"""What can be said about a model: pure functions of it and its data."""
