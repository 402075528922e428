"""Forms as the Discord library wants them, always within Discord's limits."""

import secrets
from typing import Any

import discord

from bot.cards.card import Form, Question
from bot.cards.words import clip
from bot.transport import controls

_MARK = "~"
_MOST_IN_A_GROUP = 10


def modal(form: Form) -> discord.ui.Modal:
    """Phones show a form as it first was for its custom_id, so no two share one."""
    unique = secrets.token_urlsafe(6)[: max(98 - len(form.action), 0)]
    custom_id = f"{_MARK}{unique}:{form.action}" if unique else form.action
    built = discord.ui.Modal(title=clip(form.title, 45), custom_id=custom_id)
    for question in form.questions:
        label = discord.ui.Label[discord.ui.Modal](
            text=clip(question.label, 45),
            description=question.hint and clip(question.hint, 100),
            component=_choice(question) if question.options else _text_box(question),
        )
        built.add_item(label)
    built.stop()  # its custom_id says all that is needed, so the library need not keep it
    return built


def action_of(custom_id: str) -> str:
    return custom_id.partition(":")[2] if custom_id.startswith(_MARK) else custom_id


def _choice(question: Question) -> discord.ui.Item[discord.ui.Modal]:
    chosen = [question.value] if isinstance(question.value, str) else question.value or ()
    count, style = len(question.options), question.style
    shared: dict[str, Any] = {"custom_id": question.key, "required": question.required}
    if style == "radio" and 2 <= count <= _MOST_IN_A_GROUP:
        radios = controls.options(discord.RadioGroupOption, question.options, chosen)
        return discord.ui.RadioGroup(options=radios, **shared)
    most = count if style == "checkboxes" and question.most == 1 else question.most
    shared |= {"min_values": int(question.required), "max_values": min(most, count, 25)}
    if style == "checkboxes" and count <= _MOST_IN_A_GROUP:
        boxes = controls.options(discord.CheckboxGroupOption, question.options, chosen)
        return discord.ui.CheckboxGroup(options=boxes, **shared)
    listed = controls.options(discord.SelectOption, question.options, chosen)
    return discord.ui.Select(options=listed, **shared)


def _text_box(question: Question) -> discord.ui.Item[discord.ui.Modal]:
    return discord.ui.TextInput(
        custom_id=question.key,
        default=str(question.value) if question.value else None,
        required=question.required,
        max_length=question.longest,
        style=discord.TextStyle.paragraph if question.longest > 100 else discord.TextStyle.short,
    )
