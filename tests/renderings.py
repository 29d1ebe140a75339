"""Write one document in every format. It is a list of headings, paragraphs, lists and tables."""

import re
from html import escape
from io import BytesIO
from itertools import count
from textwrap import fill, indent

from reportlab import platypus
from reportlab.lib.styles import getSampleStyleSheet

from tests import word_files

MILLIMETRES = re.compile(r"(\d+) mm\b")


def numbered(parts):
    """Each part with the number that it has if it is a section or a table."""
    counters = {"section": count(1), "table": count(1)}
    return [(kind, next(counters[kind]) if kind in counters else 0, *rest) for kind, *rest in parts]


def rendered(parts, **writers):
    return "\n\n".join(writers[kind](number, *rest) for kind, number, *rest in numbered(parts)) + "\n"


def drawn(rows, edge, joint, rule):
    """A table with its columns lined up, and a rule under the header."""
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    lines = [edge + joint.join(map(str.ljust, row, widths)) + edge for row in rows]
    return [lines[0], edge + joint.join(rule * width for width in widths) + edge, *lines[1:]]


MARKDOWN = {
    "title": lambda _, text: f"# {text}",
    "section": lambda number, text: f"## {number} {text}",
    "text": lambda _, text: fill(MILLIMETRES.sub(r"**\1** mm", text), 60),
    "list": lambda _, items: "\n".join(f"- {item}" for item in items),
    "table": lambda number, title, rows: f"Table {number}. {title}\n\n" + "\n".join(drawn(rows, "|", "|", "-")),
}


def myst(parts):
    def table(number, title, rows):
        items = "\n".join("* - " + "\n  - ".join(row) for row in rows)
        return f"```{{list-table}} Table {number}. {title}\n:header-rows: 1\n\n{items}\n```"

    return rendered(parts, **MARKDOWN | {"table": table, "text": lambda _, text: f"```{{important}}\n{text}\n```"})


def mdx(parts):
    card = {"text": lambda _, text: f"<Card>\n{indent(fill(text, 60), '    ')}\n</Card>"}
    return "import Card from '@theme/Card';\n\n" + rendered(parts, **MARKDOWN | card)


def plain(parts):
    return rendered(
        parts,
        title=lambda _, text: f"{text}\n{'=' * len(text)}",
        section=lambda number, text: f"{number}.  {text}",
        text=lambda _, text: indent(fill(text, 66), "   "),
        list=lambda _, items: "\n\n".join(f"   *  {item}" for item in items),
        table=lambda number, title, rows: indent(
            f"Table {number}: {title}\n\n" + "\n".join(drawn(rows, "|", "|", "-")), "   "
        ),
    )


def html(parts):
    def inline(text):
        return MILLIMETRES.sub(r"\1&nbsp;mm", escape(text))

    def table(number, title, rows):
        head = "".join(f"<th>{inline(cell)}</th>" for cell in rows[0])
        body = "".join("<tr>" + "".join(f"<td>{inline(cell)}</td>" for cell in row) + "</tr>\n" for row in rows[1:])
        return f"<table><caption>Table {number}. {title}</caption>\n<tr>{head}</tr>\n{body}</table>"

    return "<!DOCTYPE html><body><nav><a href='/'>Home</a></nav>\n" + rendered(
        parts,
        title=lambda _, text: f"<h1>{text}</h1>",
        section=lambda number, text: f"<h2>{number} {text}</h2>",
        text=lambda _, text: f"<p>{inline(text)}</p>",
        list=lambda _, items: "<ul>" + "".join(f"<li>{inline(item)}</li>\n" for item in items) + "</ul>",
        table=table,
    )


def latex(parts):
    def inline(text):
        return MILLIMETRES.sub(r"\\SI{\1}{\\milli\\metre}", text).replace("%", r"\%")

    def table(_, title, rows):
        head, *body = (" & ".join(map(inline, row)) + " \\\\\n" for row in rows)
        tabular = f"\\begin{{tabular}}{{lll}}\\toprule\n{head}\\midrule\n{''.join(body)}\\bottomrule\\end{{tabular}}"
        return f"\\begin{{table}}\\caption{{{title}}}\n{tabular}\n\\end{{table}}"

    body = rendered(
        parts,
        title=lambda _, text: f"\\title{{{text}}}\n\\begin{{document}}\\maketitle",
        section=lambda _, text: f"\\section{{{text}}}",
        text=lambda _, text: fill(inline(text), 70),
        list=lambda _, items: "\n\\item ".join(["\\begin{itemize}", *map(inline, items)]) + "\n\\end{itemize}",
        table=table,
    )
    return f"\\documentclass{{article}}\n\\usepackage{{siunitx,booktabs}}\n{body}\\end{{document}}\n"


def restructured(parts):
    def table(number, title, rows):
        head, rule, *body = drawn(rows, "", " ", "=")
        return f".. table:: Table {number}. {title}\n\n" + indent("\n".join([rule, head, rule, *body, rule]), "   ")

    headings = {
        "title": lambda _, text: f"{text}\n{'=' * len(text)}",
        "section": lambda number, text: f"{number} {text}\n{'-' * (len(text) + 4)}",
    }
    return rendered(parts, **MARKDOWN | headings | {"table": table})


def asciidoc(parts):
    def table(_, title, rows):
        head, *body = ("|" + " |".join(row) for row in rows)
        return "\n".join([f".{title}", "|===", head, "", *body, "|==="])

    return rendered(
        parts,
        title=lambda _, text: f"= {text}\n:sectnums:",
        section=lambda _, text: f"== {text}",
        text=lambda _, text: fill(MILLIMETRES.sub(r"\1{nbsp}mm", text), 60),
        list=lambda _, items: "\n".join(f"* {item}" for item in items),
        table=table,
    )


def word(parts):
    body = rendered(
        parts,
        title=lambda _, text: word_files.p(text, style="Title"),
        section=lambda _, text: word_files.heading(1, text),
        text=lambda _, text: word_files.p(text),
        list=lambda _, items: "".join(word_files.item(word_files.BULLETS, 0, item) for item in items),
        table=lambda n, title, rows: word_files.p(f"Table {n}. {title}", style="Caption") + word_files.table(*rows),
    )
    return word_files.docx(body)


def pdf(parts):
    styles = getSampleStyleSheet()
    ruled = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold")]

    def paragraph(text, style="BodyText", bullet=None):
        return platypus.Paragraph(escape(text), styles[style], bulletText=bullet)

    writers = {
        "title": lambda _, text: [paragraph(text, "Title")],
        "section": lambda number, text: [paragraph(f"{number} {text}", "Heading2")],
        "text": lambda _, text: [paragraph(text)],
        "list": lambda _, items: [paragraph(item, bullet="•") for item in items],
        "table": lambda n, title, rows: [paragraph(f"Table {n}. {title}"), platypus.Table(rows, style=ruled)],
    }
    flow = [each for kind, number, *rest in numbered(parts) for each in writers[kind](number, *rest)]
    platypus.SimpleDocTemplate(stream := BytesIO(), invariant=True).build(flow)
    return stream.getvalue()


FORMATS = {
    "md": lambda parts: rendered(parts, **MARKDOWN),
    "myst.md": myst,
    "mdx": mdx,
    "txt": plain,
    "html": html,
    "tex": latex,
    "rst": restructured,
    "adoc": asciidoc,
    "docx": word,
    "pdf": pdf,
}
