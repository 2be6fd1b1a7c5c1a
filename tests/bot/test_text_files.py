import pytest

from bot.text_files import decode_text

LINES = ["best coding model 邯把慈狙", "Café – 5 €", "Ниде", "charset=cp1252 é", "", "plain"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("line", LINES)
def test_unicode_is_never_taken_for_a_code_page(line, encoding):
    assert decode_text(f"{line}\r\n/price opus 5".encode(encoding)) == f"{line}\n/price opus 5"


@pytest.mark.parametrize("text", ["Café – 5 €", "“naïve”,1\n", "é", ""])
def test_what_windows_saves_opens(text, caplog):
    assert decode_text(text.encode("cp1252")) == text
    assert caplog.messages == []
