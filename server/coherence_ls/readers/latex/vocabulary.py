"""The commands and environments of LaTeX and its common packages, by what they do to the text."""

from coherence_ls.model.document import MarkKind


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _table(*groups: tuple[str, int]) -> dict[str, int]:
    return {name: count for names, count in groups for name in names.split()}


def symbols(pairs: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in pairs.split())


SYMBOLS = symbols(r"""
    %=% &=& $=$ #=# _=_ {={ }=} S=§ P=¶ ldots=… dots=… textendash=– textemdash=— textbackslash=\ slash=/
    textdegree=° degree=° textcelsius=°C celsius=°C textmu=µ mu=µ upmu=µ micro=µ ohm=Ω Omega=Ω textohm=Ω
    le=≤ leq=≤ leqslant=≤ ge=≥ geq=≥ geqslant=≥ ne=≠ neq=≠ approx=≈ sim=~ simeq=≈ lt=< gt=> textless=< textgreater=>
    pm=± textpm=± times=× texttimes=× cdot=· textminus=− textasciitilde=~ textperthousand=‰ textbar=|
    euro=€ texteuro=€ pounds=£ textdollar=$ textunderscore=_ textquotesingle=' textquotedbl=" AA=Å ss=ß o=ø O=Ø ae=æ
    textonehalf=½ textonequarter=¼ textthreequarters=¾ copyright=© textregistered=® texttrademark=™
    LaTeX=LaTeX TeX=TeX
""")
LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "{,}": ",", "+-": "±"}
ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303", "c": "\u0327", "v": "\u030c"}
SPACES = _names(", ; : > quad qquad space enspace thinspace nobreakspace newline linebreak hfill and") | set(" \t\r\n")

STYLES = {
    "textbf": MarkKind.STRONG,
    **dict.fromkeys(("emph", "textit", "textsl"), MarkKind.EMPHASIS),
    **dict.fromkeys(("texttt", "code", "path", "lstinline"), MarkKind.CODE),
}
DECLARATIONS = {
    **dict.fromkeys(("bf", "bfseries"), MarkKind.STRONG),
    **dict.fromkeys(("em", "it", "itshape"), MarkKind.EMPHASIS),
    **dict.fromkeys(("tt", "ttfamily"), MarkKind.CODE),
}
WRAPPERS = _table(
    ("text textrm textsf textsc textup textnormal textmd underline uline mbox fbox makebox framebox hbox hl", 1),
    ("mathrm mathbf mathsf textsubscript enquote makecell thead shortstack centerline added MakeUppercase", 1),
    ("gls Gls glspl Glspl acrshort acrlong acrfull ac acs acl acp texorpdfstring replaced", 1),
    ("textcolor colorbox parbox rotatebox raisebox scalebox foreignlanguage", 2),
    ("resizebox fcolorbox", 3),
)
"""Which argument is printed."""

SILENT = _table(
    ("- / ! @ noindent indent centering raggedright raggedleft arraybackslash maketitle tableofcontents protect", 0),
    ("listoffigures listoftables newpage clearpage cleardoublepage pagebreak nopagebreak smallskip medskip", 0),
    ("bigskip vfill tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge normalfont rm sf", 0),
    ("sc rmfamily sffamily scshape xspace relax fi else newblock printbibliography phantomsection appendix", 0),
    ("addlinespace strut sloppy makeatletter makeatother displaystyle frontmatter mainmatter backmatter", 0),
    (" ".join(DECLARATIONS), 0),
    ("usepackage RequirePackage documentclass vspace hspace index color rowcolor cellcolor pagestyle phantom", 1),
    ("thispagestyle bibliographystyle author date thanks hypersetup sisetup lstset geometry captionsetup", 1),
    ("graphicspath pagenumbering noalign hyphenation selectlanguage tikzset markright includeonly", 1),
    ("setlength addtolength addtocounter numberwithin rule markboth fontsize newtheorem newcolumntype", 2),
    ("newglossaryentry lstdefinestyle", 2),
    ("addcontentsline definecolor newenvironment renewenvironment newacronym", 3),
)
"""How many arguments go with them."""

NOT_PROSE = _names("includegraphics sout st deleted footnotemark tnote cancel")
REMARKS = _names("todo marginpar")
REFERENCES = _names("ref eqref pageref autoref Autoref cref Cref vref Vref nameref cpageref subref labelcref")
RANGES_OF_REFERENCES = _names("crefrange Crefrange")
CITATIONS = _names("""cite Cite citep citet Citep Citet citealp citealt citeauthor citeyear parencite Parencite
    textcite Textcite autocite Autocite footcite fullcite smartcite supercite nocite""")
DEFINITIONS = _names("newcommand renewcommand providecommand DeclareRobustCommand DeclareSIUnit def gdef edef")

SECTIONS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
TABLES = _table(
    ("tabular longtable supertabular xtabular tblr longtblr", 1), ("tabular* tabularx tabulary xltabular", 2)
)
EQUATIONS = _names("equation align alignat flalign gather multline eqnarray")
OPAQUE = EQUATIONS | _names("""verbatim Verbatim lstlisting minted alltt tikzpicture picture circuitikz algorithmic
    displaymath math bytefield filecontents comment iffalse""")
LISTS = _names("itemize enumerate description compactitem compactenum list thebibliography")
FLOATS = {
    **dict.fromkeys(("table", "sidewaystable", "wraptable", "longtable", "xltabular"), "table"),
    **dict.fromkeys(("figure", "sidewaysfigure", "wrapfigure"), "figure"),
    **dict.fromkeys(("subfigure", "subtable"), ""),
}
LAYOUTS = _table(
    ("document center flushleft flushright quote quotation abstract landscape threeparttable tablenotes", 0),
    ("minipage multicols subfigure subtable adjustbox spacing thebibliography", 1),
    ("wrapfigure wraptable list", 2),
)
"""Environments that are no admonition, and how many arguments they take."""
