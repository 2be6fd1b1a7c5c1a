"""Models' cards, comparisons and benchmarks."""
