"""Tells the encoding of a file as people save it."""

import codecs

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def encoding_of(data: bytes) -> str:
    """UTF-8 if no other fits. Decoding with it leaves a byte-order mark in the text."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if b"\n\0" in data or b":\0" in data:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        for encoding, plausible in (("gb18030", _is_chinese), ("cp1252", _is_western)):
            if plausible(data.decode(encoding, errors="replace")):
                return encoding
    return "utf-8"


def _is_chinese(text: str) -> bool:
    """Other encodings often decode as GBK too, but into characters that are rarely written."""
    wide = [character for character in text if not character.isascii()]
    common = sum(bool(character.encode("gb2312", errors="ignore")) for character in wide)
    return "\ufffd" not in text and common >= 0.8 * len(wide)


def _is_western(text: str) -> bool:
    """Accents and typographic signs come singly; any other script would come in runs."""
    shape = "".join("a" if character.isascii() else "x" for character in text)
    return "\ufffd" not in text and "xxx" not in shape and "Ã" not in text and "â€" not in text
