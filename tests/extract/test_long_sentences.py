"""The sentences of regulations: subjects parted from their verbs, citations, brackets and bans."""

import pytest

from tests.extract.test_statements import statements


def last(text):
    return [statement for statement in statements(text) if statement.quantity][-1]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Except as allowed by paragraph (4), the draught of a barge shall be 2 m.", "draught of barge"),
        ("Except as in Table 2 or 3, the width of a lock described in Article 4.(1) shall be 9 m.", "width of lock"),
        ("The LED draws a current of 5 mA.", "current of LED"),
        ("The well is 40 m deep.", "depth of well"),
        ("The outside air flow is 6 L/s.", "outside air flow"),
        ("The off time is 20 ms.", "off time"),
        ("The can has a diameter of 73 mm.", "diameter of can"),
        ("Bolts shall be 16 mm in diameter and shall be embedded 200 mm.", "bolts"),
        ("The stair is wet, and the landing that adjoins it shall be 2 m long.", "length of landing"),
        ("The lobby has doors, each of which shall be 850 mm wide.", "width of doors"),
        ("The rule applies to huts that are heated and have a floor area of 15 m².", "floor area of huts"),
        ("The truck shall have a width, excluding mirrors, of 2.5 m.", "width of truck"),
        ("The builder shall dig the trench to a depth of 750 mm.", "depth of trench"),
        ("The temperature at which the vaccine is held in the clinic shall be 8 °C.", "temperature of vaccine"),
        ("The kiln (not the dryer) runs at a temperature of 900 °C.", "temperature of kiln"),
        ("The height of fences around pens, yards or paddocks shall be 2 m.", "height of fences around pens"),
        ("The hopper, a steel bin over the mill, shall hold 4 m³.", "volume of hopper"),
        ("Slots in the screen, which catch leaves and twigs, shall be 4 mm wide.", "width of slots in screen"),
        ("The span of the truss, excluding overhangs is 9 m.", "span of truss"),
        ("A vat once lined shall have a depth of 2 m.", "depth of vat"),
        ("If a second keg is tapped the pressure of the line shall be 2 bar.", "pressure of line"),
        ("In no case shall the mass of a crate exceed 20 kg.", "mass of crate"),
        ("The area of skylights exceeds 20% of the floor area.", "area of skylights"),
        ("The strength of the sling shall be 5 times the load.", "strength of sling"),
        ("A bench of 1.2 m width shall be provided.", "width of bench"),
        ("Silos with a height of over 9 m need not be painted.", "height of silos"),
        ("The yard is closed by a wall having a thickness of 200 mm.", "thickness of wall"),
        ("The coach has a capacity of 50 persons.", "capacity of coach"),
        ("The hatch is hung so that the gap under the flap is 4 mm.", "gap under flap"),
        ("A noise screen over 2 m in height needs a permit.", "height of noise screen"),
        ("Within 5 days of the assay, the laboratory shall report.", "deadline of laboratory"),
        ("The board shall send a report to the minister within 5 days.", "deadline of report (board)"),
        ("The alarm shall be sent to the control room within 25 s.", "deadline of alarm"),
        ("One basin shall be provided.", "basin"),
        ("The wheel load may not, whatever the span or the season, exceed 5 kN.", "wheel load"),
        ("The width of access routes for 60 people shall be 900 mm.", "width of access routes"),
        ("The jar has a lid or cap and the seal is 2 mm thick.", "thickness of seal"),
        ("In barns and sheds with a loft the hatch shall be 1 m wide.", "width of hatch"),
        ("There is a gap between the rim and the top of the lid of 5 mm.", "gap between rim and top of lid"),
        ("A layer of 5 mm or equivalent of cork shall be laid.", "layer of cork"),
        ("In the model, 18 °C shall be taken as the soil temperature.", "soil temperature"),
        ("The heat load shall not exceed 9 W/m² of floor area.", "heat load"),
        ("The skylight shall be one tenth of the roof area.", "skylight"),
        ("The peak current may exceed the rated current by 2 A.", "peak current"),
        ("The sample shall be sent to the laboratory no later than 2 days after the harvest.", "delay of sample"),
        ("The width shall be 2 m and the camber shall be 20 mm.", "camber"),
        ("Masts shall be 9 m high and booms, with their fittings, 4 m long.", "length of booms"),
        ("The inner dimensions of the crate are 2 m wide.", "inner width of crate"),
        ("One of the hatches may be 1 m wide.", "width of hatches"),
        ("The sheets overlap by 50 mm.", "overlap of sheets"),
        ("Ensure there is a step 200 mm high.", "height of step"),
        ("The mix shall have a strength of 30 MPa and a slump of 80 mm.", "slump of mix"),
        ("Sow the seed at a depth of 30 mm.", "depth of seed"),
        ("Welding shall be followed by a watch lasting 90 minutes.", "duration of watch (welding)"),
        ("Roofs: the quilt shall be 250 mm thick.", "thickness of quilt of roofs"),
        ("Floors and walls: the quilt shall be 250 mm thick.", "thickness of quilt of floors and walls"),
        ("Idle timeout: sessions are closed after 15 minutes.", "idle timeout"),
        ("Mind your shins: the sills are 60 cm high.", "height of sills"),
        ("At least 30% of the ties shall be 200 mm long.", "length of ties"),
        ("For skylights, U-values should be 2 W/m²K.", "U-values"),
        ("The width of the door is 1 m and the gate is 2 m.", "width of gate"),
        ("A shim lies between each board and the screws are 50 mm long.", "length of screws"),
        ("The heater is on and at 60 °C the valve is 5 mm wide.", "width of valve"),
        ("The trench is deepened by 200 mm.", "change of trench"),
        ("Change the oil in the gearbox every 500 hours.", "interval of gearbox (oil)"),
        ("The mass of the van when empty is 2 t.", "mass of van when empty"),
        ("The scheme covers vans whose mass does not exceed 2 t.", "mass of vans"),
        ("Boots worn in the yard shall not weigh more than 2 kg.", "mass of boots worn in yard"),
        ("A plot shall be no larger in area than 50 m².", "area of plot"),
        ("The height of a shelf and the depth of a bin are 2 m and 1 m.", "depth of bin"),
        ("The pipe laid in or under the slab is 20 mm wide.", "width of pipe laid in or under slab"),
        ("The wall is 2 m high, of which the plinth may be 0.5 m.", "plinth"),
        ("The frame has a slot of 20 mm x 5 mm.", "slot (frame)"),
    ],
)
def test_the_term_is_found(text, label):
    assert last(text).term.label == label


@pytest.mark.parametrize(
    ("text", "operator"),
    [
        ("The chute shall not exceed a clear width of 2 m.", "<="),
        ("The load is spread over a length of 2 m.", "="),
        ("The maximum speed and the maximum load shall be at least 1 m/s and 630 kg respectively.", ">="),
        ("Posts stand at least every 3 m.", "<="),
        ("The gap shall be a tenth of the span or 6 mm, whichever is greater.", ">="),
        ("The maximum length of the route is, as a rule, 45 m.", "<="),
        ("The vent shall be at least 1/20th of the floor area.", ">="),
        ("Keys shorter than 2048 bits must not be accepted.", ">="),
        ("Notice must be given no later than 14 days before the meeting.", ">="),
        ("The test shall not be repeated within 7 days.", ">"),
        ("The formwork shall not be removed before 7 days.", ">="),
        ("The stay shall not exceed a total of 90 days.", "<="),
        ("The outlet shall be 15 inches above the floor minimum.", ">="),
        ("The minimum and maximum temperatures are 5 °C and 40 °C.", "range"),
        ("The tablets are stored at 15° to 30°C.", "range"),
        ("The supply is min 3.0 V, typ 3.3 V.", "="),
        ("The gap shall be the lesser of 6 mm and a tenth of the span.", "<="),
        ("Shelves shall not reduce the required width to less than 750 mm.", ">="),
        ("The view shall not be cut by hedges, parked vans or signs to less than 60 m.", ">="),
        ("No mast shall be built, altered or raised to a height of more than 30 m.", "<="),
        ("A lift shall not be designed to have a load of more than 900 kg.", "<="),
        ("There must be no crack or dent and the sag must be less than 5 mm.", "<"),
    ],
)
def test_the_operator_is_found(text, operator):
    assert last(text).quantity.operator == operator


@pytest.mark.parametrize(
    ("text", "force"),
    [
        ("A tank with a volume over 5 m³ shall be fitted with a gauge.", "condition"),
        ("Ships of 90 m or more shall carry a radar.", "condition"),
        ("Aisles of 1 m or more shall be left.", "requirement"),
        ("The mesh shall not pass a ball whose diameter is more than 9 cm.", "condition"),
        ("A ladder may be used, provided the loft is not more than 3 m high.", "condition"),
        ("A boat of less than 7 m, when moored, shall not be required to show a light.", "condition"),
        ("A clearance greater than 50 mm shall be maintained.", "requirement"),
        ("Should the oil exceed 80 °C, the unit stops.", "condition"),
        ("Unless otherwise specified the cover shall be at least 40 mm.", "requirement"),
        ("One shower shall be provided for each 10 workers.", "condition"),
        ("The rope shall not in any case exceed 30 m.", "requirement"),
        ("The water used to rinse the cans is at 80 °C.", "fact"),
        ("The rinse used to be at 80 °C.", "former"),
        ("The rinse (formerly a spray) is at 80 °C.", "fact"),
        ("In front of the press a gap of at least 2 m must be kept.", "requirement"),
        ("In the yard a pipe of more than 50 mm shall be lagged.", "condition"),
        ("If a pane is so placed that the sill is less than 1 m high, fit a rail.", "condition"),
        ("It shall stop the pump and the fan if pressure is above 5 bar.", "condition"),
        ("A tank with a volume of 200 l is required by law to have a bund.", "condition"),
        ("A tank with a volume of at least 5 m³ is required.", "requirement"),
        ("The mass of the van when empty is at most 2 t.", "fact"),
        ("The horn sounds when pressure is over 2 bar.", "condition"),
        ("Vans whose mass does not exceed 2 t are exempt.", "condition"),
        ("A permit for loads of at least 5 t is required.", "condition"),
    ],
)
def test_the_force_is_found(text, force):
    assert last(text).force == force


@pytest.mark.parametrize(
    ("text", "number", "tolerance"),
    [
        ("The rung spacing is 12±2 inches (30.5±5.08 cm).", 12, 0.0508),
        ("The rung spacing is 12 inches (30 cm), plus or minus 2 inches (5 cm).", 12, 0.0508),
        ("The rung spacing is 1 foot, 6 inches (46 cm).", 1.5, 0),
        ("The rung spacing is 1 hour and 30 minutes.", 1.5, 0),
    ],
)
def test_a_value_in_several_parts_is_one(text, number, tolerance):
    [statement] = statements(text)
    assert (statement.term.label, statement.quantity.amounts[0].number) == ("rung spacing", number)
    assert statement.quantity.tolerance == pytest.approx(tolerance)


@pytest.mark.parametrize(("written", "usual"), [("W/mK", "W/(m·K)"), ("m2K/W", "m²·K/W"), ("kJ/kgK", "kJ/kg/K")])
def test_a_unit_may_run_into_its_kelvin(written, usual):
    one, other = (last(f"It is 2 {unit}.").quantity.amounts[0] for unit in (written, usual))
    assert (one.dimension, one.base) == (other.dimension, other.base)


def test_twice_daily_is_every_twelve_hours():
    assert last("The filter is checked twice daily.").quantity.amounts[0].base == 12 * 3600


def test_values_go_to_their_subjects_respectively():
    first, second = statements("Doors and gates shall be 1 m and 2 m respectively.")
    assert (first.term.label, second.term.label) == ("doors", "gates")


def test_a_greatest_and_a_least_each_bound_their_own_value():
    found = statements("The maximum pitch and minimum reach are 2 m and 3 m.")
    assert [(each.term.label, each.quantity.operator) for each in found] == [("pitch", "<="), ("reach", ">=")]


def test_a_thing_is_not_taken_for_the_vague_verb_that_it_comes_from():
    statement = last("The pump is new. The container is 2 m high.")
    assert (statement.term.subjects, statement.term.borrowed) == ((("container",),), False)


def test_each_side_of_a_size_has_its_property():
    assert [each.term.property for each in statements("The car is 1.4 m deep by 1.1 m wide.")] == ["depth", "width"]


def test_a_second_participle_keeps_the_subject():
    assert statements("The posts are set in gravel and painted red.")[-1].term.label == "posts"


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("The sheet is 2,5 mm thick.", [2.5]),
        ("It holds 0,002 % of lead.", [0.002]),
        ("The gap is 2,5 to 3,5 mm.", [2.5, 3.5]),
        ("| Part | Gap (mm) |\n|---|---|\n| Lid | 2,5 |", [2.5]),
        ("The crate weighs 1,250 kg.", [1250]),
        ("The marker is at (10,20) on the grid.", []),
    ],
)
def test_a_comma_is_a_decimal_mark_only_where_it_can_be_nothing_else(text, numbers):
    assert [amount.number for each in statements(text) for amount in each.quantity.amounts] == numbers
