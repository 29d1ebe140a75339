"""What the editor's own settings decide. All else is in the project's configuration."""

from msgspec import Struct

SECTION = "coherence"


class Settings(Struct, frozen=True, rename="camel"):
    """From `initializationOptions`, or our section of the editor's settings."""

    hints: bool = False
    inlay_hints: bool = False
    closed_files: bool = True
