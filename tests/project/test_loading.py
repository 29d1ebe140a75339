import multiprocessing
import os
from pathlib import Path

import pytest

from coherence_ls import readers
from coherence_ls.project import cache, loading
from coherence_ls.project.loading import Job, load_file, load_files, unpack
from coherence_ls.readers import decoding

SENTENCE = "The café’s oven is set to 200 °C.\r\n"


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("COHERENCE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def load(path, language="en"):
    return unpack(str(path), load_file(Job(str(path), language)))


def entries(folder):
    return [file for file in folder.rglob("*") if file.is_file()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_text_is_the_same_in_each_encoding(write, encoding):
    assert load(write({"a.md": SENTENCE.encode(encoding)}) / "a.md").content.text == SENTENCE


def test_what_cannot_be_read_gets_its_cause(write, monkeypatch):
    monkeypatch.setattr(decoding, "SIZE_LIMIT", 50)
    root = write({"binary.md": b"PK\3\4\0\0", "large.md": "a" * 51, "empty.md": ""})
    assert "is not text" in load(root / "binary.md").error
    assert "larger than the limit" in load(root / "large.md").error
    assert "cannot be read" in load(root / "missing.md").error
    assert load(root / "empty.md").content.text == ""


def test_a_copy_comes_from_the_cache_with_its_own_path(write, monkeypatch):
    root = write({"a.md": SENTENCE, "b.md": SENTENCE})
    first = load(root / "a.md").content
    monkeypatch.delattr(loading, "understand")
    second = load(root / "b.md").content
    assert second.facts.statements == first.facts.statements
    assert second.facts.document.path == str(root / "b.md")


def test_content_format_language_and_code_each_change_the_key(write, cache_folder, monkeypatch):
    root = write({"a.md": SENTENCE, "a.txt": SENTENCE, "b.md": "Other."})
    for name, language in [("a.md", "en"), ("a.txt", "en"), ("b.md", "en"), ("a.md", "auto")]:
        load(root / name, language)
    monkeypatch.setattr(cache, "_fingerprint", lambda: b"the next release")
    load(root / "a.md")
    assert len(entries(cache_folder)) == 5


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"200", b"300")]
)
def test_a_damaged_entry_changes_nothing(write, cache_folder, damage):
    path = write({"a.md": SENTENCE}) / "a.md"
    first = load(path)
    [entry] = entries(cache_folder)
    entry.write_bytes(damage(entry.read_bytes()))
    assert load(path) == first


def test_a_cache_that_cannot_be_written_changes_nothing(write):
    assert load(write({"a.md": SENTENCE, "cache": "a file in the way"}) / "a.md").content.text == SENTENCE


def test_the_cache_stays_within_its_limit(cache_folder, monkeypatch):
    monkeypatch.setattr(cache, "SIZE_LIMIT", 64_000)
    for number in range(400):
        key = cache.key(b"", str(number))
        cache.put(key, bytes(400))
        assert cache.get(key) == bytes(400)
    assert sum(file.stat().st_size for file in entries(cache_folder)) <= 64_000


def test_workers_give_what_one_process_gives(write, monkeypatch):
    root = write({f"{size}.md": SENTENCE * size for size in range(1, 5)})
    jobs = [Job(str(path), "en") for path in root.glob("*.md")]
    monkeypatch.setattr(loading, "_BYTES_PER_WORKER", 1)
    monkeypatch.setattr(loading, "cores", lambda: 2)
    in_workers = dict(load_files(jobs))
    monkeypatch.setattr(cache, "get", lambda key: None)
    assert in_workers == {job.path: load_file(job) for job in jobs}


@pytest.mark.skipif(multiprocessing.get_all_start_methods()[0] != "fork", reason="the workers must inherit the patch")
@pytest.mark.parametrize("cores", [1, 2])
def test_a_crash_in_a_parser_costs_only_its_file(write, monkeypatch, cores):
    root = write({"bad.pdf": "%PDF" * 20, "worse.pdf": "%PDF", **{f"{size}.md": SENTENCE * size for size in (1, 2, 3)}})
    monkeypatch.setattr(readers, "render", lambda path, data: os._exit(1))
    monkeypatch.setattr(loading, "_BYTES_PER_WORKER", 1)
    monkeypatch.setattr(loading, "cores", lambda: cores)
    results = load_files([Job(str(path), "en") for path in root.glob("*.*")])
    errors = {Path(path).name: unpack(path, result).error for path, result in results}
    died = "the process that was reading it died"
    assert errors == {"bad.pdf": died, "worse.pdf": died, "1.md": "", "2.md": "", "3.md": ""}
