"""What was done in a Xia conflict: a move's record, its lines in the history, and the recap."""

from collections.abc import Sequence
from functools import partial

from bot.cards import checks
from bot.cards.card import Card, Download, Tone
from bot.cards.words import clip, counted, dotted, fitting, literal, prose
from bot.model.entry import Entry
from bot.model.scene import Scene
from bot.scenes.xia_conflict.state import Beat, Strike, XiaPlay, outcome
from rules.rolling import Part, add_up
from rules.xia.attack import Effort, Exchange
from rules.xia.secrets import NUMBERS

_ROOM = 3900
_DICE_SHOWN = 30  # where the working is left out


def card(scene: Scene[XiaPlay]) -> Card | None:
    beats = scene.play.beats
    if not beats:
        return None

    def lines(longest_prose: int, *, working: bool) -> list[str]:
        told: list[str] = []
        for beat in beats:
            heading = ["", f"**{_headline(scene, beat)}**"] if beat is not beats[0] else []
            told += [*heading, *_story(scene, beat, longest_prose), *_result(scene, beat, working)]
        return told

    versions = (3000, True), (1500, False), (500, False), (200, False)
    shown = fitting(_ROOM, (lines(most, working=working) for most, working in versions))
    fighter = scene.play.conflict.fighters.get(beats[0].seat)
    tone = Tone.NEUTRAL if not (fighter and beats[0].strike) else Tone[fighter.side.upper()]
    first, last = beats[0].round, beats[-1].round
    when = f"Round {first}" if first == last else f"Rounds {first} to {last}"
    return Card(_headline(scene, beats[0]), shown, tone, when)


def summary(scene: Scene[XiaPlay], beat: Beat) -> str:
    """Plain text, to follow the name of whoever acted."""
    when = f"Round {beat.round}"
    if beat.test:
        return dotted(when, checks.test_summary(beat.approach, beat.test))
    if not (strike := beat.strike):
        return dotted(when, "passes")
    exchange, target = strike.exchange, scene.cast[strike.target].name
    return dotted(
        when,
        f"attacks {target}{using(exchange.attack)}",
        f"{target} defends{using(exchange.defence)}" if using(exchange.defence) else None,
        f"{exchange.blow.motion}d10 for {exchange.blow.accuracy} or less",
        f"rolls {' '.join(map(str, exchange.dice))}" if exchange.dice else None,
        f"{counted(exchange.hits, 'hit')} × {exchange.blow.power} = {exchange.damage} damage",
        f"{target} is defeated" if strike.defeated else None,
    )


def recap(scene: Scene[XiaPlay], story: Sequence[Entry]) -> Card:
    """The card has as much of the end as fits. The file has it all."""
    trait = scene.play.conflict.trait
    ending = outcome(scene) if scene.play.ended or scene.closed else "Still going"
    lines, room = list[str](), 3400
    for entry in reversed(story):
        line = f"**{literal(entry.name)}** · {clip(literal(_told(entry)), 400)}"
        if (room := room - len(line) - 1) < 0:
            lines.append("… the rest is in the file.")
            break
        lines.append(line)
    whole = [f"{trait.title()} conflict: {scene.title}", ending, ""]
    whole += [f"{entry.name} · {_told(entry)}" for entry in story]
    return Card(
        dotted(f"📖 {trait.title()} conflict", literal(ending)),
        [f"**Stakes** · {literal(scene.title)}", "", *reversed(lines)],
        files=[Download("conflict.txt", "\n".join(whole).encode())],
    )


def _told(entry: Entry) -> str:
    return f"“{entry.text}”" if entry.kind == "speech" else entry.text


def using(effort: Effort) -> str:
    effects = [*effort.channelled, *filter(None, [effort.secret])]
    return f" with {', '.join(effects)}" if effects else ""


def _name(scene: Scene[XiaPlay], seat: int) -> str:
    return literal(clip(scene.cast[seat].name, 30))


def _headline(scene: Scene[XiaPlay], beat: Beat) -> str:
    name = _name(scene, beat.seat)
    if beat.test:
        return checks.headline(checks.verdict_of(beat.test.succeeded), f"{name}'s skill test")[0]
    if not (strike := beat.strike):
        return f"⏭️ {name} passes"
    target, damage = _name(scene, strike.target), strike.exchange.damage
    if strike.defeated:
        return f"🏁 {name} defeats {target}"
    return (
        f"💥 {name} hits {target} for {damage}" if damage else f"💨 {name} does not hurt {target}"
    )


def _story(scene: Scene[XiaPlay], beat: Beat, longest: int) -> list[str]:
    spoken = [(beat.seat, beat.narration)]
    spoken += [(beat.strike.target, beat.strike.narration)] if beat.strike else []
    lines = []
    for seat, narration in spoken:
        if narration:
            lines += [f"**{_name(scene, seat)}**", *prose(narration, most=longest), ""]
    return lines


def _result(scene: Scene[XiaPlay], beat: Beat, working: bool) -> list[str]:
    if beat.strike:
        return _struck(scene, beat.seat, beat.strike, working)
    if not (test := beat.test):
        return []
    rolled = dotted(beat.approach, ("🎲 " if test.die else "") + checks.test_result(test))
    return [rolled, *([checks.test_working(test), *checks.test_notes(test)] if working else [])]


def _struck(scene: Scene[XiaPlay], seat: int, strike: Strike, working: bool) -> list[str]:
    exchange, target = strike.exchange, _name(scene, strike.target)
    blow = exchange.blow
    shown = exchange.dice if working else exchange.dice[:_DICE_SHOWN]
    faces = " ".join(f"**{face}**" if face <= blow.accuracy else f"~~{face}~~" for face in shown)
    faces += " …" if len(shown) < len(exchange.dice) else ""
    sums = f"{counted(exchange.hits, 'hit')} × {blow.power} = **{exchange.damage} damage**"
    npc = scene.cast[strike.target].npc
    state = f"is {strike.health}" if npc else f"has Resilience {strike.health}"
    lines = [dotted(f"🎲 {faces or 'no dice'}", sums)]
    if not strike.defeated:
        lines.append(f"{target} {state}.")
    if not working:
        return lines
    plain = all(len(exchange.defence.sources(index)) == 1 for index in range(3))
    alone = plain and not exchange.defence.channelled
    trait = scene.play.conflict.trait.title()
    spent = dotted(
        _spent(_name(scene, seat), exchange.attack),
        _spent(target, exchange.defence) or (f"{target} defends with {trait}" if alone else None),
    )
    by_npc = scene.cast[seat].npc
    attack = partial(_sources, exchange.attack, summed=by_npc)
    defence = partial(_sources, exchange.defence, summed=npc)
    details = [*(_working(exchange, n, attack(n), defence(n)) for n in range(3)), spent]
    return [*lines, *(f"> {line}" for line in details if line)]


def _sources(effort: Effort, index: int, *, summed: bool) -> Sequence[Part]:
    """What an NPC's secret adds would give away the rest of their number."""
    parts = effort.sources(index)
    return [Part(add_up(parts), " and ".join(each.label for each in parts))] if summed else parts


def _working(
    exchange: Exchange, index: int, attacking: Sequence[Part], sources: Sequence[Part]
) -> str:
    value = exchange.blow.numbers[index]
    plain = exchange.attack.totals[index] - exchange.defence.totals[index]
    bound = "" if plain == value else f", but at {'least' if plain < value else 'most'} {value}"
    total = exchange.defence.totals[index]
    if len(sources) > 1:
        made_of = f" ({_sum(sources)})"
    else:  # the trait alone, or an NPC's total
        made_of = "".join(f" ({literal(part.label)})" for part in sources if " " in part.label)
    attack, name = _sum(attacking), NUMBERS["attack"][index]
    against = checks.terms([Part(-total, NUMBERS["defence"][index])]).replace("+ 0", "− 0")
    return f"**{name} {value}** = {attack}{against}{made_of}{bound}"


def _sum(parts: Sequence[Part]) -> str:
    """The first part is the trait, or else an NPC's total, which names all that went into it."""
    first, *others = parts
    if " " in first.label:
        first = Part(first.value, f"({first.label})")
    return literal(checks.terms([first, *others]).removeprefix(" + "))


def _spent(name: str, effort: Effort) -> str:
    costs = [f"{n} {chi}" for chi, n in (("Yang", effort.yang), ("Yin", effort.yin)) if n]
    deeds = [f"spends {' and '.join(costs)} chi"] if costs else []
    if effort.secret and not any(effort.secret_adds):  # so no line of the working names it
        deeds.insert(0, f"uses {literal(effort.secret)}")
    return f"{name} {' and '.join(deeds)}" if deeds else ""
