"""The index over all statements, and how alike two of them are."""
