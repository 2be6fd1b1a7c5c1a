"""Voting, check-ins and following."""
