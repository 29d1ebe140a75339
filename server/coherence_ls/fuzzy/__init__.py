"""Fuzzy systems. Arrays in, arrays out; nothing here knows a document."""
