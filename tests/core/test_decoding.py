import pytest

from core.decoding import decode
from core.texts import Refusal


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("品名,数量\n", "gbk"),
        ("你好", "gbk"),
        ("朱镕基在會議上發言，討論今年的經濟情況。\n", "gbk"),
        ("品名,數量\n綠茶,兩杯\n這是我們今天的訂單。\n", "big5"),
        ("name,city\nRené,Zürich\n", "cp1252"),
        ("Größe: 5 €, café\n", "cp1252"),
        ("plain words\n", "utf-16-le"),
        ("😀 表情\n", "utf-32"),
        ("", "utf-8"),
    ],
)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(text, encoding):
    assert decode(text.encode(encoding), "a").text == text


def test_a_file_cut_in_the_middle_of_a_character_is_still_utf8():
    assert decode(("日志" * 20).encode()[:-1], "a").text == "日志" * 19 + "日\ufffd"


@pytest.mark.parametrize("data", [b"%PDF-1.4 plain", b"PK\x03\x04abc", bytes(range(256)) * 4, b"\0" * 64])
def test_other_files_are_refused_by_name(data):
    with pytest.raises(Refusal, match=r"a\.bin is not a text file"):
        decode(data, "a.bin")
