"""Glossaries and catalogues as they come from a Mac or a web page."""

import pytest

from coherence_ls.project.config import find_config
from coherence_ls.project.project import Project

INDEX = "Index\n\n1001 Old Things. A. Author. May 1990. (Format: TXT) (Obsoleted by RFC2002)\n\n"


@pytest.mark.parametrize(
    ("setting", "content", "code"),
    [
        ('glossary = "a.csv"', "term,forbidden\nterrace,cafe\u0301 deck\n", "forbidden-term"),
        ('catalogues = ["a.csv"]', "designation,status\nISO\xa09001:2008,withdrawn\n", "superseded"),
        ('catalogues = ["a.txt"]', INDEX.replace("\n", "\r"), "superseded"),
        ('catalogues = ["a.txt"]', INDEX.replace(" ", "\xa0"), "superseded"),
    ],
)
def test_an_entry_still_applies(write, setting, content, code):
    text = "The café deck shall comply with ISO 9001:2008.\n\nThe link shall comply with RFC 1001.\n"
    root = write({"coherence.toml": setting, setting.split('"')[1]: content, "b.md": text})
    project = Project(find_config(root, root))
    project.load()
    assert code in [finding.code for finding in project.findings(str(root / "b.md"))]
