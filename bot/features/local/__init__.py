"""Running a model on one's own machine."""
