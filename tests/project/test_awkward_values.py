"""No number and no character, however odd, makes a check or a fix fail."""

import pytest

from coherence_ls.project.config import Config, Options
from coherence_ls.project.project import Project

VALUES = [
    *(
        "0",
        "-0",
        "-5",
        "0.0000000000000000000001",
        "1e999",
        "1e-999",
        "1e308",
        "-1e308",
        "5e-324",
        "10^999",
        "1/0",
        "0/0",
    ),
    *(
        "9" * 308,
        "9" * 400,
        "9" * 5000,
        "0." + "0" * 400 + "1",
        "0x" + "F" * 400,
        "1" + ",000" * 120,
        "1 × 10⁹⁹⁹",
        "²",
        "٣",
    ),
    *("\0", "\ud83d", "5\udc00"),
]
SENTENCES = {
    "en": [
        *(f"The {thing} is at least # {unit}." for thing, unit in [("gap", "mm"), ("span", "ft"), ("heat", "°F")]),
        *("The gap is # mm (# in).", "The gap is 5 mm (# in).", "The gap is # mm (2 in).", "The span is #'-6\"."),
        *(
            "The slope is 1:#.",
            "The slope is #%.",
            "The slope is # in 12.",
            "The gap is # to 3 mm.",
            "The span is 1 1/2 ft.",
        ),
        *(
            "The gap is 4 mm ± #%.",
            "The wire is # AWG.",
            "The mask is 0x1F.",
            "The mask is #.",
            "The wait is ten (#) days.",
        ),
        *(
            "So # + # = 7, # × # = 3 and 8 / # = 2.",
            "There are # steps:\n\n- Cut.\n- Fold.",
            "Check the gap every # h.",
        ),
        *("See Section # and Table # of RFC # [#].", "# # Gap", "If the load is over # kg, the gap is 2 mm."),
        "| Part | Min (kg) | Max (kg) |\n|-|-|-|\n| A | # | 1 |\n| B | # | # |\n| Total | 5 | # |",
    ],
    "es": ["La holgura será como mínimo de # mm.", "La holgura es de # mm (2 cm).", "La pendiente es del # por 100."],
}


@pytest.mark.parametrize("language", SENTENCES)
@pytest.mark.parametrize("value", VALUES, ids=lambda value: ascii(value[:12]) + str(len(value)))
def test_a_value_meets_an_ordinary_one_and_itself(tmp_path, language, value):
    template = "\n\n".join(SENTENCES[language]).replace("# #", "@ #")
    odd, plain = (template.replace("#", each).replace("@", "#") for each in (value, "12"))
    project = Project(Config(tmp_path, Options(language=language)))
    for standard, document in [(plain, odd), (odd, plain), (odd, odd)]:
        project.set_text(str(tmp_path / "standards/s.md"), standard.replace(" is ", " shall be "))
        project.set_text(path := str(tmp_path / "a.md"), document)
        project.coverage(path)
        written = [edit.text for each in project.findings(path) for fix in each.fixes for edit in fix.edits]
        assert [problem.message for problem in project.problems] == []
        assert not [text for text in written if text.lower().lstrip("-").startswith(("inf", "nan"))]
