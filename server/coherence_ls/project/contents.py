"""The text and facts of each file that has been read, with the variables that files take from each other."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from coherence_ls import readers
from coherence_ls.model.document import Block, Document, Outer, Variable
from coherence_ls.model.lines import LineIndex
from coherence_ls.project import renditions
from coherence_ls.project.config import Config
from coherence_ls.project.includes import Includes
from coherence_ls.project.loading import Content, Job, Loaded, load_file, understand, unpack
from coherence_ls.project.problem import cause, reporting
from coherence_ls.project.sharing import share
from coherence_ls.project.unread import unread_parts
from coherence_ls.project.variables import Definitions
from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.decoding import decode, read_bytes

_SMALL_PROJECT = 3_000_000  # characters; up to here, time counts for more than memory


class Contents(Mapping[str, Content]):
    def __init__(self, config: Config, on_store: Callable[[str, Content | None], None]) -> None:
        self.buffers: dict[str, str] = {}  # an editor's texts, which override the disk
        self.errors: dict[str, str] = {}  # why a file could not be taken in
        self.unread: dict[str, list[str]] = {}  # the parts of a file that were left out
        self.changed: set[str] = set()  # the files whose findings may have changed, until someone takes them out
        self.includes = Includes(config.root, self._read_included)
        self.definitions = Definitions(self._block, self._variable)
        self._language = config.options.language
        self._on_store = on_store
        self._contents: dict[str, Content] = {}
        self._outer: dict[str, Outer] = {}  # what the stored facts took from other files
        self._included_texts: dict[str, str] = {}
        self._lines: dict[str, LineIndex] = {}
        self._renditions: dict[str, str] = {}
        self._loaded_size = 0

    def __getitem__(self, path: str) -> Content:
        return self._contents[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._contents)

    def __len__(self) -> int:
        return len(self._contents)

    def job(self, path: str, outer: Outer = ()) -> Job:
        return Job(path, self._language, outer)

    def accept(self, path: str, loaded: Loaded) -> None:
        if loaded.content:
            self._loaded_size += len(loaded.content.text)
            if self._loaded_size > _SMALL_PROJECT:
                share(loaded.content.facts)
        self._store(path, loaded.content, loaded.error)

    def set_text(self, path: str, text: str) -> None:
        self.buffers[path] = text
        try:
            outer = self._outer.get(path, ())
            self._store(path, understand(self.job(path, outer), text), outer=outer)
        except Exception as error:
            self._store(path, None, cause(error))

    def forget(self, path: str) -> None:
        self._store(path, None)

    def share_variables(self) -> None:
        """Read again the files that now take other values from those that they include or are included by."""
        for path, outer in self.includes.changes().items():
            self.changed.add(path)
            if path not in self or outer == self._outer[path]:
                continue
            job = self.job(path, outer)
            with reporting(path, self.errors):
                if path in self.buffers:
                    self._store(path, understand(job, self.buffers[path]), outer=outer)
                else:
                    loaded = unpack(path, load_file(job))
                    self._store(path, loaded.content, loaded.error, outer)

    def document(self, path: str) -> Document | None:
        return self[path].facts.document if path in self else None

    def text(self, path: str) -> str:
        if path in self:
            return self[path].text
        return self.buffers.get(path, self._included_texts.get(path, ""))

    def lines(self, path: str) -> LineIndex:
        if path not in self._lines:
            self._lines[path] = LineIndex(self.text(path))
        return self._lines[path]

    def rendition(self, path: str) -> str:
        """The file in which the text of a binary one is saved."""
        if path not in self._renditions:
            self._renditions[path] = renditions.save(path, self.text(path))
        return self._renditions[path]

    def _store(self, path: str, content: Content | None, error: str = "", outer: Outer = ()) -> None:
        for table in (self._contents, self._lines, self._renditions, self.errors, self.unread):
            table.pop(path, None)
        if error:
            self.errors[path] = error
        if content:
            self._contents[path] = content
        if content and (content.facts.document.unread or readers.is_spreadsheet(path)):
            self.unread[path] = unread_parts(content)
        self.changed.add(path)
        self._outer[path] = outer
        alone = (readers.read(path, content.text) if outer else content.facts.document) if content else None
        self.includes.update(path, alone)
        if alone and alone.variables:  # the fixes of other files may point into this one
            self.changed.update(self.includes.family(path))
        self._on_store(path, content)

    def _read_included(self, path: str, suffix: str) -> Document | None:
        if path in self and path.endswith(suffix) and not self._outer[path]:
            return self[path].facts.document
        if path not in self:
            self._lines.pop(path, None)
            try:
                self._included_texts[path] = decode(read_bytes(Path(path)))
            except (OSError, UnreadableError):
                return None
        return readers.read(path + suffix, self.text(path))

    def _block(self, path: str, index: int) -> Block:
        return self[path].facts.document.blocks[index]

    def _variable(self, path: str, key: str) -> tuple[str, Variable] | None:
        if path in self and key not in dict(self._outer[path]):
            return (path, variable) if (variable := self[path].facts.document.variables.get(key)) else None
        return self.includes.definition(path, key)
