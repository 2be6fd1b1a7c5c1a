"""What a typed name means."""
