"""From words to terms, and back. The vocabulary is data."""
