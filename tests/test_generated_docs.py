import json

import pytest

from coherence_ls.project.config import Options
from tools.build_docs import PAGES, ROOT, configuration_schema


@pytest.mark.parametrize("name", PAGES)
def test_a_generated_page_is_current(name):
    assert (ROOT / name).read_text(encoding="utf-8") == PAGES[name](), "stale: run `make docs`"


def test_the_schema_describes_every_option():
    schema = configuration_schema()
    described = [key for key, option in json.loads(schema)["properties"].items() if option.get("description")]
    assert described == list(Options.__struct_encode_fields__)
    assert '"null"' not in schema
