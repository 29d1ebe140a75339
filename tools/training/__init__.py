"""Turn the training projects into examples, and fit what `rules/` ships."""
