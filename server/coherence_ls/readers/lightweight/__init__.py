"""What the readers of reStructuredText and AsciiDoc share."""
