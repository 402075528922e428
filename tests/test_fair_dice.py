from collections import Counter

from bot import client


def test_every_face_comes_up_and_no_other():
    assert Counter(client.fair_dice(20) for _ in range(5000)).keys() == set(range(1, 21))
