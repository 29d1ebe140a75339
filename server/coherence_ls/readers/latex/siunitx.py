"""The units of siunitx, as symbols."""

import re
from collections.abc import Mapping

from coherence_ls.model.document import PLACEHOLDER
from coherence_ls.readers.latex.vocabulary import SYMBOLS, symbols
from coherence_ls.readers.powers import raised

_PREFIXES = symbols("""femto=f pico=p nano=n micro=µ mu=µ milli=m centi=c deci=d deca=da hecto=h kilo=k mega=M giga=G
    tera=T peta=P kibi=Ki mebi=Mi gibi=Gi tebi=Ti""")
_UNITS = symbols("""metre=m meter=m gram=g kilogram=kg second=s ampere=A kelvin=K mole=mol candela=cd hertz=Hz
    newton=N pascal=Pa joule=J watt=W coulomb=C volt=V farad=F siemens=S weber=Wb tesla=T henry=H degreeCelsius=°C
    lumen=lm lux=lx becquerel=Bq gray=Gy sievert=Sv radian=rad steradian=sr day=d hour=h minute=min litre=L liter=L
    tonne=t hectare=ha bel=B decibel=dB electronvolt=eV percent=% angstrom=Å arcminute=′ arcsecond=″ byte=B
    um=µm us=µs ug=µg uA=µA uV=µV uW=µW uF=µF uH=µH ul=µL uL=µL umol=µmol kohm=kΩ Mohm=MΩ mohm=mΩ""")
_POWERS_BEFORE = {"square": "2", "cubic": "3"}
_POWERS_AFTER = {"squared": "2", "cubed": "3"}
_TOKEN = re.compile(
    r"(?:\^|\\tothe)(?:\{(?P<power>-?\d++)\}|(?P<digit>\d))|\\(?P<name>[a-zA-Z]++|%)|(?P<letters>[^\\{}^.~\s]++)"
)
_LONGEST_ABBREVIATION = 4  # \mm, \kWh, \bar, \MHz


def unit_symbol(written: str, macros: Mapping[str, str]) -> str:
    r"""`\kilo\gram\per\metre\cubed` gives "kg/m³"."""
    symbol = power = ""
    is_complete = False  # so the next unit is a further factor
    for token in _TOKEN.finditer(written):
        name = token["name"] or ""
        if exponent := token["power"] or token["digit"] or _POWERS_AFTER.get(name):
            symbol += raised(exponent)
        elif name in _POWERS_BEFORE:
            power = raised(_POWERS_BEFORE[name])
        elif name == "per":
            symbol, is_complete = symbol + "/", False
        elif name in _PREFIXES:
            symbol, is_complete = symbol + "·" * is_complete + _PREFIXES[name], False
        else:
            unit = token["letters"] or macros.get(name) or _UNITS.get(name) or SYMBOLS.get(name)
            unit = unit or (name if len(name) <= _LONGEST_ABBREVIATION else PLACEHOLDER)
            symbol += "·" * (is_complete and unit[0] != "/" and symbol[-1] != "°") + unit + power
            is_complete, power = unit[-1] != "/", ""
    return PLACEHOLDER if PLACEHOLDER in symbol else symbol
