"""The one object that both front ends call. Paths are absolute strings."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from coherence_ls import readers
from coherence_ls.checks import defects
from coherence_ls.checks.base import Source
from coherence_ls.checks.concepts.lookup import Terms
from coherence_ls.checks.engine import Engine
from coherence_ls.checks.indexing import Descriptor
from coherence_ls.checks.severity import Losses
from coherence_ls.model.document import Block, Document, Outer, Span, Variable
from coherence_ls.model.facts import Facts
from coherence_ls.model.finding import Coverage, Finding
from coherence_ls.model.lines import LineIndex
from coherence_ls.model.references import CitationReport, Destination
from coherence_ls.project import renditions
from coherence_ls.project.catalogues import Catalogues
from coherence_ls.project.config import Config
from coherence_ls.project.expertise import Expert
from coherence_ls.project.files import Files
from coherence_ls.project.findings import finish
from coherence_ls.project.fitting import fitted
from coherence_ls.project.glossary import Glossary
from coherence_ls.project.includes import Includes
from coherence_ls.project.loading import Content, Job, Stamp, load_file, load_files, stamp, understand, unpack
from coherence_ls.project.markup import keeping_markup
from coherence_ls.project.problem import Problem, cause
from coherence_ls.project.silencing import Silencer, Waived
from coherence_ls.project.unread import unread_parts
from coherence_ls.project.variables import Definitions
from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.decoding import decode, read_bytes

__all__ = ["Project", "load_file"]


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
        self._buffers: dict[str, str] = {}
        self._contents: dict[str, Content] = {}
        self._lines: dict[str, LineIndex] = {}
        self._renditions: dict[str, str] = {}
        self._read_errors: dict[str, str] = {}
        self._unread: dict[str, list[str]] = {}
        self._check_errors: dict[str, str] = {}
        self._changed: set[str] = set()
        self.includes = Includes(config.root, self._read_included)
        self._outer: dict[str, Outer] = {}  # what the stored facts took from other files
        self._included_texts: dict[str, str] = {}
        self._definitions = Definitions(self._block, self._variable)
        self.silencer = Silencer(config.root, self._all_findings, self.text)
        self.terms = Terms(self._engine.concepts)
        self.matched = self._engine.matched
        self.expert = Expert(config.root, self._engine, lambda: self._changed.update(self._contents))
        self.glossary = Glossary(config)
        self._reload_glossary()

    def load(self, progress: Callable[[int, int], None] | None = None, only: set[str] | None = None) -> None:
        """Read what is unloaded. `progress` gets the number of files done, and their total."""
        jobs = [self.job(path) for path in self._unloaded if only is None or path in only]
        for done, (path, result) in enumerate(load_files(jobs), 1):
            self.accept(path, result)
            if progress:
                progress(done, len(jobs))
        self._share_variables()

    def unloaded(self) -> list[str]:
        return list(self._unloaded)

    def job(self, path: str) -> Job:
        """The argument for `load_file`, which may run in another process."""
        return Job(path, self.config.options.language)

    def accept(self, path: str, result: bytes) -> None:
        """Take in a result of `load_file`, unless the file has been opened or removed meanwhile."""
        if path in self._unloaded:
            del self._unloaded[path]
            loaded = unpack(path, result)
            self._stamps[path] = loaded.stamp
            self._store(path, loaded.content, loaded.error)

    def set_text(self, path: str, text: str) -> None:
        """Let an editor's buffer override the disk until `close`."""
        self._buffers[path] = text
        self._unloaded.pop(path, None)
        self._stamps.pop(path, None)
        try:
            outer = self._outer.get(path, ())
            self._store(path, understand(replace(self.job(path), outer=outer), text), outer=outer)
        except Exception as error:
            self._store(path, None, cause(error))

    def close(self, path: str) -> None:
        if self._buffers.pop(path, None) is None:
            return
        if path not in self.files.paths:  # it may have been saved for the first time
            self.refresh()
        if path in self.files.paths and stamp(path):
            self._unloaded[path] = None
            self.accept(path, load_file(self.job(path)))
        else:
            self._store(path, None)

    def refresh(self) -> None:
        """Forget the files that are gone from disk, and list the new and changed ones as unloaded."""
        self.files = Files(self.config, self._wanted_copies)
        self.includes.forget_disk()
        self._reload_glossary()
        self._engine.references.use(self.catalogues.current())
        self.expert.reload()
        if self.silencer.reload():
            self._changed.update(self._contents)
        for path in (self._stamps.keys() | self._unloaded.keys()) - self.files.paths:
            self._stamps.pop(path, None)
            self._unloaded.pop(path, None)
            self._store(path, None)
        for path in self.files.paths:
            if path not in self._buffers and (path not in self._stamps or self._stamps[path] != stamp(path)):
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
        self._share_variables()
        stale, self._changed = self._changed, set()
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
        self._changed.update(self._contents)

    def _all_findings(self, path: str, matched_only: bool = False) -> list[Finding]:
        self._share_variables()
        if self._is_judged(path):
            if not matched_only:
                self._check_errors.pop(path, None)
            with self._reporting(path, self._check_errors):
                checker = self._engine.matched if matched_only else self._engine
                faults = (*self.facts(path).document.defects, *self.includes.defects(path))
                found = [*checker.findings(path), *(defects.finding(path, fault) for fault in faults)]
                found = finish(self.expert.corrected(found), self._name(path), self.config.options.severity)
                return self.as_written(found)
        return []

    def as_written(self, findings: Iterable[Finding]) -> list[Finding]:
        """With their fixes moved from the text as read to the markup."""
        narrowed = (keeping_markup(f, self.text, self._document) for f in self._definitions.applied(findings))
        return [fitted(finding, self.text) for finding in narrowed]

    def coverage(self, path: str) -> Coverage:
        self._share_variables()
        if self._is_judged(path):
            with self._reporting(path, self._check_errors):
                return self._engine.coverage(path)
        return Coverage()

    def citations(self, path: str) -> list[CitationReport]:
        """Every citation in a file, in order, with its status and what it points at."""
        self._share_variables()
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
        if path in self._contents:
            return self._contents[path].text
        return self._buffers.get(path, self._included_texts.get(path, ""))

    def lines(self, path: str) -> LineIndex:
        if path not in self._lines:
            self._lines[path] = LineIndex(self.text(path))
        return self._lines[path]

    def where(self, span: Span) -> str:
        """The place in a binary file, for a person: "3.2 Ramp, table 2, row 4". Empty in a text file."""
        return self.facts(span.path).document.where(span.start) if span.path in self._contents else ""

    def viewable(self, path: str) -> str:
        """The file in which an editor can show `text(path)`: the file itself, or the rendition of a binary one."""
        if not readers.is_binary(path):
            return path
        if path not in self._renditions:
            self._renditions[path] = renditions.save(path, self.text(path))
        return self._renditions[path]

    @property
    def problems(self) -> list[Problem]:
        failures = {path: cause(error) for path, error in self._engine.failures().items()}
        errors = self._check_errors | failures | self._read_errors
        return sorted(
            {
                *self.files.problems,
                *self.catalogues.problems,
                *(Problem(path, part) for path, parts in self._unread.items() for part in parts),
                *self.silencer.problems,
                *self.expert.problems,
                *self.glossary.problems,
                *(Problem(path, message) for path, message in errors.items()),
            }
        )

    def _store(self, path: str, content: Content | None, error: str = "", outer: Outer = ()) -> None:
        for table in (self._contents, self._lines, self._renditions, self._read_errors, self._check_errors):
            table.pop(path, None)
        if error:
            self._read_errors[path] = error
        if content:
            self._contents[path] = content
        self._unread.pop(path, None)
        if content and (content.facts.document.unread or readers.is_spreadsheet(path)):
            self._unread[path] = unread_parts(content)
        self._changed.add(path)
        self._changed.update(self.silencer.update(path, content))
        self._outer[path] = outer
        alone = (readers.read(path, content.text) if outer else content.facts.document) if content else None
        self.includes.update(path, alone)
        if alone and alone.variables:  # the fixes of other files may point into this one
            self._changed.update(self.includes.family(path))
        with self._reporting(path, self._read_errors):
            name, rank, aliases = self._name(path), self.files.rank(path), self.catalogues.aliases(path)
            source = Source(content.facts, name, rank, content.text, aliases) if content else None
            self._engine.update(path, source)

    def _reload_glossary(self) -> None:
        if self.glossary.reload():
            self._engine.set_glossary(self.glossary.entries)

    def _share_variables(self) -> None:
        """Read again the files that now take other values from those that they include or are included by."""
        for path, outer in self.includes.changes().items():
            self._changed.add(path)
            if path not in self._contents or outer == self._outer[path]:
                continue
            job = replace(self.job(path), outer=outer)
            with self._reporting(path, self._read_errors):
                if path in self._buffers:
                    self._store(path, understand(job, self._buffers[path]), outer=outer)
                else:
                    loaded = unpack(path, load_file(job))
                    self._store(path, loaded.content, loaded.error, outer)

    def _read_included(self, path: str, suffix: str) -> Document | None:
        if path in self._contents and path.endswith(suffix) and not self._outer[path]:
            return self.facts(path).document
        if path not in self._contents:
            self._lines.pop(path, None)
            try:
                self._included_texts[path] = decode(read_bytes(Path(path)))
            except (OSError, UnreadableError):
                return None
        return readers.read(path + suffix, self.text(path))

    def _block(self, path: str, index: int) -> Block:
        return self.facts(path).document.blocks[index]

    def _variable(self, path: str, key: str) -> tuple[str, Variable] | None:
        if path in self._contents and key not in dict(self._outer[path]):
            return (path, variable) if (variable := self.facts(path).document.variables.get(key)) else None
        return self.includes.definition(path, key)

    def _document(self, path: str) -> Document | None:
        return self.facts(path).document if path in self._contents else None

    def _is_judged(self, path: str) -> bool:
        return path in self._contents and path not in self._read_errors and not self.is_standard(path)

    def _name(self, path: str) -> str:
        return os.path.relpath(path, self.config.root).replace(os.sep, "/")

    @staticmethod
    @contextmanager
    def _reporting(path: str, errors: dict[str, str]) -> Iterator[None]:
        """An exception over one file takes down nothing else."""
        try:
            yield
        except Exception as error:
            errors[path] = cause(error)
