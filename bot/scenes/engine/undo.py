"""Taking back what was last done. A scene's earlier state is copied forward as a new revision."""

from dataclasses import replace
from typing import Any

from bot.call import Answer, Call, Post, Retired
from bot.cards.card import Button, Card
from bot.cards.words import literal
from bot.model.entry import Entry
from bot.model.people import Person
from bot.model.scene import LastMove, Scene
from bot.model.table import Table
from bot.scenes.engine import answers, catching_up, changes, saving, views, waiting, writing
from bot.scenes.engine.changes import ROUTE
from bot.scenes.engine.kinds import KINDS
from bot.scenes.engine.parts import calling
from bot.scenes.engine.posting import Posting
from bot.store import history, scenes
from bot.store.store import Work
from rules.refusal import Refusal

_REACH = 25  # the channel's latest scenes


async def undo(call: Call, id_: int | None) -> Answer:
    """With no scene's id, of whatever was last done in this channel."""
    database = call.store.database
    async with call.store.open(call.place) as work:
        recent = await scenes.recent(database, work.table, call.place.channel, _REACH)
        if id_:
            if id_ not in recent:
                raise Refusal("There is no such scene here to undo.")
            return await _undo_move(call, work, id_)
        id_, changed = next(iter(recent.items()), (0, 0))
        lone = await history.lone_since(database, call.place, changed)
        known = [each for each in lone if _is_known(call, work.table, each)]
        last = next(iter(known), None)
        change = next((each for each in known if each.kind == "change"), None)
        if change and change is last:
            return await _take_back(call, work, change)
        scene = (await saving.load(work, id_))[0] if id_ else None
        if last and last.kind == "mark":
            advice = " /character delete removes a character."
            return _cannot(work, call, f"You last {last.text}, which", change or scene, advice)
        if last:
            what = "a hidden roll" if last.hidden else f"{last.name}'s roll"
            return _cannot(
                work, call, f"The last thing here was {what}, and a lone roll", change or scene
            )
        if scene is None:
            raise Refusal("There is nothing here to undo.")
        if scene.step.at not in (0, changed):
            what = f"The last change to {views.named(scene)} was a reveal or a departure, which"
            return _cannot(work, call, what, scene)
        return await _undo_move(call, work, scene.id)


async def press(call: Call, address: str) -> Answer:
    """An Undo or Redo button."""
    what, *numbers = address.split(":")
    id_, *revision = map(int, numbers)
    async with call.store.open(call.place) as work:
        if what in ("change", "change-again"):
            entry = await history.lone(call.store.database, call.place, id_)
            if entry is None or entry.kind != "change":
                raise Refusal("That change is no longer in the history.")
            if revision:
                await _require_no_change_since(call, work.table, revision[0])
            return await _take_back(call, work, entry, again=what == "change-again")
        if what == "move-again":
            return await _redo_move(call, work, id_, revision[0])
        if (await saving.load(work, id_))[0].step.revision != revision[0]:
            raise Refusal("That scene has moved on since. Run /undo again.")
        return await _undo_move(call, work, id_)


async def _require_no_change_since(call: Call, table: Table, undone_at: int) -> None:
    """A later change may be the correction, which a redo would add to."""
    since = await history.lone_since(call.store.database, call.place, undone_at)
    if any(each.kind == "change" and _is_known(call, table, each) for each in since):
        raise Refusal("Something has been changed since that was undone. Do it again by hand.")


def _is_known(call: Call, table: Table, entry: Entry) -> bool:
    """What /undo does must not tell anyone of something that is hidden from them."""
    if entry.kind == "change":
        return changes.may_see(table, call.person, entry)
    final = entry.is_roll or entry.kind == "mark"
    return final and (not entry.hidden or entry.by == call.person.id)


def _cannot(
    work: Work, call: Call, what: str, earlier: Scene[Any] | Entry | None, advice: str = ""
) -> Answer:
    """Offers what was done `earlier`, if this person may undo it."""
    card = Card(message=literal(f"{what} cannot be undone.") + advice)
    table, person = work.table, call.person
    if isinstance(earlier, Entry):
        if table.is_gm(person) or earlier.by == person.id:
            card.message += f" Before that came this: {literal(earlier.text)}"
            card.controls = [Button("Undo that", f"{ROUTE}:change:{earlier.id}", "danger")]
    elif earlier and earlier.step.previous is not None and not _obstacle(earlier, table, person):
        card.message += f" Before that came {literal(_told(earlier))}."
        address = f"{ROUTE}:move:{earlier.id}:{earlier.step.revision}"
        card.controls = [Button("Undo that", address, "danger")]
    return Answer.private(card)


async def _take_back(call: Call, work: Work, entry: Entry, *, again: bool = False) -> Answer:
    before = work.table
    changes.take_back(call, work, entry, again=again)
    reposted = await waiting.follow_pace(work, before, call.time)
    changed = [] if again else await _seat_again(work, entry.id)
    changed += await saving.dismiss_departed(work, entry.id)
    answer = await answers.departures(call, work, changed)
    words = (
        f"↩️ {literal(call.person.name)} {'redid' if again else 'undid'} this: {literal(entry.text)}"
    )
    take_back = Button("Undo", f"{ROUTE}:change:{entry.id}")
    redo = Button("Redo", f"{ROUTE}:change-again:{entry.id}:{call.id}")
    told = Card(message=words, controls=[take_back if again else redo])
    answer.posts = [changes.notice(call, told, entry.hidden, entry.id), *answer.posts]
    for scene in changed:  # whose cards in other channels say that they have ended
        if not again and scene.channel != call.place.channel and KINDS[scene.kind].is_open(scene):
            back = f"-# This {KINDS[scene.kind].noun} is on again. /board shows it."
            old = Retired(scene.channel, (await saving.load(work, scene.id))[1], back)
            answer.retire = [*answer.retire, old]
    marked = f"-# {literal(entry.text)}" if again else f"~~{literal(entry.text)}~~"
    if call.origin and not call.origin.private:
        answer.edit = Card(message=marked)
    if (card := changes.card_of(entry)) != (call.origin and call.origin.id):
        marked = "-# A GM has corrected what this said." if entry.hidden else marked
        answer.retire = [*answer.retire, Retired(call.place.channel, card, marked)]
    return answer if changed or reposted else catching_up.after(call, before, answer)


async def _seat_again(work: Work, deletion: int) -> list[Scene[Any]]:
    """Put characters back in the scenes that they left then, if those have not moved since."""
    restored = []
    for id_ in await scenes.changed_by(work.store.database, work.table, deletion):
        scene, board = await saving.load(work, id_)
        earlier = replace(await _snapshot(work, scene, scene.revision - 1), revision=scene.revision)
        await saving.require_room(work, scene, earlier)
        restored.append(saving.save(work, earlier, board, earlier.step.at or earlier.id))
    return restored


async def _undo_move(call: Call, work: Work, id_: int) -> Answer:
    scene, board = await saving.load(work, id_)
    move, kind = scene.step, KINDS[scene.kind]
    if move.previous is None:
        raise Refusal(f"There is nothing left to undo in {views.named(scene)}.")
    if why := _obstacle(scene, work.table, call.person):
        raise Refusal(why)
    work.writes.append(history.strike(scene.id, move.previous))
    work.table = _charged(move.change.reverted(work.table), move, -move.spent)
    undid = f"{literal(call.person.name)} undid {literal(_told(scene))}."
    told = Card(
        message=f"↩️ {undid}",
        controls=[Button("Redo", f"{ROUTE}:move-again:{scene.id}:{scene.revision}")],
    )
    posting = Posting(call)
    undone = views.board(scene, work.table).title
    await _retire_cards(posting, work, scene)
    if move.previous:
        earlier = await _snapshot(work, scene, move.previous)
        before = await _snapshot(work, scene, (move.revision or scene.revision) - 1)
        earlier = replace(earlier, play=kind.keep(kind.restore(earlier.play), scene, before))
        standing = await _continue_from(posting, work, scene, earlier, board, told)
    else:
        standing = ""
        # Unlisted, so that no new card can be drawn of it and the next /undo goes further back.
        saving.save(
            work, replace(scene, closed=True, step=LastMove(), undos=scene.undos + 1), board, 0
        )
        told.message += f" The {kind.noun} is called off."
        posting.posts.append(Post(posting.replacing(told, board)))
    if undone != standing:  # otherwise the old board only points to the new one
        posting.retire.append(Retired(scene.channel, board, f"↩️ ~~{undone}~~ · undone"))
    return posting.answer()


async def _redo_move(call: Call, work: Work, id_: int, revision: int) -> Answer:
    scene, board = await saving.load(work, id_)
    undone = await _snapshot(work, scene, revision)
    move = undone.step
    before = (await _snapshot(work, scene, move.previous)).step if move.previous else LastMove()
    if scene.step != before or (not move.previous and not scene.closed):
        raise Refusal("That scene has moved on since, so there is nothing to redo.")
    if why := _obstacle(undone, work.table, call.person):
        raise Refusal(why)
    work.writes.append(history.restore(id_, move.previous or 0, move.revision or revision))
    work.table = _charged(move.change.inverse().reverted(work.table), move, move.spent)
    told = Card(message=f"↪️ {literal(call.person.name)} redid {literal(_told(undone))}.")
    posting = Posting(call)
    record, earlier = views.record(undone), views.record(scene)
    # One with controls is posted along with the board.
    if record and not record.controls and record.lines != (earlier and earlier.lines):
        posting.posts.append(Post(record))
    await _continue_from(posting, work, scene, undone, board, told)
    if call.origin:  # so that the lowest Redo is always the next one
        posting.retire.append(Retired(scene.channel, call.origin.id, call.origin.text))
    return posting.answer()


async def _continue_from(
    posting: Posting, work: Work, scene: Scene[Any], other: Scene[Any], board: int, told: Card
) -> str:
    """Make another state the newest, and return its title. What has been revealed stays so."""
    secrecy = other.secrecy if scene.secrecy else scene.secrecy
    newest = replace(
        other,
        secrecy=secrecy,
        undos=scene.undos + 1,
        revision=scene.revision,
        present=scene.present,
        deadline=scene.deadline,
    )
    newest = saving.up_to_date(newest, work.table)
    if KINDS[scene.kind].is_open(newest):
        newest = saving.without_departed(newest, work.table)
    newest = writing.timed(posting.call, work.table, None, newest)
    await saving.require_room(work, scene, newest)
    # Filed under the time of its own last move, so that /undo goes back in the order of play.
    saved = saving.save(work, newest, board, newest.step.at or posting.call.id)
    card = views.board(saved, work.table)
    posting.afresh(saved, card, board)
    posting.notice(saved, told)
    unpicked = KINDS[scene.kind].unpicked(scene, saved)
    if others := [user for user in unpicked if user != posting.call.person.id]:
        words = "Your pick or assist no longer stands, so make it again. Your words are kept."
        posting.notice(saved, calling(Card(), others, words))
    return card.title


async def _retire_cards(posting: Posting, work: Work, scene: Scene[Any]) -> None:
    """The record and the remark of each move that is being taken back."""
    move = scene.step
    earlier = await _snapshot(work, scene, move.previous) if move.previous else None
    standing, phase = earlier and views.record(earlier), KINDS[scene.kind].phase
    for row in await scenes.cards_since(work.store.database, scene.id, move.previous or 0):
        marks = {row.remark: f"↩️ ~~{literal(move.name)}~~ · undone"}
        if row.card:
            then = await _snapshot(work, scene, row.revision)
            record = views.record(then)
            marks[row.card] = f"↩️ ~~{record.title if record else 'A round'}~~ · undone"
            if earlier and standing and standing.controls and phase(then) == phase(earlier):
                marks[row.card] = f"-# {standing.title}: see below."  # that round still stands
        posting.retire += [Retired(scene.channel, *mark) for mark in marks.items() if mark[0]]
        work.writes.append(scenes.forget_cards(scene.id, row.revision))


def _told(scene: Scene[Any]) -> str:
    return f"{'the last move' if scene.secrecy.dice else scene.step.name} in {views.named(scene)}"


def _charged(table: Table, move: LastMove, points: int) -> Table:
    """A refresh has given the points back already."""
    due = points and move.by and move.refreshes == table.settings.refreshes
    return table.charge(move.by or 0, points) if due else table


def _obstacle(scene: Scene[Any], table: Table, person: Person) -> str | None:
    if table.is_gm(person):
        return None
    if scene.step.dice_rolled and table.gms:
        return "Dice have been rolled in that scene, so only a GM can undo. Ask one to."
    runs = person.id == scene.starter and not (KINDS[scene.kind].hosted and table.gms)
    if not runs and person.id != scene.step.by:
        return "Only whoever made that move, or runs the scene, can undo it."
    return None


async def _snapshot(work: Work, scene: Scene[Any], revision: int) -> Scene[Any]:
    found = await scenes.load(work.store.database, KINDS, scene.id, revision)
    if found is None:
        raise Refusal("That move is no longer on record, so it cannot be taken back.")
    return found[0]
