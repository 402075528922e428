"""Small PNGs for cards: numbers, shapes and colours only. Pillow loads with the first one."""

from bot.cards.pictures import chart, lead

__all__ = ["chart", "lead"]
