"""Values that are set in the front matter or by an MDX export, and used in the text."""

import re
from collections import Counter

from coherence_ls.model.document import BlockKind, Variable
from coherence_ls.readers.builder import BlockBuilder

# {{ name }}, {{ page.meta.name }}, and in MDX {name}, {frontMatter.name}
USE = re.compile(r"(?P<double>\{)?\{ *+(?:page\.(?:meta\.)?|frontMatter\.)?(?P<name>\w++) *+\}(?(double)\})")

_VALUE = r"[\"']?(?P<value>[^\s\"'|>{\[][^\r\n\"'`*<{#;]*+)[\"']?;?[ \t]*+(?:#[^\n]*+)?\r?$"
_FIELD = re.compile(rf"^[ \t]*+(?P<name>\w++) *+[:=] ++{_VALUE}", re.MULTILINE)
_EXPORT = re.compile(rf"^export const (?P<name>\w++) *+= *+(?=[\"'\d-]){_VALUE}", re.MULTILINE)


def variables(text: str, body: int, is_mdx: bool) -> dict[str, Variable]:
    """Those that are used. A name that is set twice, under different keys, could mean either."""
    if not (body or is_mdx) or "{" not in text:
        return {}
    used = {use["name"] for use in USE.finditer(text, body) if use["double"] or is_mdx}
    found = [*_FIELD.finditer(text, 0, body), *(_EXPORT.finditer(text, body) if is_mdx else ())]
    counts = Counter(each["name"] for each in found)
    return {each["name"]: _value(each) for each in found if each["name"] in used and counts[each["name"]] == 1}


def _value(found: re.Match[str]) -> Variable:
    builder = BlockBuilder(found.string)
    builder.open(BlockKind.PARAGRAPH, found.start("value"))
    builder.copy(*found.span("value"))
    return builder.value()
