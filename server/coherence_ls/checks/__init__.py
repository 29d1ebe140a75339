"""One module for each code, and the checkers that run them."""
