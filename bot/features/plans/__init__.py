"""Which subscription to get."""
