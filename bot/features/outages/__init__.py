"""What the makers' status pages report."""
