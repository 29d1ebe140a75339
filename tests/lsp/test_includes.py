STANDARD = "The height of the flight screen shall be at least 2 m.\n"
DESIGN = ".. include:: sizes.inc\n\nThe height of the flight screen is |height|.\n"


def test_a_change_to_an_included_file_on_disk_reaches_the_editor(start, write):
    root = write({"standards/s.md": STANDARD, "design.rst": DESIGN})
    client = start(root)
    design = client.open(root / "design.rst")
    client.expect(design, "sizes.inc")
    write({"sizes.inc": ".. |height| replace:: 1.8 m\n"})
    client.expect(design, "|height|")
    write({"sizes.inc": ".. |height| replace:: 2.25 m\n"})
    client.expect(design)
