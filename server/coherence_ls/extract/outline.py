"""The headings, clauses and list items that are open at a place in a document."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from coherence_ls.extract.numbering import Count, enumerators, is_within, joined, readings
from coherence_ls.extract.roles import roles
from coherence_ls.extract.sentences import last_sentence
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, BlockKind

_DEEPEST = 24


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
        opener = self._roles.opener.match(block.text)
        role = opener.lastgroup if opener else None
        # A section of "Notes" on a drawing or in a specification binds like any other.
        context = Context(clause, headings, exception=parent.exception or role == "exception", aside=parent.aside)
        self._push(Frame(Rank.HEADING, block.level, context, label))
        self.previous = ""
        return context

    def prose(self, block: Block, upcoming: list[str]) -> Context:
        """Enter a paragraph or an item. `upcoming` holds the next few labels, which settle what "(i)" is."""
        opener = self._roles.opener.match(block.text)
        count = None
        if steps := enumerators(block.label):
            rank = Rank.ITEM
            parent, count = self._enumerated(steps, block, upcoming)
        elif block.kind is BlockKind.ITEM and len(block.label) < 2:
            rank, parent = Rank.ITEM, self._bulleted(block)
        elif block.label:
            rank, parent = Rank.NUMBERED, self._numbered(block)
        elif not opener and not block.level and 0 < block.title_end == len(block.text) and block.text[-1] not in ".:":
            rank, parent = Rank.TITLE, self._titled()
        else:
            rank, parent = Rank.PARAGRAPH, self._plain(block, is_attached=opener is not None)
        body = block.text[max(block.title_end, opener.end() if opener else 0) :].lstrip()
        context = self._own(block, parent, opener.lastgroup if opener else None, rank)
        ending = last_sentence(body, self._language)
        introduces = ending and not (opener and body[0].isdigit())  # "EXCEPTIONS: 1. …" is itself the first item
        lead_ins = (*context.lead_ins, ending) if introduces else context.lead_ins
        inherited = Context(context.clause, context.headings, lead_ins, "", context.exception, context.aside)
        self._push(Frame(rank, block.level, inherited, block.label, count))
        if block.box:
            return self.boxed(context, block)
        if not (opener and opener["aside"]):
            self.previous = ending
        return context

    def around(self, block: Block) -> Context:
        """The context of a block that opens nothing, such as a table or a listing."""
        for frame in reversed(self.frames):
            if frame.rank is not Rank.PARAGRAPH or not frame.inherited.aside:
                return self.boxed(frame.inherited, block)
        return ROOT.inherited

    def boxed(self, context: Context, block: Block) -> Context:
        named = self._roles.box.match(block.box) if block.box else None
        return replace(context, **{named.lastgroup: True}) if named and named.lastgroup else context

    def _own(self, block: Block, parent: Context, role: str | None, rank: Rank) -> Context:
        title = block.text[: block.title_end].rstrip(".: ") if block.title_end and not role else ""
        return Context(
            parent.clause,
            (*parent.headings, title) if title else parent.headings,
            parent.lead_ins if rank is Rank.ITEM or block.level else (),
            self.previous if rank >= Rank.ITEM else "",
            parent.exception or role == "exception",
            parent.aside or role == "aside",
        )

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

    def _bulleted(self, block: Block) -> Context:
        self._leave_lists(block.level - 1)
        return self.frames[-1].inherited

    def _plain(self, block: Block, is_attached: bool) -> Context:
        frames = self.frames
        self._leave_lists(block.level)
        if frames[-1].rank is Rank.PARAGRAPH:
            frames.pop()
        # A paragraph after a list that another one introduced is no part of the last item. The items stay open all
        # the same, in case the list goes on.
        for below, frame in enumerate(frames[1:]):
            if frame.rank is Rank.PARAGRAPH and frame.level == block.level:
                closes_role = frame.inherited.exception or frame.inherited.aside
                if closes_role or not is_attached:
                    parent = frames[below].inherited
                    if closes_role:
                        del frames[below + 1 :]
                    return parent
        inherited = frames[-1].inherited
        return replace(inherited, lead_ins=inherited.lead_ins[:-1]) if block.level else inherited

    def _enumerated(self, steps: tuple[str, ...], block: Block, upcoming: list[str]) -> tuple[Context, Count]:
        self._leave_lists(block.level)
        for index, step in enumerate(steps, 1):
            count = self._place(step, block, upcoming if index == len(steps) else [], is_first=index == 1)
            parent = self.frames[-1]
            context = parent.inherited
            # An ordinary numbered list under 3.2 does not make clauses 3.2.1 and 3.2.2.
            is_clause = not step.isdecimal() or parent.count is not None
            if is_clause and not (context.exception or context.aside):
                is_in_plain_list = parent.count is not None and parent.label.isdecimal() and step.isdecimal()
                context = context if is_in_plain_list else replace(context, clause=joined(context.clause, step))
            if index < len(steps):
                self._push(Frame(Rank.ITEM, block.level, context, step, count))
        return context, count

    def _place(self, step: str, block: Block, upcoming: list[str], is_first: bool) -> Count:
        """Close frames until the parent of this enumerator is on top."""
        frames = self.frames
        options = readings(step)
        if len(options) > 1 and _goes_on(options[1], options[0], upcoming):
            options = options[1:]
        siblings = [
            (index, frame.count)
            for index, frame in reversed(list(enumerate(frames)))
            if frame.count and frame.level == block.level and is_first
        ]
        for index, sibling in siblings:
            for option in options:
                if option.style == sibling.style and option.ordinal == sibling.ordinal + 1:
                    del frames[index:]
                    return option
        count = min(options, key=lambda option: option.ordinal)
        for index, sibling in siblings:
            if sibling.style == count.style:
                if count.ordinal == 1 and frames[-1].rank is Rank.PARAGRAPH:
                    del frames[index:-1]  # a new list, with its own lead-in
                elif count.ordinal > 1 or len(frames) - index < 3:
                    del frames[index:]
                return count
        if is_first and block.level and frames[-1].rank is Rank.ITEM and not frames[-1].count:
            self._leave_lists(block.level - 1)
        return count


def _holds(frame: Frame, heading: Block) -> bool:
    """Numbers say more than the size of type, which converters often get wrong."""
    if is_within(heading.label, frame.label):
        return True
    are_numbered = "." in heading.label and "." in frame.label
    return frame.level < heading.level and not are_numbered


def _goes_on(numeral: Count, letter: Count, upcoming: list[str]) -> bool:
    """Whether the next label in either style shows that "(i)" is a numeral: "(ii)" comes before "(j)" or "(i)"."""
    for label in upcoming:
        for count in readings(steps[0]) if (steps := enumerators(label)) else ():
            if count.style == numeral.style:
                return count.ordinal == numeral.ordinal + 1
            if count.style == letter.style:
                return False
    return False
