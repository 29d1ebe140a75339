from coherence_ls.model.finding import Severity
from coherence_ls.project.config import Config
from coherence_ls.project.project import Project


def findings(tmp_path, rule, text):
    (tmp_path / "standards").mkdir(exist_ok=True)
    (tmp_path / "standards" / "rules.md").write_text(f"# Rules\n\n{rule}\n", encoding="utf-8")
    project, path = Project(Config(tmp_path)), str(tmp_path / "a.md")
    project.load()
    project.set_text(path, f"# Plan\n\n{text}\n")
    return [each for each in project.findings(path) if each.severity is not Severity.HINT]


def warnings(tmp_path, rule, text):
    return [each.code for each in findings(tmp_path, rule, text)]
