"""The one object that both front ends call. Paths are absolute strings."""

import os
from collections.abc import Callable, Iterable

from coherence_ls import readers
from coherence_ls.checks import defects
from coherence_ls.checks.base import Source
from coherence_ls.checks.concepts.lookup import Terms
from coherence_ls.checks.engine import Engine
from coherence_ls.checks.indexing import Descriptor
from coherence_ls.checks.severity import Losses
from coherence_ls.model.document import Span
from coherence_ls.model.facts import Facts
from coherence_ls.model.finding import Coverage, Finding
from coherence_ls.model.lines import LineIndex
from coherence_ls.model.references import CitationReport, Destination
from coherence_ls.project.catalogues import Catalogues
from coherence_ls.project.config import Config
from coherence_ls.project.contents import Contents
from coherence_ls.project.expertise import Expert
from coherence_ls.project.files import Files
from coherence_ls.project.findings import finish
from coherence_ls.project.fitting import fitted
from coherence_ls.project.glossary import Glossary
from coherence_ls.project.loading import Content, Job, Stamp, load_file, load_files, stamp, unpack
from coherence_ls.project.markup import keeping_markup
from coherence_ls.project.problem import Problem, cause, reporting
from coherence_ls.project.silencing import Silencer, Waived


class Project:
    """Making one lists the files. `load` reads them all, or `unloaded`, `job` and `accept` do so one by one."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.files = Files(config)
        self.looked_at_elsewhere: set[str] = set()  # by forked copies of this project
        self._wanted_copies: list[str] = []
        self._engine = Engine(Losses(config.options.losses))
        self.catalogues = Catalogues(config)
        self._engine.references.use(self.catalogues.current())
        self._unloaded = dict.fromkeys(self.files.paths)  # an ordered set: standards come first
        self._stamps: dict[str, Stamp] = {}  # of the files that were read from disk
        self._contents = Contents(config, self._take_in)
        self._check_errors: dict[str, str] = {}
        self.includes = self._contents.includes
        self.silencer = Silencer(config.root, self._all_findings, self.text)
        self.terms = Terms(self._engine.concepts)
        self.matched = self._engine.matched
        self.expert = Expert(config.root, self._engine, self._doubt_all)
        self.glossary = Glossary(config)
        self._reload_glossary()

    def load(self, progress: Callable[[int, int], None] | None = None, only: set[str] | None = None) -> None:
        """Read what is unloaded. `progress` gets the number of files done, and their total."""
        jobs = [self.job(path) for path in self._unloaded if only is None or path in only]
        for done, (path, result) in enumerate(load_files(jobs), 1):
            self.accept(path, result)
            if progress:
                progress(done, len(jobs))
        self._contents.share_variables()

    def unloaded(self) -> list[str]:
        return list(self._unloaded)

    def job(self, path: str) -> Job:
        """The argument for `load_file`, which may run in another process."""
        return self._contents.job(path)

    def accept(self, path: str, result: bytes) -> None:
        """Take in a result of `load_file`, unless the file has been opened or removed meanwhile."""
        if path in self._unloaded:
            del self._unloaded[path]
            loaded = unpack(path, result)
            self._stamps[path] = loaded.stamp
            self._contents.accept(path, loaded)

    def set_text(self, path: str, text: str) -> None:
        """Let an editor's buffer override the disk until `close`."""
        self._unloaded.pop(path, None)
        self._stamps.pop(path, None)
        self._contents.set_text(path, text)

    def close(self, path: str) -> None:
        if self._contents.buffers.pop(path, None) is None:
            return
        if path not in self.files.paths:  # it may have been saved for the first time
            self.refresh()
        if path in self.files.paths and stamp(path):
            self._unloaded[path] = None
            self.accept(path, load_file(self.job(path)))
        else:
            self._contents.forget(path)

    def refresh(self) -> None:
        """Forget the files that are gone from disk, and list the new and changed ones as unloaded."""
        self.files = Files(self.config, self._wanted_copies)
        self.includes.forget_disk()
        self._reload_glossary()
        self._engine.references.use(self.catalogues.current())
        self.expert.reload()
        if self.silencer.reload():
            self._doubt_all()
        for path in (self._stamps.keys() | self._unloaded.keys()) - self.files.paths:
            self._stamps.pop(path, None)
            self._unloaded.pop(path, None)
            self._contents.forget(path)
        for path in self.files.paths:
            if path not in self._contents.buffers and (path not in self._stamps or self._stamps[path] != stamp(path)):
                self._unloaded[path] = None

    def want_copy(self, path: str) -> None:
        """Read a reviewed copy in place of its original."""
        self._wanted_copies.append(path)
        self.refresh()

    def owns(self, path: str) -> bool:
        return self.files.admits(path)

    def has(self, path: str) -> bool:
        """Whether the file has been understood."""
        return path in self._contents

    def is_standard(self, path: str) -> bool:
        return self.files.rank(path) is not None

    def paths(self) -> list[str]:
        """The files that have been understood, standards included."""
        return sorted(self._contents)

    def looked_at(self) -> set[str]:
        """The files and folders, there or not, that includes and links have led to."""
        return self.includes.tried | self._engine.references.looked_at() | self.looked_at_elsewhere

    def stale(self) -> set[str]:
        """The files whose findings may have changed since this was last asked."""
        self._contents.share_variables()
        stale, self._contents.changed = self._contents.changed, set()
        return stale | self._engine.stale()

    def findings(self, path: str) -> list[Finding]:
        """In order of position, with hints and mirrors, without what is waived. A standard has none."""
        return self.silencer.sort(path)[0]

    def waived(self, path: str) -> list[Waived]:
        """The findings that a waiver or a comment has silenced, each with its reason."""
        return [] if self.silencer.is_idle else self.silencer.sort(path)[1]

    def waive(self, findings: Iterable[Finding], reason: str) -> None:
        """Add to the file of waivers. Raises UnreadableError or OSError, and then that file is as it was."""
        self.silencer.waive(findings, reason)
        self._doubt_all()

    def _all_findings(self, path: str, matched_only: bool = False) -> list[Finding]:
        self._contents.share_variables()
        if self._is_judged(path):
            if not matched_only:
                self._check_errors.pop(path, None)
            with reporting(path, self._check_errors):
                checker = self._engine.matched if matched_only else self._engine
                faults = (*self.facts(path).document.defects, *self.includes.defects(path))
                found = [*checker.findings(path), *(defects.finding(path, fault) for fault in faults)]
                found = finish(self.expert.corrected(found), self._name(path), self.config.options.severity)
                return self.as_written(found)
        return []

    def as_written(self, findings: Iterable[Finding]) -> list[Finding]:
        """With their fixes moved from the text as read to the markup."""
        narrowed = (
            keeping_markup(f, self.text, self._contents.document) for f in self._contents.definitions.applied(findings)
        )
        return [fitted(finding, self.text) for finding in narrowed]

    def coverage(self, path: str) -> Coverage:
        self._contents.share_variables()
        if self._is_judged(path):
            with reporting(path, self._check_errors):
                return self._engine.coverage(path)
        return Coverage()

    def citations(self, path: str) -> list[CitationReport]:
        """Every citation in a file, in order, with its status and what it points at."""
        self._contents.share_variables()
        return self._engine.references.citations(path) if path in self._contents else []

    def targets(self, path: str) -> list[Destination]:
        """All that can be cited in a file, in order."""
        return self._engine.references.targets(path) if path in self._contents else []

    def descriptors(self, path: str) -> list[Descriptor]:
        """The standards that a document is about, heaviest first."""
        return self._engine.uncited.descriptors(path)

    def facts(self, path: str) -> Facts:
        return self._contents[path].facts

    def text(self, path: str) -> str:
        """Empty for a file that has not been read."""
        return self._contents.text(path)

    def lines(self, path: str) -> LineIndex:
        return self._contents.lines(path)

    def where(self, span: Span) -> str:
        """The place in a binary file, for a person: "3.2 Ramp, table 2, row 4". Empty in a text file."""
        return self.facts(span.path).document.where(span.start) if span.path in self._contents else ""

    def viewable(self, path: str) -> str:
        """The file in which an editor can show `text(path)`: the file itself, or the rendition of a binary one."""
        return self._contents.rendition(path) if readers.is_binary(path) else path

    @property
    def problems(self) -> list[Problem]:
        failures = {path: cause(error) for path, error in self._engine.failures().items()}
        errors = self._check_errors | failures | self._contents.errors
        return sorted(
            {
                *self.files.problems,
                *self.catalogues.problems,
                *(Problem(path, part) for path, parts in self._contents.unread.items() for part in parts),
                *self.silencer.problems,
                *self.expert.problems,
                *self.glossary.problems,
                *(Problem(path, message) for path, message in errors.items()),
            }
        )

    def _take_in(self, path: str, content: Content | None) -> None:
        self._check_errors.pop(path, None)
        self._contents.changed.update(self.silencer.update(path, content))
        with reporting(path, self._contents.errors):
            name, rank, aliases = self._name(path), self.files.rank(path), self.catalogues.aliases(path)
            source = Source(content.facts, name, rank, content.text, aliases) if content else None
            self._engine.update(path, source)

    def _doubt_all(self) -> None:
        self._contents.changed.update(self._contents)

    def _reload_glossary(self) -> None:
        if self.glossary.reload():
            self._engine.set_glossary(self.glossary.entries)

    def _is_judged(self, path: str) -> bool:
        return path in self._contents and path not in self._contents.errors and not self.is_standard(path)

    def _name(self, path: str) -> str:
        return os.path.relpath(path, self.config.root).replace(os.sep, "/")
