import pytest

from bot.decoding import decode
from rules.refusal import Refusal

WESTERN = [
    "Zoë",
    "Zoë 1",
    "ÉÈ",
    "Name,STR\r\nJosé,14\r\nSøren,12\r\n",
    "Name: O’Neil\nStealth –1",
    "# clé\nLOG_LEVEL=info\n",
]


@pytest.mark.parametrize("text", WESTERN)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_an_empty_file():
    assert decode(b"") == decode(b"\xef\xbb\xbf") == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_other_scripts(encoding):
    text = "Name,STR,DEX\nИван,14,16\n李梅 🐉,10,12\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_large_file(encoding):
    text = "Guard,10,12\n" * 20_000 + "Zoë,10,12\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n" + bytes(range(256)), b"PK\x03\x04" + bytes(range(256)), b"\xff\xfeZ\0o"],
    ids=["picture", "workbook", "cut off"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match="not plain text"):
        decode(data)


@pytest.mark.parametrize(
    ("name", "encoding", "locale"),
    [
        ("Łukasz", "cp1250", "pl"),
        ("Иван", "cp1251", "ru"),
        ("Işıl", "cp1254", "tr"),
        ("太郎", "cp932", "ja"),
        ("Søren £", "cp1252", "en-GB"),
    ],
)
def test_the_uploaders_language_names_the_code_page(name, encoding, locale):
    text = f"Name,STR\n{name},14\n"
    for saved_in in encoding, "utf-8", "utf-16":
        assert decode(text.encode(saved_in), locale) == text
