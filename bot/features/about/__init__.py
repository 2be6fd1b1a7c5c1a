"""Help, sources and privacy."""
