from dataclasses import replace

from tests.rules.xia.published import CLOUD_SWORD, MOOK


def test_cloud_swords_pools_are_as_published():
    assert CLOUD_SWORD.pools == {
        "Yang Chi": 12,
        "Yin Chi": 8,
        "Physical Resilience": 12,
        "Mental Resilience": 13,
        "Social Resilience": 11,
    }


def test_a_mook_has_no_chi_and_ten_resilience_unless_its_sheet_says_five():
    assert list(MOOK.pools.values()) == [0, 0, 10, 10, 10]
    assert list(replace(MOOK, stated={"physical": 5}).pools.values()) == [0, 0, 5, 10, 10]


def test_a_stated_pool_of_nothing_still_overrides_the_sum():
    assert replace(CLOUD_SWORD, stated={"yang": 0}).pool("yang") == 0


def test_a_demon_rolls_by_its_own_names():
    parts = replace(CLOUD_SWORD, demon=True).rating("mental", "mist")
    assert [(part.value, part.label) for part in parts] == [(3, "Mental"), (3, "Smoke")]
