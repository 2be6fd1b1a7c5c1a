"""Releases, and what moved."""
