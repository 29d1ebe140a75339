"""The weights that a team sets for itself."""

from typing import Annotated

from msgspec import Meta, Struct

Weight = Annotated[float, Meta(ge=0, le=1)]


class Overrides(Struct, frozen=True, forbid_unknown_fields=True):
    """The table `[ask]` of the configuration."""

    words: Annotated[dict[str, Weight], Meta(description="For a word, how much it tells, from 0 to 1.")] = {}
    clauses: Annotated[
        dict[str, dict[str, Weight]],
        Meta(description="For a clause's number or title, how far each word belongs to it, from 0 to 1."),
    ] = {}
