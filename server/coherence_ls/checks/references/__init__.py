"""Resolve every citation, and report those that cannot be trusted."""
