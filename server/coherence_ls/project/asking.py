"""Put a question to a project."""

import msgspec

from coherence_ls.expert import recall
from coherence_ls.model.facts import Facts
from coherence_ls.project import cache
from coherence_ls.project.project import Project
from coherence_ls.search.answers import Answer, Book, answers
from coherence_ls.search.tree import Tree, grow

LIMIT = 5


def ask(project: Project, question: str, limit: int = LIMIT) -> list[Answer]:
    """Best first. Empty if nothing fits."""
    synonyms = [(entry.term, *entry.synonyms, *entry.forbidden) for entry in project.glossary.entries]
    taught = filter(None, map(recall.synonyms, project.expert.feedback))
    return answers(question, books(project), project.config.options.ask, [*synonyms, *taught], limit)


def books(project: Project) -> list[Book]:
    """The standards in their order, and then the user's documents."""
    paths = sorted(project.paths(), key=lambda path: (not project.is_standard(path), project.files.rank(path) or 0))
    return [Book(project.facts(path), _tree(project.facts(path)), project.is_standard(path)) for path in paths]


def _tree(facts: Facts) -> Tree:
    key = cache.key(msgspec.msgpack.encode(facts.document.blocks), "tree", facts.language)
    if (stored := cache.get(key)) is not None:
        return msgspec.msgpack.decode(stored, type=Tree)
    tree = grow(facts)
    cache.put(key, msgspec.msgpack.encode(tree))
    return tree
