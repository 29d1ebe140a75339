"""From a written amount to its value in another unit, we agree with pint. The spellings are paired here afresh."""

import pint
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coherence_ls.extract.quantities import find_quantities, rewrite

REGISTRY = pint.UnitRegistry()
FAMILIES = [
    "mm, cm, m, km, µm, inches=inch, ft, yd, miles=mile",
    "mm²=mm**2, m2=m**2, sq ft=ft**2, ha, acres=acre",
    "mL, L, m³=m**3, ft³=ft**3, gallons=gallon",
    "mg, g, kg, tonnes=tonne, lb, oz",
    "ns, ms, s, minutes=minute, h=hour, days=day, weeks=week",
    "Hz, kHz, MHz, GHz",
    "m/s, km/h=km/hour, mph, ft/s, knots=knot",
    "L/s, L/min, m3/h=m**3/hour, gpm=gallon/minute, cfm=ft**3/minute",
    "N, kN, lbf, kgf",
    "Pa, kPa, MPa, bar, mbar, psi, atm, N/mm²=N/mm**2",
    "J, kJ, Wh, kWh, BTU",
    "mW, W, kW, MW, hp",
    "°C=degC, °F=degF, kelvin",
    "mV, V, kV",
    "µA, mA, kA",
    "bits=bit, bytes=byte, KiB, MiB, GiB",
    "kbit/s, Mbps=Mbit/s, Gbit/s",
]


def amount(text):
    [quantity] = find_quantities(text, "en")
    return quantity.amounts[0]


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=30)
@given(st.data())
def test_a_conversion(family, data):
    units = st.sampled_from([(each.split("=")[0], each.split("=")[-1]) for each in family.split(", ")])
    (spelling, unit), (other_spelling, other_unit) = data.draw(units), data.draw(units)
    number = data.draw(st.integers(1, 99_999)) / 100
    converted = REGISTRY.Quantity(number, unit).to(other_unit).magnitude
    ours = amount(f"It is {number:.2f} {spelling}.")
    if 0.001 < abs(converted) < 1e9:
        assert amount(f"It is {converted:.10f} {other_spelling}.").base == pytest.approx(ours.base, rel=1e-6, abs=0)
    if 1 < converted < 1e6:
        text = f"It is 12.345 {other_spelling}."
        written = amount(f"It is {rewrite(text, amount(text), ours.base, 'en')}.")
        assert written.number == pytest.approx(converted, rel=0.01)
