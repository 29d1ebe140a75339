"""The language server: the only package that imports pygls or knows UTF-16."""
