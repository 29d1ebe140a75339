"""The HTML report in Chromium, opened as a file."""

import os
import shutil

import pypdfium2
import pytest
from playwright.sync_api import expect, sync_playwright

from coherence_ls.cli.report_html import rendering
from tests.cli.running import STANDARD, WRONG, run

FILES = {
    "coherence.toml": '[severity]\nmissing-target = "warning"\n',
    "standards/code.md": STANDARD,
    "east.md": WRONG + "\nThe smoker weighs 2 kg.\n",
    "west.md": "The landing board is 50 mm (3 in) deep. See [the map](map.md).\n",
}
MARKUP = '</noscript></title><script>document.title="ran"</script><img src="x.png"> {{ 7 * 7 }}'


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def opened(browser, write, monkeypatch):
    """Also holds every page to one request, its own, and to no error or breach of its policy."""
    pages, requests, errors = [], [], []

    def opened(files, **options):
        root = write(files)
        monkeypatch.chdir(root)
        assert run("review", "-o", "report.html").exit_code == 0
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((root / "report.html").as_uri())
        return page

    yield opened
    for page in pages:
        page.close()
    assert (len(requests), errors) == (len(pages), [])


@pytest.fixture
def as_if_large(monkeypatch):
    monkeypatch.setattr(rendering, "_BATCH", 1)
    monkeypatch.setattr(rendering, "_MANY_ROWS", 0)


def printed(page):
    return " ".join(
        " ".join(leaf.get_textpage().get_text_range() for leaf in pypdfium2.PdfDocument(page.pdf())).split()
    )


def test_the_passages_stand_side_by_side(opened):
    left, right = (side.bounding_box() for side in opened(FILES).locator("article").first.locator(".sides > div").all())
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] < right["x"]


def test_filters_combine_and_clear(opened):
    page = opened(FILES)
    shown = page.locator("article:visible")
    page.select_option("[name=kind]", "numerical")
    expect(shown).to_have_count(2)
    page.select_option("[name=file]", "west.md")
    expect(shown).to_contain_text(["conversion-mismatch"])
    expect(page.locator("#coverage summary b:visible")).to_have_text(["west.md"])
    page.get_by_text("Clear filters").click()
    expect(shown).to_have_count(3)
    page.select_option("[name=severity]", "warning")
    expect(shown).to_contain_text(["missing-target"])
    expect(shown).to_have_count(1)


def test_statements_are_filtered_by_outcome(opened):
    page = opened(FILES)
    page.select_option("#coverage select", "not checked")
    page.locator("#coverage summary").first.click()
    expect(page.locator("#coverage mark:visible")).to_have_text(["2 kg"])


def test_the_keyboard_reaches_the_filters_and_the_explanation(opened):
    page = opened(FILES)
    page.locator("nav a").last.focus()
    for key in ("Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("article:visible")).to_have_count(1)
    for key in ["Tab"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".map")).to_be_visible()


@pytest.mark.parametrize("is_large", [False, True])
def test_markup_in_a_document_stays_text(opened, request, is_large):
    if is_large:
        request.getfixturevalue("as_if_large")
    name = "b & c's.txt" if os.name == "nt" else '<img src="y"> | b.txt'
    page = opened({"standards/code.md": STANDARD, "a.md": WRONG, name: f"{WRONG.strip()} {MARKUP} \u202eevil\n"})
    page.select_option("[name=file]", label=name)
    expect(page.locator("article:visible blockquote").first).to_contain_text(f"{MARKUP} \ufffdevil")
    expect(page.locator("img, body script")).to_have_count(0)
    assert page.title().startswith("Review of")


def test_a_large_report_builds_its_parts_on_demand(opened, as_if_large):
    page = opened(FILES)
    expect(page.locator("article h3")).to_have_count(1)
    expect(page.locator(".rows")).to_have_count(0)
    page.locator("#findings .more").press("Enter")
    expect(page.locator("article h3:visible")).to_have_count(2)
    expect(page.locator("article").nth(1)).to_be_focused()
    page.locator("#references summary").first.click()
    page.locator("#references td a").click()
    expect(page.locator("article:target")).to_be_in_viewport()
    expect(page.locator("article:target")).to_contain_text("map.md")
    assert printed(page).count("confidence 0.") == 3


def test_all_can_be_read_without_scripts(opened, as_if_large):
    page = opened(FILES, java_script_enabled=False)
    expect(page.locator("article h3:visible")).to_have_count(3)
    expect(page.locator("#filters")).to_be_hidden()


def test_paper_has_the_tables_open_and_names_its_filter(opened):
    page = opened(FILES)
    page.select_option("[name=file]", "east.md")
    text = printed(page)
    assert "The smoker weighs" in text
    assert "Only file east.md." in text
    assert "landing board" not in text
    expect(page.locator("details[open]")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_enough_contrast(opened, scheme):
    page = opened(FILES, color_scheme=scheme)

    def luminance(name):
        value = page.evaluate("name => getComputedStyle(document.body).getPropertyValue(`--${name}`)", name)[1:]
        red, green, blue = bytes.fromhex(value if len(value) == 6 else "".join(digit * 2 for digit in value))
        return 0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2 + 0.05

    pairs = [(ink, on) for ink in ("ink", "quiet", "link", "good", "bad", "doubt") for on in ("paper", "shade")]
    for pair in [*pairs, ("ink", "mark"), ("ink", "other")]:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair
    assert (luminance("paper") < luminance("ink")) == (scheme == "dark")
