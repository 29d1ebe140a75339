"""What must hold for every reader, whatever is typed."""

from coherence_ls import readers
from coherence_ls.extract.context import contexts
from coherence_ls.readers import memo


def assert_pieces_cover(block, start, source):
    covered = 0
    for piece in block.pieces:
        assert covered == piece.text_start < piece.text_end
        assert 0 <= piece.source_start <= piece.source_end <= len(source) - start
        covered = piece.text_end
    assert covered == len(block.text)
    assert all(0 <= mark.start <= mark.end <= len(block.text) for mark in block.marks)


def edited(generator, text, insertion, times):
    """A text after each of many edits, in which `insertion()` replaces one character."""
    versions = [text]
    for _ in range(times):
        place = generator.randrange(len(versions[-1]) + 1)
        versions.append(versions[-1][:place] + insertion() + versions[-1][place + 1 :])
    return versions


def assert_memos_change_nothing(path, versions, monkeypatch):
    def results():
        documents = [readers.read(path, version) for version in versions]
        return [(document, contexts(document, "en")) for document in documents]

    remembered = results()
    monkeypatch.setattr(memo.Memo, "get", lambda self, key, size: self._compute(key))
    assert results() == remembered
