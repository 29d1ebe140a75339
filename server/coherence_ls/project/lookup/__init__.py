"""Answers to a writer's questions about a place in a file. Nothing here knows the protocol."""
