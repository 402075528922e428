import pytest

from rules.dice.notation import check_macro_name, parse
from rules.names import fold
from rules.refusal import Refusal

SAVED = {
    "climb": "d20+4",
    "Climb 2": "d20+9",
    "sneak": "d20+7",
    "Sneak attack": "3d6",
    "Épée (half-sword)": "1d8*2",
    "hit": "d20+5 vs 15 # longsword",
    "stats": "6#4d6k3",
    "combo": "d20 # hit; 2d6",
    "bane": "-1d4",
}
MACROS = {fold(name): str(parse(text)) for name, text in SAVED.items()}

UNDERSTOOD = {
    "1d20": ["d20", "１ｄ２０", "", " d20; ", "d20 #", "\u200bd20\n"],
    "1d20+5": ["1D20+5"],
    "1d20-2": ["1d20 - 2", "1d20−2", "1d20–2", "d20 + -2"],
    "1d8+2d6": ["1d8+2d6"],
    "2d6": ["2 d 6", "2 d6", "2w6", "2W6"],
    "(1d6*10+1d6)[d66]": ["d66", "1D66"],
    "(1d6*100+1d6*10+1d6)[d666]+1": ["d666+1"],
    "0-1d20": ["0-d20"],
    "5d10*10": ["5d10*10", "5d10 x 10"],
    "4d6 # p": ["4d6 # p"],
    "1d20 # a quick look": ["d20 a quick look"],
    "1d20+5 # stealth": ["d20+5 stealth"],
    "1d20+2 # dodge": ["d20+2 dodge"],
    "1d20 # keep watch": ["d20 keep watch"],
    "1d20+5 # rope": ["d20+5 # rope", "d20+5 ! rope", "d20+5#rope", "d20+5 !rope"],
    "1d20 # rope": ["d20 ! rope"],
    "1d20 # 2nd try": ["d20 ! 2nd try"],
    "1d20 # Disarm": ["d20 Disarm"],
    "1d20 # vs goblin": ["d20 vs goblin"],
    "1d20 # (half-orc 2)": ["d20 (half-orc 2)"],
    "1d20 # 軽功！": ["d20 軽功！"],
    "1d20 # +1 sword, 2d6": ["d20 # +1 sword, 2d6"],
    "1d20 # [x](http://a.b)": ["d20 # [x](http://a.b)"],
    "2d20kh1": ["2d20kh1", "2d20kh", "d20 advantage"],
    "2d20kh1+5": ["d20+5 adv", "d20 adv + 5"],
    "2d20kh1+1d4 vs 15 # hide": ["d20+d4 dc 15 adv hide"],
    "2d20kl1": ["2d20kl1", "d20 dis"],
    "1d100": ["d100", "d%"],
    "4d6kh3": ["4d6kh3", "4d6k3", "4d6 k3"],
    "4d6dl1": ["4d6d1", "4d6dl1", "4d6pl1"],
    "6#4d6kh3": ["6 4d6k3", "6#4d6k3", "6 # 4d6k3"],
    "1d20+5; 2d6": ["d20+5; 2d6"],
    "1d20 # hit; 2d6 # damage": ["d20 hit;2d6 # damage"],
    "2d20kh1+4": ["d20+4 with advantage"],
    "2d20kl1+4": ["d20+4 With Disadvantage"],
    "(1d8+4)*2": ["(1d8+4)*2"],
    "2d6*10": ["2d6x10", "2d6×10", "2d6 x 10"],
    "1d6!": ["1d6!", "1d6e6", "1d6 !"],
    "1d6! # rope": ["1d6! rope", "1d6! ! rope", "1d6 ! # rope"],
    "1d6!>=5": ["1d6!>=5", "1d6 ! >= 5", "1d6e≥5"],
    "1d6!6<=4": ["1d6e6<=4"],
    "4d6r1!kh3": ["4d6k3!r1", "4d6 rr1 ! k3"],
    "1d20+5 vs 15": ["1d20+5>=15", "d20+5 vs 15", "d20+5 dc 15", "d20+5 vs. AC 15", "d20+5DC15"],
    "1d6<=4": ["1d6<=4"],
    "6d10t7": ["6d10>=7", "6d10t7"],
    "6d10t<=3[fire]": ["6d10[fire]<=3"],
    "6d10t7 vs 3": ["6d10t7>=3"],
    "3d6 vs 16": ["3d6>=16"],
    "3d6<=12": ["3d6<=12"],
    "2d6 vs 7": ["2d6>=7"],
    "2d6 vs 5": ["2d6 vs 5"],
    "2d6>6": ["2d6>6"],
    "(2d6)<=4": ["(2d6)<=4"],
    "2d20kh1 vs 15": ["2d20kh1>=15", "d20>=15 adv"],
    "4dF vs 1": ["4dF>=1"],
    "4dF vs -1": ["4dF vs −1"],
    "4dF-1": ["4df-1"],
    "4dFkh3": ["4dfk3"],
    "1d6ro<3": ["1d6ro<3"],
    "1d8[Fire]+2": ["1d8[Fire]+2", "1d8 [ Fire ] + 2"],
}


@pytest.mark.parametrize(
    ("typed", "understood"), [(typed, key) for key, texts in UNDERSTOOD.items() for typed in texts]
)
def test_a_roll_is_echoed_as_understood(typed, understood):
    request = parse(typed, MACROS)
    assert str(request) == understood
    assert parse(understood) == request


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d0", "at least one side"),
        ("0d6", "at least one die"),
        ("1d6/0", "would divide by zero"),
        ("1d6/(1d2-1)", "might divide by zero"),
        ("1d20+", "1d20+▶"),
        ("1d1!", "every face would explode"),
        ("1d2r1!", "every face would explode"),
        ("1d6!>=8", "no face would explode"),
        ("1d6r<7", "every face would be rerolled"),
        ("1d6r7", "no face would be rerolled"),
        ("6d6t7", "no die could be counted"),
        ("4dF!", "Fate dice"),
        ("2d6k3", "more dice than it rolls"),
        ("1d8 d6", "keep no dice"),
        ("4d6k3d1", "only one keep"),
        ("99999999d6", "1,000 dice"),
        ("2#400d6; 201d6", "1,000 dice"),
        ("1000d10000r<9000!>9000", "10,000 dice"),
        ("1d10001", "10,000 sides"),
        ("21#d6", "20 repeats"),
        ("20#d6; d6", "20 repeats"),
        ("0#d6", "at least once"),
        ("d10000*d10000*d100", "1,000,000,000"),
        ("d6 vs 99999999999", "1,000,000,000"),
        ("(" * 200 + "1" + ")" * 200, "200 characters"),
        ("(" * 200, "10 deep"),
        ("d20 # " + "a" * 200, "200 characters"),
        (";", "nothing to roll"),
        ("d20+5stealth", "d20+5▶stealth"),
        ("d20+5!rope", "▶"),
        ("1d8 2d6", "1d8 ▶2d6"),
        ("1d2 0", "1d2 ▶0"),
        ("2d6²", "2d6▶²"),
        ("2d6*1.5", "whole numbers"),
        ("2(1d6)", "2▶("),
        ("(d20", "closing bracket"),
        ("d20)", "closes nothing"),
        ("1d8[fire", "1d8▶[fire"),
        ("4d6+2k3", "4d6+2▶k3"),
        ("6d10>=7+2", "6d10t7+2"),
        ("d20+dex", "d20+▶dex"),
        ("2d6 adv", "single d20"),
        ("d20 adv dis", "only one adv"),
        ("adv d20", "▶adv"),
        ("3 clmb", "no dice"),
    ],
)
def test_a_refusal_names_the_cause_or_the_place(typed, cause):
    with pytest.raises(Refusal) as refusal:
        parse(typed, MACROS)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "typed",
    [
        "d20 stealth +2",
        "d20 stealth-2",
        "d20 stealth dc 15",
        "1d8 slashing and 2d6 fire",
        "4d6 keep 3",
        "4d6 drop lowest",
        "4d6 ie6",
        "6d10 t7 f1",
        "d20 ^2",
        "d20 vs",
    ],
)
def test_notation_never_slips_into_a_label(typed):
    with pytest.raises(Refusal, match="▶"):
        parse(typed)


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("climb+2 # wet rope", "1d20+4+2 # wet rope"),
        ("CLIMB wet rope", "1d20+4 # wet rope"),
        ("climb-2", "1d20+4-2"),
        ("climb 2", "1d20+9"),
        ("climb*2", "(1d20+4)*2"),
        ("30-climb", "30-(1d20+4)"),
        ("3 climb adv dc 12", "3#2d20kh1+4 vs 12"),
        ("climb+bane", "1d20+4-1d4"),
        ("-bane", "-(-1d4)"),
        ("sneak past", "1d20+7 # past"),
        ("sneak  attack k2", "3d6kh2"),
        ("8/epee (half-sword)+sneak attack", "8/(1d8*2)+3d6"),
        ("(climb)[rope]", "(1d20+4)[rope]"),
        ("hit+2", "1d20+5+2 vs 15 # longsword"),
        ("hit vs 12 ogre", "1d20+5 vs 12 # ogre"),
        ("stats+1", "6#4d6kh3+1"),
        ("combo ogre", "1d20 # ogre: hit; 2d6 # ogre"),
        ("d20 climb", "1d20 # climb"),
    ],
)
def test_a_saved_roll_takes_modifiers_and_a_label(typed, understood):
    assert parse(typed, MACROS) == parse(understood)
    assert str(parse(typed, MACROS)) == understood


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("clmb+2", "Did you mean climb"),
        ("climber", "neither dice nor a saved roll"),
        ("combo*2", "several parts"),
        ("2 stats", "already repeats"),
        ("d4+hit", "must come first"),
        ("climb k1", "straight after dice"),
    ],
)
def test_a_saved_roll_is_refused_where_it_would_be_a_guess(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse(typed, MACROS)


def test_one_players_saved_roll_is_not_anothers():
    assert parse("climb", MACROS) != parse("climb", {"climb": "1d6"})
    with pytest.raises(Refusal):
        parse("climb")


def test_a_request_longer_than_can_be_typed_still_reads_back():
    request = parse("+".join(["d6"] * 66))
    assert len(str(request)) > 200
    assert parse(str(request)) == request
    with pytest.raises(Refusal, match="600 characters"):
        parse("big+big+big", {"big": str(request)})


@pytest.mark.parametrize("name", [*SAVED, "dagger", "x-ray", "Mei's kick", "軽功", "🔥", "disarm"])
def test_ordinary_names_are_allowed(name):
    check_macro_name(name)
    assert parse(f"{name}+1", {fold(name): "1d7"}) == parse("1d7+1")


@pytest.mark.parametrize(
    "name",
    ["d20", "D 6", "d20 attack", "dF", "d%", "2d6", "5", "adv", "k3", "dc 15", "a+b", "a-2", "a;b"],
)
def test_a_name_cannot_shadow_notation(name):
    with pytest.raises(Refusal):
        check_macro_name(name)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("4d6 p", "hidden option"),
        ("4d6 p attack", "hidden option"),
        ("3d6 ie", "3d6!"),
        ("-d20", "d20 dis"),
        ("-1d20+5", "0-d20"),
        ("+d20", "d20 adv"),
        ("5d10x10", "write *10. To explode, write !>=10"),
        ("5d10x8", "!>=8"),
        ("5d10x", "3d6!"),
        ("{2d6,3d4}kh1", "not supported"),
        ("2d10>7!", "2d10!t8"),
        ("6d10cs>7", "6d10t7"),
        ("6d10>7f1", "not supported"),
        ("4d6mi2", "not supported"),
        ("8d6sd", "not supported"),
        ("3d6!p", "not supported"),
        ("floor(d6/2)", "not supported"),
        ("3d6u", "not supported"),
        ("4d6b3", "4d6kh3"),
        ("(1d4)d6", "must be plain"),
        ("2d66", "3#d66"),
    ],
)
def test_another_rollers_notation_is_refused_with_ours(typed, advice):
    with pytest.raises(Refusal) as refusal:
        parse(typed)
    assert advice in str(refusal.value)
    assert "If it is a label" not in str(refusal.value)
