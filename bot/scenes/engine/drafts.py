"""A refused form, kept on a private card from which it opens again as it was left."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.call import Call
from bot.cards.card import Button, Card, Form, Question, Tone
from bot.cards.words import refusal_text
from rules.refusal import Refusal

_GAP = "\N{ZERO WIDTH SPACE}"  # between backticks, which could close a block
_ANSWER = re.compile(r"\*\*(.+)\*\*\n```\n((?s:.+?))\n```")


def refused(refusal: Refusal, form: Form, call: Call, action: str) -> Card:
    """`action` must lead to `refilled`."""
    lines = list(_answers(form, call)) or ["The form was empty."]
    button = Button("Correct it", action, "primary")
    return Card("✏️ Not done", lines, Tone.FAILURE, "", [button], message=refusal_text(refusal))


def refilled(form: Form, call: Call) -> Form:
    """With the answers that the pressed card holds, but no choice that has changed since."""
    held = dict(_ANSWER.findall(call.origin.text if call.origin else ""))

    def answered(question: Question) -> Question:
        if (text := held.get(_heading(question))) is None:
            return question
        if not question.options:
            return question._replace(value=text.replace(f"{_GAP}`", "`"))
        chosen = (each for each in question.options if _safe(each.label) in text.splitlines())
        return question._replace(value=tuple(each.value for each in chosen))

    return replace(form, questions=[answered(each) for each in form.questions])


def _answers(form: Form, call: Call) -> Iterator[str]:
    for question in form.questions:
        text = call.answers.get(question.key, "")
        if question.options:
            chosen = call.chosen(question.key)
            text = "\n".join(each.label for each in question.options if each.value in chosen)
        if text:
            yield f"**{_heading(question)}**\n```\n{_safe(text)}\n```"


def _heading(question: Question) -> str:
    """Without an aside in brackets, such as the chi that is left, which may change."""
    return question.label.partition(" (")[0]


def _safe(text: str) -> str:
    return re.sub("(?<=`)`", f"{_GAP}`", text)
