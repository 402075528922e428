from collections import Counter

from bot import client


def test_every_face_comes_up_and_no_other():
    assert Counter(client.fair_dice(20) for _ in range(5000)).keys() == set(range(1, 21))


def test_a_draw_that_would_favour_low_faces_is_thrown_away(monkeypatch):
    monkeypatch.setattr(client, "_entropy", [7, 2**64 - 1])
    assert client.fair_dice(20) == 8
