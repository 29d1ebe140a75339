"""A Document becomes facts. Nothing here knows more than one document."""
