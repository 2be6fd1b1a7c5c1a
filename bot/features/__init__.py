"""One folder for each thing that a member comes for. None imports another."""
