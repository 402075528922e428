"""What a kung fu secret does in a conflict. Players invent secrets, so they also say this."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.refusal import Refusal
from rules.rolling import signed
from rules.xia.sheet import Chi

Stance = Literal["attack", "defence"]

NUMBERS: dict[Stance, tuple[str, str, str]] = {
    "attack": ("Motion", "Accuracy", "Power"),
    "defence": ("Evasion", "Interference", "Absorption"),
}
CHI: dict[Stance, Chi] = {"attack": "yang", "defence": "yin"}
EXAMPLES: dict[Stance, str] = {
    "attack": "2 chi, +3 Power, another attack",
    "defence": "1 chi, +2 Evasion",
}
MAX_AMOUNT = 30
MAX_TYPED = 100

_ANOTHER = re.compile(
    r"\b(?:(?:an? |1 )?(?:another|extra|second|additional|more) attack|attack (?:again|twice))\b"
)
_SPELT = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Everyday wordings, and what each is read as, in this order.
_REWORDINGS = (
    (r"\b[qk]i\b", "chi"),
    (r"(yang|yin) chi\b", r"\1"),
    (r"\bfree\b|\bno (?:chi|cost)\b", "0 chi"),
    (r"\bcosts?:? ?(\d+)(?= ?(?:[,;.]|$))", r"\1 chi"),
    (r"\b(?:an?|another)(?= (?:extra |additional )?(?:die|chi)\b)", "1"),
    (r"\b(\d+) (?:(fewer|less) (\w+)|(dice|die|damage) (?:fewer|less))\b", r"-\1 \3\4"),
    (r"\bminus (?=\d)", "-"),
    (r"\b(?:per|a|each) hit\b", ""),
    (r"\bto hit\b", "accuracy"),
    (r"\b(?:dice|die)\b", "motion"),
    (r"\b(?:damage|dmg)\b", "power"),
)
_TOKEN = re.compile(r"[-+]? ?\d+|[^\W\d]+")
_FILLER = re.compile(
    r"a|adds?|additional|and|bonus|by|costs?|deals?|extra|for|gains?|gets?|gives?|grants?|i|it|"
    r"more|my|of|pays?|plus|points?|rolls?|spends?|takes?|the|they|to|uses?"
)


@dataclass(frozen=True, slots=True)
class Technique:
    """One way of using a secret."""

    secret: str
    stance: Stance
    yang: int = 0
    yin: int = 0
    adds: tuple[int, int, int] = (0, 0, 0)  # to the stance's three numbers
    another_attack: bool = False

    def cost(self, chi: Chi) -> int:
        return self.yang if chi == "yang" else self.yin

    def __str__(self) -> str:
        """In words that `read_technique` reads back."""
        costs = [f"{n} {chi} chi" for chi, n in (("Yang", self.yang), ("Yin", self.yin)) if n]
        named = zip(self.adds, NUMBERS[self.stance], strict=True)
        adds = [f"{signed(amount)} {name}" for amount, name in named if amount]
        return ", ".join([*(costs or ["0 chi"]), *adds, *["another attack"] * self.another_attack])


def read_technique(secret: str, stance: Stance, typed: str) -> Technique:
    """From words such as `2 chi, +3 Power` or `Power +3 for 2 yin`."""
    if len(typed) > MAX_TYPED:
        raise Refusal(f"Say what {secret} does in {MAX_TYPED} characters or fewer.")
    advice = f"Write what it costs and adds, as in: {EXAMPLES[stance]}."
    if not typed.strip():
        raise Refusal(f"What {secret} does in a conflict is for you and the GM to invent. {advice}")
    text, another = _ANOTHER.subn("", _reworded(typed))
    if another and stance == "defence":
        raise Refusal(f"Only an attack can bring another attack. {advice}")
    tokens = [token for token in _TOKEN.findall(text) if not _FILLER.fullmatch(token)]
    numbers = [name.lower() for name in NUMBERS[stance]]
    words = [token for token in tokens if token.isalpha()]
    amounts = [int(token.replace(" ", "")) for token in tokens if token[-1].isdecimal()]
    if stance == "defence" and len(amounts) == len(words):
        words, amounts = _as_defence(words, amounts)
    for word in words:
        if word not in (*numbers, "chi", "yang", "yin"):
            known = ", ".join(NUMBERS[stance])
            raise Refusal(f"“{word}” is not chi or one of {known}. {advice}")
    keys = [CHI[stance] if word == "chi" else word for word in words]
    if len(amounts) != len(keys) or len(set(keys)) < len(keys):
        raise Refusal(f"Give one number for each thing that {secret} costs or adds. {advice}")
    if any(abs(amount) > MAX_AMOUNT for amount in amounts):
        raise Refusal(f"A secret can cost or add at most {MAX_AMOUNT}.")
    given = dict(zip(keys, amounts, strict=True))
    if "yang" not in given and "yin" not in given:
        raise Refusal(f"Say how much chi {secret} costs, even if that is 0. {advice}")
    first, second, third = (given.get(name, 0) for name in numbers)
    yang, yin = abs(given.get("yang", 0)), abs(given.get("yin", 0))
    return Technique(secret, stance, yang, yin, (first, second, third), bool(another))


def _reworded(typed: str) -> str:
    text = " ".join(typed.lower().replace("−", "-").split())
    for value, word in enumerate(_SPELT):
        text = re.sub(rf"\b{word}\b", str(value), text)
    for wording, meaning in _REWORDINGS:
        text = re.sub(wording, meaning, text)
    return text


def _as_defence(words: list[str], amounts: list[int]) -> tuple[list[str], list[int]]:
    """What is taken off one of the attack's numbers is added to the one that opposes it."""
    opposing = {a.lower(): d.lower() for a, d in zip(*NUMBERS.values(), strict=True)}
    read = [
        (opposing[word], -amount) if word in opposing and amount < 0 else (word, amount)
        for word, amount in zip(words, amounts, strict=True)
    ]
    return [word for word, _ in read], [amount for _, amount in read]
