import pytest

from coherence_ls import readers

PAGED = """\
Table of Contents

   1.  Frames . . . . . . . . . . . . . . . . . . . . . . . .   2
     1.1.  Size . . . . . . . . . . . . . . . . . . . . . . .   3

1.  Frames

1.1.  Size

   A sender that has no better knowledge of the path keeps each link-
   layer frame below 900


Author                       Informational                      [Page 2]
\f
Draft 7                         Frames                          May 2020


   octets.  It has two choices:

   o  Split the frame, which costs a second header and is therefore
      slower.

      This is the default.

   o  Drop it.

    +-+-+-+-+-+-+-+-+
    | Kind  | Size  |
    +-+-+-+-+-+-+-+-+

                          Figure 1: Header

   Size         8-bit count of the octets that follow the header, or
                zero.

   [KEY]      Writer, A., "Title",
              <http://example.com/a>.
"""


def outline(text):
    return [(block.kind, block.level, block.label, block.text) for block in readers.read("/doc.txt", text).blocks]


def rows(text):
    found = {}
    for block in readers.read("/doc.txt", text).blocks:
        if block.cell:
            found.setdefault(block.cell.row, []).append(block.text.upper() if block.cell.header else block.text)
    return list(found.values())


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_paged_layout(newline):
    sentence = "A sender that has no better knowledge of the path keeps each link-layer frame below 900 octets."
    assert outline(PAGED.replace("\n", newline)) == [
        ("heading", 1, "", "Table of Contents"),
        ("contents", 0, "1", "Frames"),
        ("contents", 0, "1.1", "Size"),
        ("heading", 1, "1", "Frames"),
        ("heading", 2, "1.1", "Size"),
        ("paragraph", 0, "", f"{sentence} It has two choices:"),
        ("item", 1, "-", "Split the frame, which costs a second header and is therefore slower."),
        ("paragraph", 1, "", "This is the default."),
        ("item", 1, "-", "Drop it."),
        ("code", 1, "", "\ufffc"),
        ("caption", 1, "Figure 1", "Header"),
        ("paragraph", 0, "", "Size: 8-bit count of the octets that follow the header, or zero."),
        ("paragraph", 0, "", '[KEY] Writer, A., "Title", <http://example.com/a>.'),
    ]


def test_repeated_lines_at_form_feeds_are_page_furniture():
    pages = ["The tank holds", "40 litres and is", "made of steel."]
    text = "\f".join(f"{page} \n\nTank manual, page {number}\n" for number, page in enumerate(pages, 1)) + "\f"
    assert " ".join(block[3] for block in outline(text)) == "The tank holds 40 litres and is made of steel."


def test_everyday_notes():
    text = (
        "Pump notes\n==========\n\n2. Limits\nFlow: 4 l/s\nHead: 12 m\n\n1. Open the tap\n2. Wait\n\nMass ...... 3 kg\n"
    )
    assert outline(text) == [
        ("heading", 1, "", "Pump notes"),
        ("heading", 1, "2", "Limits"),
        ("field", 0, "", "Flow: 4 l/s"),
        ("field", 0, "", "Head: 12 m"),
        ("item", 1, "1", "Open the tap"),
        ("item", 1, "2", "Wait"),
        ("paragraph", 0, "", "Mass: 3 kg"),
    ]


def test_boxed_table_with_wrapped_cells():
    assert rows("""
   +-------+------------+
   | Name  | Default    |
   |       | value      |
   +-------+------------+
   | DELAY | 2 seconds  |
   | MODE  | quiet when |
   |       | idle       |
   +-------+------------+
""") == [["NAME", "DEFAULT VALUE"], ["DELAY", "2 seconds"], ["MODE", "quiet when idle"]]


@pytest.mark.parametrize("rule", ["   -----   ----   -------\n", ""])
def test_aligned_table(rule):
    text = f"""
   Field   Bits   Meaning
{rule}   kind       4   what the frame
                  holds
   size      12   its length
"""
    assert rows(text) == [
        ["FIELD", "BITS", "MEANING"],
        ["kind", "4", "what the frame holds"],
        ["size", "12", "its length"],
    ]


def test_tabbed_table():
    assert rows("Name\tValue\nSpeed\t4 m/s\nMass\t\t12 kg") == [
        ["NAME", "VALUE"],
        ["Speed", "4 m/s"],
        ["Mass", "12 kg"],
    ]


def test_headings_without_blank_lines():
    found = outline("2. LIMITS\n2.1 Case\nThe case is grey.\n2.2 The lid shall be red.")
    assert [block[0::2] for block in found] == [
        ("heading", "2"),
        ("heading", "2.1"),
        ("paragraph", ""),
        ("paragraph", "2.2"),
    ]
