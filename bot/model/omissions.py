"""What the first release meant by the fields that it left out of its JSON.

That release omitted every value that was its field's default. This records those defaults, so
that its databases and exports do not depend on today's classes. It must never change.
"""

from collections.abc import Callable
from typing import Any

Filler = Callable[[Any], Any]
"""Takes a JSON value as that release wrote it, and gives it whole."""


def _record(meant: dict[str, Any], **inner: Filler) -> Filler:
    """`meant` has each omitted field's value, and `inner` fills the fields that hold records."""

    def fill(given: Any) -> Any:
        if not isinstance(given, dict):  # null, or damage that validation will name
            return given
        whole = meant | given
        return whole | {
            name: within(whole[name]) for name, within in inner.items() if name in whole
        }

    return fill


def _each(fill: Filler) -> Filler:
    """For a list or a mapping of records."""

    def fill_all(given: Any) -> Any:
        if isinstance(given, dict):
            return {key: fill(item) for key, item in given.items()}
        return [*map(fill, given)] if isinstance(given, list) else given

    return fill_all


def _false(*names: str) -> dict[str, Any]:
    return dict.fromkeys(names, False)


def _null(*names: str) -> dict[str, Any]:
    return dict.fromkeys(names)


def _zero(*names: str) -> dict[str, Any]:
    return dict.fromkeys(names, 0)


settings = _record(
    {"gms": [], "action_points": 3, "spent": {}, "chosen": {}, "decks": []}
    | _false("had_gm", "free_activation")
)
conditions = _each(_record(_null("skill")))
SHEETS = {
    "d20": _record(
        {"stats": {}, "skills": [], "defense": None},
        stats=_each(_record(_null("score"))),
        skills=_each(_record(_zero("ranks", "misc") | _null("total", "stat"))),
    ),
    "xia": _record({"traits": {}, "trigrams": {}, "specialties": [], "secrets": []}),
}

_actor = _record(_null("user", "character", "modifier", "skill") | _false("gone"))
_secrecy = _record({"dice": None, "target": False, "keepers": []})
_parts = _each(_record({"label": "", "conditional": False}))
_check = _record({"parts": [], "activated": [], "carried_error": False}, parts=_parts)
_task = _record(
    _zero("difficulty")
    | _null("specialty", "secret")
    | _false("specialty_required", "secret_succeeds")
)
_test = _record(_null("die", "automatic") | {"notes": []}, parts=_parts)
_ROLLS = {  # by the field that tells them apart
    "check": _record(_null("dc", "stand_in"), check=_check),
    "test": _record(_null("trait", "trigram"), test=_test, task=_task),
    "notation": _record(
        {"results": []}, results=_each(_record({}, pieces=_each(_record({"style": "plain"}))))
    ),
}
lone_roll = _record(
    {"label": None, "secrecy": {}},
    actor=_actor,
    secrecy=_secrecy,
    roll=lambda roll: next(fill(roll) for sign, fill in _ROLLS.items() if sign in roll),
)

_attempt = _record({"primary": True, "advantage": None} | _false("hard", "repeated"), check=_check)
_challenge = _record(
    {"failure_limit": 3, "primary": [], "secondary": [], "repeats_harder": True}
    | {"hard_next": False, "latest": {}, "used": {}, "last": None}
    | _zero("advantages", "successes", "failures", "checks_made", "bonus", "idle_mends"),
    latest=_each(_attempt),
    last=_attempt,
)
_maneuver = _record(
    {"description": ""}
    | _zero("swing", "check", "next_check")
    | _false("finisher", "twist", "switches_skill", "negates_chart", "negates_penalties")
)
_deck = _record({"aliases": []}, maneuvers=_each(_maneuver))
_pick = _record({"skill": None, "narration": ""})
_played = _record({"negated": [], "finisher": False}, pick=_pick, check=_check, negated=_parts)
_conflict = _record(
    {"hero_threshold": 5, "foe_threshold": 5, "lead": 0, "round": 1, "trail": [0]}
    | {"picks": {}, "carried": {}}
    | _null("last", "winner", "ending"),
    deck=_deck,
    picks=_each(_pick),
    carried=_each(_parts),
    last=_record({"twists": [], "twisted": None}, hero=_played, foe=_played),
)
_PLAYS = {
    "contest": _record(
        {"checks": [None, None], "defender": None, "must_decide": False}
        | {"npcs": [False, False], "pushes": 0},
        checks=_each(_check),
    ),
    "team": _record(
        {"members": [], "assists": {}} | _null("limit", "primary", "check"),
        assists=_each(_check),
        check=_check,
    ),
    "request": _record(
        {"modifier": 0, "rolls": {}} | _null("skill", "dc") | _false("walk_ins", "open_call"),
        rolls=_each(_check),
    ),
    "xia-request": _record(
        {"rolls": {}, "claims": {}}
        | _null("trait", "trigram", "rating")
        | _false("walk_ins", "open_call"),
        task=_task,
        rolls=_each(_test),
    ),
    "challenge": _record(
        {"time_per_check": None, "typical_modifier": 0, "rolled_at": {}},
        challenge=_challenge,
        time_per_check=_record({"unit": "second"}),
    ),
    "conflict": _record({"autopilot": False, "pickers": {}, "conceding": None}, conflict=_conflict),
}
_step = _record(
    {"name": "", "spent": 0} | _null("previous", "by") | _false("fleeting", "dice_rolled")
)
SCENES = {
    kind: _record(
        {"title": "", "cast": [], "secrecy": {}, "closed": False, "step": {}, "undos": 0},
        play=play,
        cast=_each(_actor),
        secrecy=_secrecy,
        step=_step,
    )
    for kind, play in _PLAYS.items()
}
constants = _record({}, play=_record({}, conflict=_record({}, deck=_deck)))
"""The part of a conflict that is stored once."""
