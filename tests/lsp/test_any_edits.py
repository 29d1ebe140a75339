"""After any sequence of edits, the server's text and findings equal those of a cold run."""

import random
import re

import pytest

from coherence_ls.project.config import find_config
from coherence_ls.project.project import Project
from tests.lsp.client import PROBED, WIDTHS, range_in
from tests.lsp.sample import DESIGN, STANDARD

FILES = {
    "standards/hatches.md": STANDARD + "\n## 2.2 Ladder\n\nThe rung spacing of the ladder shall not exceed 300 mm.\n",
    "design.md": DESIGN + "\n## Ladder\n\nThe rung spacing of the ladder is 350 mm.\n\nThe mast height is 12 m.\n",
    "notes.txt": "Notes\r\n\r\nThe mast height is 14 m.\r\n\f\r\nThe clear width of the escape hatch is 800 mm.\r\n",
}
TYPED = ["", "5", " ", "\n", "\r\n", "\r", "\n\n", "\f", "\u2028", "é", "🚪", "# ", "| ", "`", "not ", " 2 m "]
SENTENCES = [f"\n\n{line}\n\n" for text in FILES.values() for line in text.splitlines() if re.search(r"\d m", line)]


def random_edit(chance, text):
    digits = [match.start() for match in re.finditer("[1-9]", text)]
    if digits and chance.random() < 0.4:
        start = chance.choice(digits)
        return start, start + 1, chance.choice("123456789")
    places = [at for at in range(len(text) + 1) if text[max(at - 1, 0) : at + 1] != "\r\n" or at == 0]
    first = chance.randrange(len(places))
    last = min(first + chance.choice([0, 0, 1, 6]), len(places) - 1)
    return places[first], places[last], chance.choice(SENTENCES if chance.random() < 0.2 else TYPED)


def cold_run(root, texts, encoding):
    """For each path, its findings as (range, code, message, related ranges)."""
    project = Project(find_config(root, root))
    for path, text in texts.items():
        project.set_text(path, text)

    def where(span):
        return range_in(texts[span.path], span.start, span.end, encoding)

    found = {
        path: [(where(f.span), f.code, f.message, [where(r.span) for r in f.related]) for f in project.findings(path)]
        for path in texts
    }
    assert project.problems == []
    return found


def summary(diagnostics):
    return [
        (d["range"], d["code"], d["message"], [r["location"]["range"] for r in d.get("relatedInformation", [])])
        for d in diagnostics
    ]


@pytest.mark.parametrize("encoding", WIDTHS)
def test_the_server_equals_a_cold_run(start, write, encoding):
    chance, root = random.Random(encoding), write(FILES)
    client = start(root, command=PROBED, encoding=encoding, initializationOptions={"hints": True})
    paths = {client.open(root / name): root / name for name in FILES}
    compared = 0
    for _ in range(30):
        for uri in chance.choices(list(paths), k=chance.randint(1, 3)):
            if chance.random() < 0.1:
                client.close(uri)
                client.request("test/state", {})  # takes what was published before the closing
                client.open(paths[uri])
            else:
                # Two edits in one change: the second counts in the text that the first leaves.
                begin, end, typed = first = random_edit(chance, text := client.texts[uri])
                second = random_edit(chance, text[:begin] + typed + text[end:])
                client.edit(uri, *[first, second][: chance.randint(1, 2)])
        assert client.request("test/state", {})["texts"] == client.texts
        expected = cold_run(root, {str(paths[uri]): text for uri, text in client.texts.items()}, encoding)
        for uri, path in paths.items():
            client.diagnostics(uri, lambda found, wanted=expected[str(path)]: summary(found) == wanted)
        compared += sum(map(len, expected.values()))
    assert compared > 20
    assert client.sent("window/showMessage") == []
