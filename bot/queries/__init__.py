"""All that a member can ask for, as typed values. Features link to each other through these."""
