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

_ANOTHER = re.compile(r"\b(?:(?:an )?(?:another|extra|second|additional) attack|attack again)\b")
_TOKEN = re.compile(r"[-+]? ?\d+|[^\W\d]+")
_FILLER = frozenset(
    {"a", "add", "adds", "and", "cost", "costs", "for", "gives", "grants", "of", "pay", "to"}
)
_SYNONYMS = {"dice": "motion", "die": "motion", "damage": "power"}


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
    text, another = _ANOTHER.subn("", " ".join(typed.lower().replace("−", "-").split()))
    if another and stance == "defence":
        raise Refusal(f"Only an attack can bring another attack. {advice}")
    text = re.sub(r"\bfree\b|\bno chi\b", "0 chi", re.sub(r"(yang|yin) chi\b", r"\1", text))
    text = re.sub(r"\bcosts?:? ?(\d+)(?= ?(?:[,;.]|$))", r"\1 chi", text)
    tokens = [token for token in _TOKEN.findall(text) if token not in _FILLER]
    numbers = [name.lower() for name in NUMBERS[stance]]
    words = [_SYNONYMS.get(token, token) for token in tokens if token.isalpha()]
    for word in words:
        if word not in (*numbers, "chi", "yang", "yin"):
            known = ", ".join(NUMBERS[stance])
            raise Refusal(f"“{word}” is not chi or one of {known}. {advice}")
    amounts = [int(token.replace(" ", "")) for token in tokens if token[-1].isdecimal()]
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
