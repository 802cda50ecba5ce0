"""Bytes to text, for every text file that people save by hand."""

from bs4.dammit import UnicodeDammit

# The code page that Windows saves in, by the language of the sender's Discord.
_CODE_PAGES = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "ro"), "cp1250"),
    **dict.fromkeys(("bg", "ru", "uk"), "cp1251"),
    "el": "cp1253",
    "tr": "cp1254",
    "lt": "cp1257",
    "vi": "cp1258",
    "th": "cp874",
    "ja": "cp932",
    "zh-CN": "cp936",
    "ko": "cp949",
    "zh-TW": "cp950",
}


def decode(data: bytes, locale: str = "") -> str:
    """A byte-order mark decides, then UTF-8. A roster is too short to guess a code page from."""
    return (
        UnicodeDammit(data, user_encodings=["utf-8", _CODE_PAGES.get(locale, "cp1252")]).unicode_markup or ""
    )
