"""Fuzz the parsers with atheris: `python -m tools.fuzz --help`."""
