"""Find the words that turn up in many fields, and so say little about any one thing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from coherence_ls.extract.facts import extract
from coherence_ls.extract.lexicon import lexicon
from coherence_ls.readers import read
from tools.marked import read_project

_FEWEST_PROJECTS = 4


def common_words(folders: Sequence[Path]) -> dict[str, dict[str, float]]:
    """For each language, a weight below 1 for each stem that several projects use."""
    projects: defaultdict[str, list[set[str]]] = defaultdict(list)
    for folder in folders:
        files = read_project(folder)
        language = extract(read(files[0].name, files[0].text), "auto").language
        projects[language].append({stem for file in files for stem in lexicon(language).stem(file.text).split()})
    return {language: _weights(vocabularies) for language, vocabularies in sorted(projects.items())}


def _weights(vocabularies: list[set[str]]) -> dict[str, float]:
    counts = Counter(stem for vocabulary in vocabularies for stem in vocabulary if stem.isalpha())
    shares = {
        stem: count / len(vocabularies)
        for stem, count in counts.items()
        if count >= min(_FEWEST_PROJECTS, len(vocabularies))
    }
    return {stem: round(1 / (1 + 2 * share), 2) for stem, share in sorted(shares.items())}
