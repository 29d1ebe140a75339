import codecs
import os

import pytest

from coherence_ls.project.problem import RefusalError
from coherence_ls.project.writing import encode_like, write_atomically


def test_permissions_and_links_are_kept(write):
    root = write({"real/a.md": "old"})
    (root / "real/a.md").chmod(0o640)
    (root / "link.md").symlink_to("real/a.md")
    write_atomically(root / "link.md", b"new", replacing=b"old")
    assert (root / "link.md").is_symlink()
    assert (root / "real/a.md").read_text() == "new"
    assert (root / "real/a.md").stat().st_mode & 0o777 == 0o640


def test_the_time_of_change_moves_on(write):
    file = write({"a.md": "old"}) / "a.md"
    os.utime(file, (1, 1))
    write_atomically(file, b"new")
    assert file.stat().st_mtime > 1


@pytest.mark.parametrize("cause", ["changed by another", "read-only", "No space"])
def test_a_refusal_leaves_nothing_behind(write, monkeypatch, cause):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    file = write({"a.md": "old"}) / "a.md"
    if cause == "read-only":
        file.chmod(0o444)
    if cause == "No space":
        monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(RefusalError, match=cause):
        write_atomically(file, b"new", replacing=b"older" if "changed" in cause else b"old")
    assert [(each.name, each.read_text()) for each in file.parent.iterdir()] == [("a.md", "old")]


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "windows-1252"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_encoding_and_byte_order_mark_are_kept(mark, encoding):
    old, new = "Café\r\n“a”\n", "Café\r\n“ñ”\n"
    assert encode_like(mark + old.encode(encoding), old, new) == mark + new.encode(encoding)


def test_a_letter_that_the_encoding_lacks_is_refused():
    with pytest.raises(RefusalError, match="windows-1252, which has no “Ω”"):
        encode_like("Café.".encode("windows-1252"), "Café.", "Ω")
