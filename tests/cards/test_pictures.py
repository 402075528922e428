import math
from io import BytesIO
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.cards.pictures import chart, lead
from bot.cards.pictures.lead import Course, Moment
from bot.cards.pictures.scale import ticks

BLUE, ORANGE, GREY = (46, 128, 242, 255), (228, 98, 14, 255), (126, 132, 143, 255)
THRESHOLDS, LEADS = st.integers(1, 12), st.integers(-15, 15)

quick = settings(derandomize=True, database=None, deadline=None, max_examples=40)


def opened(png):
    image = Image.open(BytesIO(png))
    assert (image.format, image.width) == ("PNG", 600)
    assert len(png) < 32_000
    # A palette averages near colours, so each is put back to the ink that it stands for.
    shown, inks = image.convert("RGBA"), (BLUE, ORANGE, GREY, (255, 255, 255, 255))
    near = {
        colour: next((ink for ink in inks if math.dist(ink, colour) < 6), colour)
        for _, colour in shown.getcolors()
    }
    shown.putdata([near[each] for each in shown.get_flattened_data()])
    return shown


def course(hero=5, foe=5):
    return Course(-foe - 3, -foe, hero, hero + 3)


def rounds(leads):
    return [Moment(each) for each in leads]


def amount(image, colour):
    return sum(count for count, each in image.getcolors(2**16) if each == colour)


def figure_at(image):
    """The middle of the lead's figure, which is the only white in a picture."""
    on_black = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image)
    left, top, right, bottom = on_black.convert("L").point([0] * 255 + [255]).getbbox()
    return (left + right) // 2, (top + bottom) // 2


def runs(image, y, colour):
    """How many separate stretches of a colour a row of pixels crosses."""
    row = (image.getpixel((x, y)) for x in range(image.width))
    return sum(each == colour for each, _ in groupby(row))


@pytest.mark.parametrize("embed", [(255, 255, 255), (242, 243, 245), (43, 45, 49)])
def test_every_ink_stands_out_on_each_embed(embed):
    def luminance(colour):
        linear = (((channel / 255 + 0.055) / 1.055) ** 2.4 for channel in colour[:3])
        return sum(a * b for a, b in zip(linear, (0.2126, 0.7152, 0.0722), strict=True)) + 0.05

    image = opened(lead.track(course(), 0, 0))
    inks = [colour for count, colour in image.getcolors(2**16) if colour[3] == 255 and count > 500]
    assert len(inks) == 3
    for ink in inks:
        dark, light = sorted([luminance(ink), luminance(embed)])
        assert light / dark >= 3


def test_the_lead_moves_one_way_along_the_track():
    places = [figure_at(opened(lead.track(course(7, 2), step, step)))[0] for step in range(-5, 11)]
    assert places == sorted(set(places))


@pytest.mark.parametrize(("step", "more", "less"), [(-3, BLUE, ORANGE), (3, ORANGE, BLUE)])
def test_the_leaders_colour_dominates(step, more, less):
    for png in (lead.track(course(), step, 0), lead.path(course(), rounds([step]))):
        assert amount(opened(png), more) > amount(opened(png), less) + 500


@pytest.mark.parametrize(
    ("step", "lit"),
    [(-3, (True, False)), (-2, (False, False)), (7, (False, False)), (8, (False, True))],
)
def test_a_finishing_zone_lights_only_strictly_past_the_other_sides_threshold(step, lit):
    image = opened(lead.track(course(7, 2), step, step))
    assert tuple(image.getpixel((x, image.height - 16))[3] > 80 for x in (10, 590)) == lit


def test_an_arrow_shows_where_the_lead_came_from():
    still, pushed_back = (opened(lead.track(course(), -2, before)) for before in (-2, -7))
    assert amount(pushed_back, ORANGE) > amount(still, ORANGE) + 200


def test_each_goal_is_named_unless_the_font_cannot_write_the_name():
    plain = lead.track(Course(), 0, 0)
    assert lead.track(Course(hero="Mei"), 0, 0) != plain
    assert lead.track(Course(hero="Иван", foe="W" * 50), 0, 0) == plain


def test_a_recap_tells_a_round_from_a_move_between_rounds_and_shows_closing_goals():
    played = rounds([1, 4, -2])
    set_by_hand = [played[0], Moment(4, rolled=False), played[2]]
    paths = (played, 0), (set_by_hand, 0), (played, 2)
    assert len({lead.path(course(), *each) for each in paths}) == 3


@quick
@given(LEADS, THRESHOLDS, THRESHOLDS, st.lists(LEADS, max_size=14))
def test_nothing_solid_runs_off_the_edge(step, hero, foe, trail):
    shown = course(hero, foe)
    for png in (lead.track(shown, step, [0, *trail][-1]), lead.path(shown, rounds([*trail, step]))):
        image = opened(png)
        left, top, right, bottom = image.getchannel("A").point([0] * 255 + [255]).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) > 0


def test_a_long_recap_keeps_a_single_rounds_swing():
    calm = [-1] * 5000
    swing = [*calm[:2501], 8, *calm[2502:]]
    assert lead.path(course(), rounds(swing)) != lead.path(course(), rounds(calm))
    assert figure_at(opened(lead.path(course(), rounds([*calm, -8]))))[1] < 60


def test_highlighted_bars_are_solid_and_underlined():
    values = dict.fromkeys(range(1, 11), 0.1)
    plain, lit = (opened(chart.bars(values, highlight=keys)) for keys in ((), {2, 5, 6}))
    assert [runs(image, 100, BLUE) for image in (plain, lit)] == [0, 3]
    assert [runs(image, 214, BLUE) for image in (plain, lit)] == [0, 2]


def test_one_total_among_100_000_keeps_its_height_and_its_highlight():
    values = dict.fromkeys(range(100_000), 1e-6) | {54_321: 0.9}
    assert runs(opened(chart.bars(values, highlight={54_321})), 60, BLUE) == 1


def test_the_expected_line_is_dashed_and_shown_even_above_every_bar():
    image = opened(chart.bars({1: 2, 2: 3}, percent=False, expected=10))
    assert runs(image, 30, ORANGE) > 20


@quick
@given(
    st.dictionaries(st.integers(-(10**20), 10**20) | st.integers(-9, 9), st.floats(0, 1)),
    st.booleans(),
)
def test_any_values_make_a_chart_with_an_axis(values, percent):
    image = opened(chart.bars(values, highlight={0}, percent=percent))
    assert image.getpixel((580, 207)) == GREY


def test_ticks_are_round_and_within_range():
    assert list(ticks(-7, 12, 3.2)) == [-5, 0, 5, 10]
    assert list(ticks(1, 3, 0.1)) == [1, 2, 3]
