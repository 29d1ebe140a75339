"""The file of accepted findings."""

from msgspec import Struct

from coherence_ls.project.journal import Journal


class Waiver(Struct, frozen=True, kw_only=True, omit_defaults=True):
    file: str  # from the root, with "/"
    id: str  # of the finding
    code: str = ""
    text: str = ""
    against: str = ""  # the file that holds the other passage
    reason: str
    message: str = ""  # what was accepted, for whoever reviews the change, and for `relabelled`


_JOURNAL = Journal("coherence-waivers.jsonl", 1, Waiver, "a waiver")
FILE_NAME, MERGE_RULE = _JOURNAL.name, _JOURNAL.merge_rule
read, add, remove = _JOURNAL.read, _JOURNAL.add, _JOURNAL.remove
