"""Find incoherences in technical documents."""

__version__ = "0.5.0"
