"""Rankings and picks, and why a model stands where it does."""
