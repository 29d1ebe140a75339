"""Make PDF files for tests."""

from io import BytesIO
from xml.sax.saxutils import escape

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table


def drawn(*pages, **options):
    """Each page is a list of (x, y, text[, size[, font]]), from the top left of A4, or of functions of a canvas."""
    file = BytesIO()
    canvas = Canvas(file, **options)
    for page in pages:
        for item in page:
            canvas.saveState()
            item(canvas) if callable(item) else _draw(canvas, *item)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas, x, y, text, size=10, font="Helvetica"):
    canvas.setFont(font, size)
    canvas.drawString(x, 842 - y, text)


def typeset(*parts):
    """Each part is "# A heading", "## A lower one", "- An item", a paragraph, or a table as a list of rows."""
    file = BytesIO()
    SimpleDocTemplate(file).build([_flowable(part, getSampleStyleSheet()) for part in parts])
    return file.getvalue()


def _flowable(part, styles):
    if isinstance(part, list):
        return Table(part, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")], repeatRows=1, spaceBefore=8, spaceAfter=8)
    marker, _, rest = part.partition(" ")
    if marker in ("#", "##", "###"):
        return Paragraph(escape(rest), styles[f"Heading{len(marker)}"])
    if marker == "-":
        return Paragraph(escape(rest), styles["Bullet"].clone("Item", leftIndent=18), bulletText="•")
    return Paragraph(escape(part), styles["BodyText"])
