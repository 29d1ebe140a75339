"""MyST, MDX and MkDocs."""

import pytest

from coherence_ls import readers
from coherence_ls.extract.context import contexts
from coherence_ls.model.document import PLACEHOLDER, BlockKind, Cell, MarkKind


def texts(text, path="/doc.md"):
    return [block.text.replace(PLACEHOLDER, "§") for block in readers.read(path, text).blocks]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("```{note}\n:class: wide\n\nKeep 3 m.\n```\nAfter.", ["Keep 3 m.", "After."]),
        ("```{warning} Keep 3 m\nclear.\n```", ["Keep 3 m clear."]),
        ("````{note}\nOne.\n```python\nx = 3\n```\nTwo.\n````", ["One.", "§", "Two."]),
        ("````md\n```{note}\nShown as code.\n```\n````", ["§"]),
        (":::{code-block} c\nint x = 3;\n:::\nAfter.", ["§", "After."]),
        ("```{r}\nx <- 3\n```", ["§"]),
        ("```{note}\nNever closed.\n\nMore.", ["Never closed.", "More."]),
        ("A {term}`hose <pipe>` of 4 m{sup}`2`, {math}`d \\le 5\\,\\mathrm{mm}`", ["A hose of 4 m², § ≤ 5 mm"]),
        ("% a remark\nText.", ["a remark", "Text."]),
        ('[Go](a.md){ .button } ![x](a.png){ width="300" } now\n{ .wide }', ["Go § now"]),
        ('--8<-- "shared.md"\n\nText {# why #} here.', ["Text here."]),
        ("/// note | Cold\nInside.\n///", ["Inside."]),
        ("---\nmyst:\n  substitutions:\n    bore: 12 mm\n---\nIt is {{ bore }}, {{ other }}.", ["It is 12 mm, §."]),
        ("---\nbore: 12 # mm\n---\nIt is **{{ page.meta.bore }}** mm.", ["It is 12 mm."]),
        ("The set {1, 2} stays.", ["The set {1, 2} stays."]),
    ],
)
def test_text(source, expected, newline):
    assert texts(source.replace("\n", newline)) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import A from './a';\nimport {\n  B,\n} from 'b';\n\nText.", ["Text."]),
        ("Duties on\nimport of 3 kg apply.", ["Duties on import of 3 kg apply."]),
        ("export const bore = 12;\n\nIt is {bore} mm, {bore * 2} mm.", ["It is 12 mm, § mm."]),
        ("Keep <Em color={{a: 3}}>4 m</Em> <Icon size={9} /> `{x}`", ["Keep 4 m § {x}"]),
        ("{/* why */}\n\nText.", ["why", "Text."]),
        ("<Chart\n  data={[{x: 1},\n    {x: 2}]}\n/>\n\nText.", ["Text."]),
        ("<Steps>\n    <Step>\n        Keep **4 m**.\n\n        - One\n    </Step>\n</Steps>", ["Keep 4 m.", "One"]),
        ("```js\nimport a from 'b'\n<A>\n```\nAn open { brace.\n\nText.", ["§", "An open { brace.", "Text."]),
    ],
)
def test_mdx(source, expected, newline):
    assert texts(source.replace("\n", newline), "/doc.mdx") == expected


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("/a.md", '=== "Model 20"\n\n    Inside.\n\nOutside.'),
        ("/a.md", "::::{tab-set}\n:::{tab-item} Model 20\nInside.\n:::\n::::\n\nOutside."),
        ("/a.md", "/// tab | Model 20\nInside.\n///\n\nOutside."),
        ("/a.mdx", '<Tabs>\n  <TabItem value="m" label="Model 20">\n    Inside.\n  </TabItem>\n</Tabs>\n\nOutside.'),
    ],
)
def test_a_tab_says_what_its_text_is_about(path, source):
    document = readers.read(path, source)
    found = {block.text: c.headings for block, c in zip(document.blocks, contexts(document, "en"), strict=True)}
    assert (found["Inside."], found["Outside."]) == (("Model 20",), ())


@pytest.mark.parametrize(
    ("path", "source"),
    [("/a.md", "```{admonition} Example 2\nInside.\n```"), ("/a.mdx", "<Note>\n  Inside.\n</Note>")],
)
def test_asides(path, source):
    assert [context.aside for context in contexts(readers.read(path, source), "en")] == [True]


def test_a_list_table():
    source = "```{list-table} Hoses\n:header-rows: 1\n:name: hoses\n\n* - Name\n  - Bore\n\n* -\n  - 12 mm\n```"
    caption, *cells = readers.read("/a.md", source).blocks
    assert (caption.kind, caption.text, caption.marks[0].target) == (BlockKind.CAPTION, "Hoses", "hoses")
    assert [(cell.text, cell.cell) for cell in cells] == [
        ("Name", Cell(0, 0, True)),
        ("Bore", Cell(0, 1, True)),
        ("", Cell(1, 0)),
        ("12 mm", Cell(1, 1)),
    ]


def test_targets_and_references():
    source = (
        "(Hoses)=\n\n# Title\n\n```{figure} a.png\n:name: view\n\nA view\n```\n\n## Pumps {: #pumps }\n\n"
        "See {ref}`them <hoses>` {cite:p}`a,b`.\n\n```{math}\n:label: flow\nq = 1\n```"
    )
    document = readers.read("/a.md", source)
    assert [(block.kind, mark.kind, mark.target) for block in document.blocks for mark in block.marks] == [
        (BlockKind.HEADING, MarkKind.ANCHOR, "hoses"),
        (BlockKind.CAPTION, MarkKind.ANCHOR, "view"),
        (BlockKind.HEADING, MarkKind.ANCHOR, "pumps"),
        (BlockKind.PARAGRAPH, MarkKind.REFERENCE, "hoses"),
        (BlockKind.PARAGRAPH, MarkKind.CITATION, "a"),
        (BlockKind.PARAGRAPH, MarkKind.CITATION, "b"),
        (BlockKind.CODE, MarkKind.ANCHOR, "flow"),
    ]


@pytest.mark.parametrize(
    ("path", "source"),
    [("/a.md", "```{include} ./b.md\n```"), ("/a.md", '--8<-- "./b.md:part"'), ("/a.mdx", "import B from './b.md';")],
)
def test_includes(path, source):
    (include,) = readers.read(path, source).includes
    assert include.names == (source[include.start : include.end],) == ("./b.md",)


@pytest.mark.parametrize(("start", "targets"), [("", ["#there"]), ("(here)=\n# A\n\n", [])])
def test_in_myst_a_fragment_is_not_taken_for_a_place_in_the_same_file(start, targets):
    assert [mark.target for mark in readers.read("/a.md", f"{start}See [it](#there).").blocks[-1].marks] == targets
