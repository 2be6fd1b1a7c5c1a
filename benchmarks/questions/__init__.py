"""How well plain questions are read and answered."""
