"""What to tell a member: picks, places, verdicts, fits and bills."""
