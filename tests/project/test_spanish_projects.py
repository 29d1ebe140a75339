"""A Spanish project gives the same findings however it is saved, and none against another language."""

import json

import pytest
from click.testing import CliRunner

from coherence_ls.cli import coherence

STANDARD = """# Reglamento de viveros

## Artículo 4. Invernaderos

La anchura del pasillo de servicio no será inferior a 1,20 m.

La temperatura del agua de riego será, como máximo, de 25 °C.
"""
DESIGN = """# Diseño del vivero

## Invernaderos

Según el cálculo, el pasillo de servicio tendrá 0,90 m de ancho.

La temperatura del agua de riego es de 31 °C.
"""


def findings(root, standard, design):
    for name, data in (("standards/norma.md", standard), ("diseño.md", design)):
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(data)
    result = CliRunner().invoke(coherence, ["check", "--format", "json", str(root)])
    return json.loads(result.stdout)["findings"]


def test_faults_are_found_and_fixed_with_a_decimal_comma(tmp_path):
    found = findings(tmp_path, STANDARD.encode(), DESIGN.encode())
    fixes = [(each["text"], each["code"], each["fixes"][0]["edits"][0]["text"]) for each in found]
    assert fixes == [("0,90 m", "limit-violated", "1,20 m"), ("31 °C", "limit-violated", "25 °C")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_as_windows_saves_them(tmp_path, encoding, newline):
    expected = findings(tmp_path, STANDARD.encode(), DESIGN.encode())
    saved = (text.replace("\n", newline).encode(encoding) for text in (STANDARD, DESIGN))
    assert expected
    assert findings(tmp_path, *saved) == expected


def test_a_standard_in_another_language_raises_no_alarm(tmp_path):
    standard = "# Motor\n\nThe motor sensor cable shall be at least 5 m long, and it shall be tied to the frame.\n"
    design = "# Motor\n\nEl cable del sensor del motor mide 2 m de largo, y se ata con una brida.\n"
    assert findings(tmp_path, standard.encode(), design.encode()) == []
