"""The checks that one thing goes by one name, and the index that they share."""
