"""Pure functions from source rows to rankings. No I/O and no clock."""
