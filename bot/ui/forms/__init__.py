"""Forms. Each builds the same intent as a command."""
