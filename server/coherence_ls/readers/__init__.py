"""A file's text becomes a Document. Nothing outside this package knows a format."""
