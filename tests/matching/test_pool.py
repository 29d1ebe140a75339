from coherence_ls.project.config import Config
from coherence_ls.project.project import Project


def test_an_asker_looks_again_when_a_statement_that_it_refused_is_rewritten(tmp_path):
    project, path = Project(Config(tmp_path)), str(tmp_path / "a.md")
    project.set_text(path, "The height of the mast is 12 m.\n\nThe height of the mast is 14 m.\n")
    asker, other = project.matched.judge.entries(path)
    pool = project.matched.judge.index.documents
    assert pool.search(asker, 8, lambda entry: False) == []
    pool.remove(other)
    pool.add(other)  # with the same words
    assert pool.affected() == {asker}
