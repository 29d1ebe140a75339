"""Open a Word file's archive, or say why it cannot be."""

import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from docx.opc.constants import CONTENT_TYPE
from docx.opc.part import Part, PartFactory, XmlPart
from docx.package import Package
from docx.parts.document import DocumentPart
from lxml.etree import XMLSyntaxError

from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.word.xml import Element, child

XML_LIMIT = 64_000_000  # a specification of 200 pages has about 5 MB
UNPACKED_LIMIT = 400_000_000

_COMPOUND_FILE = bytes.fromhex("d0cf11e0")  # the container of both .doc files and encrypted .docx files
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
_STRICT = b"purl.oclc.org/ooxml"
_REMEDY = "save it from Word as .docx, or exclude it"

# python-docx would keep these as bytes. We read them, and make tracked changes in them.
PartFactory.part_type_for.update({CONTENT_TYPE.WML_FOOTNOTES: XmlPart, CONTENT_TYPE.WML_ENDNOTES: XmlPart})


def open_package(data: bytes) -> DocumentPart:
    """The main part, through which all others are reached. python-docx's parser resolves no entity."""
    _check_signature(data)
    try:
        _check_archive(ZipFile(BytesIO(data)))
        package = Package.open(BytesIO(data))
        main = package.main_document_part
    except KeyError as error:
        raise UnreadableError(f"lacks a part of a Word document ({error.args[0]}): {_REMEDY}") from error
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, XMLSyntaxError) as error:
        raise UnreadableError(f"is damaged ({error}): {_REMEDY}") from error
    if not isinstance(main, DocumentPart) or child(main.element, "body") is None:
        raise UnreadableError(f"is not an ordinary Word document ({main.content_type}): {_REMEDY}")
    if any(isinstance(part, XmlPart) and part.element.getroottree().docinfo.doctype for part in package.iter_parts()):
        raise UnreadableError(f"declares XML entities or a document type, which Word never does: {_REMEDY}")
    return main


def related(part: Part, kind: str) -> list[Part]:
    """The parts of a kind, such as "styles" or "footnotes"."""
    links = part.rels.values()
    return [link.target_part for link in links if link.reltype.endswith(f"/{kind}") and not link.is_external]


def related_xml(part: Part, kind: str) -> Element | None:
    return next((found.element for found in related(part, kind) if isinstance(found, XmlPart)), None)


def _check_signature(data: bytes) -> None:
    if data.startswith(_COMPOUND_FILE) and _ENCRYPTED_STREAM in data:
        raise UnreadableError("is encrypted: save a copy without the password, or exclude it")
    if data.startswith(_COMPOUND_FILE):
        raise UnreadableError(f"is in the old format of Word 97–2003: {_REMEDY}")
    if not data.startswith(b"PK"):
        kind = "is empty" if not data else "is in RTF" if data.startswith(b"{\\rtf") else "is not a Word document"
        raise UnreadableError(f"{kind}: {_REMEDY}")


def _check_archive(archive: ZipFile) -> None:
    """The sizes are read from the archive's directory, so nothing is unpacked to refuse."""
    members = archive.infolist()
    markup = sum(member.file_size for member in members if member.filename.endswith((".xml", ".rels")))
    if markup > XML_LIMIT or sum(member.file_size for member in members) > UNPACKED_LIMIT:
        limit = f"{XML_LIMIT // 1_000_000} MB of XML, or {UNPACKED_LIMIT // 1_000_000} MB in all"
        raise UnreadableError(f"unpacks to more than the limit of {limit}: split it, or exclude it")
    if any(member.flag_bits & 1 for member in members):
        raise UnreadableError("is encrypted: save a copy without the password, or exclude it")
    if damaged := archive.testzip():  # reads piece by piece, and so also catches a size that was understated
        raise BadZipFile(f"wrong checksum of {damaged}")
    if _STRICT in archive.read("_rels/.rels"):
        raise UnreadableError("is in Strict Open XML: save it as an ordinary Word document, or exclude it")
