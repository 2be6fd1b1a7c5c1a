"""For moderators and owners."""
