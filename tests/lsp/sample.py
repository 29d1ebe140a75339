"""A small project with one fault, which stands after characters that each encoding counts differently."""

STANDARD = """\
# Hatches

## 2.1 Escape hatch

The clear width of the escape hatch shall be at least 900 mm.
"""
DESIGN = """\
# Design

## Escape hatch

Café 🚪. The clear width of the escape hatch is 700 mm.
"""
FILES = {"standards/hatches.md": STANDARD, "design.md": DESIGN}
# Enough to be read in a worker process.
FILLER = {f"notes/{number}.md": f"Note {number} is about nothing.\n\n" * 400 for number in range(4)}
