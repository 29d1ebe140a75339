import pytest

from coherence_ls.project.config import Config, ConfigError, find_config

EVERY_KEY = """
version = 1
standards = ["standards"]
catalogues = ["editions.txt"]
glossary = "glossary.csv"
exclude = ["CHANGELOG.md"]
language = "es"
[severity]
never-cited = "off"
"""


def test_every_key_is_read(write):
    root = write({"coherence.toml": EVERY_KEY})
    config = find_config(root / "docs/unsaved.md", root / "elsewhere")
    assert config.root == root
    assert config.options.standards == ("standards",)
    assert (config.options.language, config.options.severity) == ("es", {"never-cited": "off"})


def test_without_a_file_the_fallback_is_the_root(tmp_path):
    assert find_config(tmp_path / "docs/a.md", tmp_path) == Config(tmp_path)


def test_the_nearest_file_wins(write):
    root = write({"coherence.toml": "", "pump/pyproject.toml": '[tool.coherence]\nlanguage = "en"'})
    config = find_config(root / "pump/a.md", root)
    assert (config.root, config.options.language) == (root / "pump", "en")


def test_a_pyproject_that_does_not_speak_of_us_is_passed_over(write):
    root = write({"coherence.toml": "", "pump/pyproject.toml": "[broken"})
    assert find_config(root / "pump/a.md", root).root == root


def test_a_file_saved_on_windows_is_read(write):
    root = write({"coherence.toml": '\ufeffexclude = ["año.md"]\r\n'})
    assert find_config(root, root).options.exclude == ("año.md",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('standard = ["a"]', 'unknown key "standard": did you mean "standards"?'),
        ("zzz = 1", "choose from version, standards"),
        ('standards = "a"', "Expected `array`, got `str` - at `standards`"),
        ("standards = [", "is not valid TOML"),
        ('language = "fr"', "choose from auto, en, es"),
        ("version = 2\nnew = 1", "format version 2"),
        ('[severity]\nlimit-violated = "warn"', 'did you mean "warning"?'),
        ('[severity]\nlimit_violated = "off"', 'did you mean "limit-violated"?'),
        ('[severity]\nexclude = ["a"]', "move it above"),
        ('exclude = ["a\\\\"]', "not a valid pattern"),
    ],
)
def test_a_fault_is_named_with_its_file(write, content, message):
    root = write({"coherence.toml": content})
    with pytest.raises(ConfigError) as raised:
        find_config(root, root)
    assert raised.value.problem.path == str(root / "coherence.toml")
    assert message in raised.value.problem.message
