"""In every text format, with includes, a standard and a glossary: after any edits, the server equals a cold run."""

import random
import re

import pytest

from coherence_ls.checks.registry import CHECKS
from coherence_ls.model.finding import Kind
from coherence_ls.project.config import find_config
from coherence_ls.project.project import Project
from tests.lsp.client import WIDTHS
from tests.lsp.test_any_edits import cold_run, random_edit, summary
from tests.renderings import FORMATS
from tests.test_every_format import DOCUMENT, STANDARD

TEXT_FORMATS = [name for name in FORMATS if name not in ("docx", "pdf")]
NAMES = [
    ("text", "The Winch Control Unit (WCU) stands by the boat ramp 🛶 and the quay is 14 m long."),
    ("text", "Each Water Cooling Unit (WCU) is dry. The pontoon deck is 3 m wide."),
]
INCLUDES = {
    "whole.adoc": "= Quay\n\ninclude::values.adoc[]\n\nThe quay is {quay} long.\n",
    "values.adoc": ":quay: 15 m\n",
    "whole.tex": "\\input{values}\n\nThe height of the handrail is \\rail{}.\n",
    "values.tex": "\\newcommand{\\rail}{700 mm}\n",
}
GLOSSARIES = ["term,forbidden\nslipway,boat ramp\n", "term,synonyms\nhandrail,pontoon deck\n", "term\nquay\n"]


def files(chance):
    standard = chance.choice(TEXT_FORMATS)
    documents = {f"{name}-design.{name}": FORMATS[name](DOCUMENT + NAMES) for name in TEXT_FORMATS}
    return documents | INCLUDES | {f"standards/s.{standard}": FORMATS[standard](STANDARD)}


def any_edit(chance, text):
    """Also moves of whole lines, which carry each format's own markup."""
    if chance.random() < 0.6:
        return random_edit(chance, text)
    lines = list(re.finditer(r"[^\n]*\n|\Z", text))
    target = chance.choice(lines)
    return target.start(), chance.choice(target.span()), chance.choice(["", chance.choice(lines)[0]])


@pytest.mark.parametrize("encoding", WIDTHS)
def test_the_server_equals_a_cold_run(start, write, encoding):
    chance = random.Random(encoding)
    texts = files(chance)
    root = write(texts | {"coherence.toml": 'glossary = "g.csv"', "g.csv": GLOSSARIES[0]})
    client = start(root, encoding=encoding, initializationOptions={"hints": True})
    paths, kinds = {client.open(root / name): str(root / name) for name in texts}, set()
    for step in range(9):
        for uri in chance.choices(list(paths), k=6):
            client.edit(uri, any_edit(chance, client.texts[uri]))
        if step % 3 == 2:
            (root / "g.csv").write_text(GLOSSARIES[(step // 3 + 1) % 3])
            client.notify(
                "workspace/didChangeWatchedFiles", {"changes": [{"uri": (root / "g.csv").as_uri(), "type": 2}]}
            )
        expected = cold_run(root, {paths[uri]: text for uri, text in client.texts.items()}, encoding)
        for uri, path in paths.items():
            client.diagnostics(uri, lambda found, wanted=expected[path]: summary(found) == wanted)
        kinds.update(CHECKS[code].kind for found in expected.values() for _, code, _, _ in found)
    assert kinds == set(Kind)


@pytest.mark.parametrize("seed", range(2))
def test_what_is_not_called_stale_has_not_changed_and_every_range_holds_its_text(write, seed):
    chance = random.Random(seed)
    texts = files(chance)
    root = write(texts | {"coherence.toml": 'glossary = "g.csv"', "g.csv": GLOSSARIES[0]})
    live, shown = Project(find_config(root, root)), {}
    live.load()
    for _ in range(15):
        for name in chance.choices(list(texts), k=3):
            begin, end, typed = any_edit(chance, texts[name])
            texts[name] = texts[name][:begin] + typed + texts[name][end:]
            live.set_text(str(root / name), texts[name])
            shown |= {path: live.findings(path) for path in live.stale()}
        cold = Project(find_config(write(texts), root))
        cold.load()
        assert shown == {path: cold.findings(path) for path in cold.paths()}
        assert live.problems == []
        for path in live.paths():
            assert_values_lie_where_they_claim(live.facts(path), live.text(path))


def assert_values_lie_where_they_claim(facts, text):
    for number, statements in enumerate(facts.statements):
        for amount in (amount for each in statements if each.quantity for amount in each.quantity.amounts):
            span = facts.document.span(number, amount.number_start, amount.number_end)
            claimed = facts.document.blocks[number].text[amount.number_start : amount.number_end]
            written = text[span.start : span.end]
            assert re.findall(r"\d", written) == re.findall(r"\d", claimed) or re.search("quay|rail", written)
