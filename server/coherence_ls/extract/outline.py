"""The headings, clauses and list items that are open at a place in a document."""

from enum import IntEnum
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from coherence_ls.extract.numbering import Count, enumerators, is_within, joined, likely_readings, readings
from coherence_ls.extract.roles import in_role, roles
from coherence_ls.extract.sentences import last_sentence
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, BlockKind

_DEEPEST = 24
_STYLES_BEFORE_REUSE = 3  # as in (1)(i)(A)(1)


class Rank(IntEnum):
    HEADING = 0
    TITLE = 1  # a line in bold type
    NUMBERED = 2  # "405.7"
    ITEM = 3  # "(b)", "1." or a bullet
    PARAGRAPH = 4  # it stays open for the list or table that it may introduce


class Frame(Struct, frozen=True, gc=False):
    """An open block, and what those under it inherit."""

    rank: Rank
    level: int
    inherited: Context
    label: str = ""
    count: Count | None = None
    has_role: bool = False  # it opens an exception or an aside
    is_bare: bool = False  # it has no text after its title


ROOT = Frame(Rank.HEADING, -1, Context())


class Outline:
    def __init__(self, frames: tuple[Frame, ...], previous: str, language: str) -> None:
        self.frames = list(frames)
        self.previous = previous
        self._language = language
        self._roles = roles(language)

    def heading(self, block: Block) -> Context:
        frames, label = self.frames, block.label
        while frames[-1].rank > Rank.HEADING or not _holds(frames[-1], block):
            frames.pop()
        parent = frames[-1].inherited
        clause = label or parent.clause
        if enumerators(label) and not label.isdecimal() and parent.clause:
            clause = joined(parent.clause, label)
        headings = (*parent.headings, block.text) if block.text else parent.headings
        context = Context(clause, headings, exception=parent.exception, aside=parent.aside)
        context = in_role(context, self._roles.heading.match(block.text))
        self._push(Frame(Rank.HEADING, block.level, context, label))
        self.previous = ""
        return self._roles.boxed(context, block)

    def prose(self, block: Block, upcoming: list[str]) -> Context:
        """Enter a paragraph or an item. `upcoming` holds the next few labels, which settle what "(i)" is."""
        opener = self._roles.opener(block)
        rank, parent, count = self._enter(block, upcoming, has_role=opener is not None)
        title = "" if opener else block.text[: block.title_end].rstrip(".: ")
        context = Context(
            parent.clause,
            (*parent.headings, title) if title else parent.headings,
            parent.lead_ins if rank is Rank.ITEM or block.level else (),
            self.previous if rank >= Rank.ITEM else "",
            parent.exception,
            parent.aside,
        )
        context = in_role(context, opener)
        body = block.text[max(block.title_end, opener.end() if opener else 0) :].lstrip()
        ending = last_sentence(body, self._language)
        is_first_item = opener is not None and body.startswith(("1. ", "(1) "))  # "EXCEPTIONS: 1. …"
        if not opener or rank is not Rank.PARAGRAPH or is_first_item or not body.endswith("."):
            lead_ins = (*context.lead_ins, ending) if ending and not is_first_item else context.lead_ins
            inherited = Context(context.clause, context.headings, lead_ins, "", context.exception, context.aside)
            self._push(Frame(rank, block.level, inherited, block.label, count, opener is not None, not body))
        own = self._roles.boxed(context, block)
        if own.aside == parent.aside:
            self.previous = ending
        return own

    def around(self, block: Block) -> Context:
        """The context of a block that opens nothing, such as a table or a listing."""
        holder = ROOT
        for frame in self.frames:
            # A table after a list of exceptions belongs to the rule.
            ends_role = frame.rank is Rank.PARAGRAPH and frame.has_role and frame is not self.frames[-1]
            if frame.rank >= Rank.ITEM and (frame.level > block.level or (ends_role and frame.level == block.level)):
                break
            holder = frame
        opener = self._roles.opener(block) if block.kind is BlockKind.FIELD else None
        return self._roles.boxed(in_role(holder.inherited, opener), block)

    def _enter(self, block: Block, upcoming: list[str], has_role: bool) -> tuple[Rank, Context, Count | None]:
        """Close what the block ends. Give its rank, what it inherits, and its place among its siblings."""
        if steps := enumerators(block.label):
            return Rank.ITEM, *self._enumerated(steps, block, upcoming)
        if block.kind is BlockKind.ITEM and len(block.label) < 2:
            self._leave_lists(block.level - 1)
            return Rank.ITEM, self.frames[-1].inherited, None
        if block.label:
            return Rank.NUMBERED, self._numbered(block), None
        is_title = 0 < block.title_end == len(block.text) and not block.text.endswith((".", ":"))
        if is_title and not (has_role or block.level or block.box):
            return Rank.TITLE, self._titled(), None
        return Rank.PARAGRAPH, self._plain(block, has_role), None

    def _push(self, frame: Frame) -> None:
        del self.frames[_DEEPEST:]
        self.frames.append(frame)

    def _leave_lists(self, level: int) -> None:
        """Close what is nested more deeply than `level`."""
        while self.frames[-1].rank >= Rank.ITEM and self.frames[-1].level > level:
            self.frames.pop()

    def _titled(self) -> Context:
        while self.frames[-1].rank > Rank.HEADING:
            if self.frames[-1].rank is Rank.NUMBERED:
                return self.frames[-1].inherited
            self.frames.pop()
        return self.frames[-1].inherited

    def _numbered(self, block: Block) -> Context:
        frames = self.frames
        while frames[-1].rank > Rank.TITLE and not is_within(block.label, frames[-1].label):
            frames.pop()
        if frames[-1].rank is Rank.TITLE and frames[-2].rank is Rank.NUMBERED:
            title = frames.pop().inherited.headings[-1:]
            parent = self._numbered(block)
            return parent if block.title_end else replace(parent, headings=parent.headings + title)
        return replace(frames[-1].inherited, clause=block.label, lead_ins=())

    def _plain(self, block: Block, has_role: bool) -> Context:
        frames = self.frames
        self._leave_lists(block.level)
        if frames[-1].rank is Rank.PARAGRAPH and (last := frames.pop()).has_role and last.is_bare and not has_role:
            return last.inherited  # "EXCEPTION:" on a line of its own
        # A paragraph after a list that another one introduced is no part of the last item. The items stay open all
        # the same, in case the list goes on.
        for below, frame in enumerate(frames[1:]):
            if frame.rank is Rank.PARAGRAPH and frame.level == block.level and (frame.has_role or not has_role):
                if frame.has_role:
                    del frames[below + 1 :]
                return frames[below].inherited
        inherited = frames[-1].inherited
        return replace(inherited, lead_ins=inherited.lead_ins[:-1]) if block.level else inherited

    def _enumerated(self, steps: tuple[str, ...], block: Block, upcoming: list[str]) -> tuple[Context, Count]:
        self._leave_lists(block.level)
        count = self._place(steps[0], block.level, upcoming)
        for step, inner in pairwise(steps):
            self._push(Frame(Rank.ITEM, block.level, self._sub_clause(step), step, count))
            count = min(readings(inner), key=lambda reading: reading.ordinal)
        return self._sub_clause(steps[-1]), count

    def _sub_clause(self, step: str) -> Context:
        """Exceptions stay in their rule's clause, and a list "1.", "2." under 3.2 makes no clauses 3.2.1 and 3.2.2."""
        parent = self.frames[-1]
        is_plain_list = step.isdecimal() and (parent.count is None or parent.label.isdecimal())
        if is_plain_list or any(frame.has_role and frame.rank is Rank.PARAGRAPH for frame in self.frames):
            return parent.inherited
        return replace(parent.inherited, clause=joined(parent.inherited.clause, step))

    def _place(self, step: str, level: int, upcoming: list[str]) -> Count:
        """Close frames until the parent of this enumerator is on top."""
        frames = self.frames
        options = likely_readings(step, upcoming)
        peers = [(index, frame.count) for index, frame in enumerate(frames) if frame.count and frame.level == level]
        for depth, peer in reversed(peers):
            if (following := Count(peer.style, peer.ordinal + 1)) in options:
                del frames[depth:]
                return following
        count = min(options, key=lambda option: option.ordinal)
        index = next((index for index, peer in reversed(peers) if peer.style == count.style), None)
        if index is None:
            if level and frames[-1].rank is Rank.ITEM and not frames[-1].count:
                self._leave_lists(level - 1)
        elif count.ordinal == 1 and frames[-1].rank is Rank.PARAGRAPH:
            del frames[index:-1]  # a new list, with its own lead-in
        elif count.ordinal > 1 or len(frames) - index < _STYLES_BEFORE_REUSE:
            del frames[index:]
        return count


def _holds(frame: Frame, heading: Block) -> bool:
    """Numbers say more than the size of type, which converters often get wrong."""
    if is_within(heading.label, frame.label):
        return True
    are_numbered = "." in heading.label and "." in frame.label
    return frame.level < heading.level and not are_numbered
