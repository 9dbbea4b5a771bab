"""Undoes the spellings that change how text looks to a pattern but not what it says. Line numbers are kept."""

import re
import unicodedata
from functools import lru_cache

from skilleval.model.regex import regex

_LATIN_TWINS = "aabcdehhijklmnopqrstuwxyabehiknoptuvxyzmaaeghiou"
_TWINS = "аӑвсԁеһніјкӏмпорԛгѕтцԝхуαβεηικνορτυѵχγζμɑᴀᴇɡհıօս"
_TO_LATIN = str.maketrans(_TWINS, _LATIN_TWINS)
_PUNCTUATION = str.maketrans("‘’“”«»„‐‑−∕⁄", '\'\'"""""---//')
_BEYOND_ASCII = regex(rb"[\x80-\xff]+")
_WORD = regex(r"[^\W\d_]+")
_NEEDS_LATIN = regex(r"[a-z]")

_SEAMS = regex(
    # The first look-ahead lets the engine skip to the next quote, star or bracket.
    rb"""(?=["'*<])(?:["'][ \t]{0,9}\+[ \t]{0,9}["']"""  # "cu" + "rl"
    rb"""|(?<=[\w./])(?:""|''|(?<=\w)\*\*|<!--[ ]?-->|</?(?:b|i|em|span)>)(?=[\w/])"""  # cu""rl, ig**no**re
    rb"""|(?<=\w)["'](?=\w{1,2}["']\w)|(?<=\w["']\w)["'](?=\w)|(?<=\w["']\w\w)["'](?=\w))"""  # c'u'rl
)
_JOINED = regex(
    rb"""(["'])(\s?)\1\.join\([\[(]([^\[\]()]{1,600})[\])]\)|\[([^\[\]()]{1,600})\]\.join\(["'](\s?)["']\)"""
)
_INDIRECT = regex(
    rb"""getattr\(([\w.]{1,60}),\s?["'](\w{1,60})["']\)|(?:__import__|import_module)\(["']([\w.]{1,60})["']\)"""
    rb"""|(process|global|globalthis)\[["'](\w{1,60})["']\]"""
)
_REQUIRED = regex(rb"""require\(["'](?:node:)?(\w{1,30})["']\)\.""")
_ADJACENT = regex(rb"""(?<=[^\s"'(,=])(["'])(?:\s{1,40}\+?|\+\s)\s{0,40}\1(?=[^"'])""")
_MAY_JOIN = regex(rb"""["'][\s+]{0,80}+["']""")
_MAY_BE_INDIRECT = regex(rb"getattr|import_|process\[|global")
_LIST_GAP = regex(rb"""["']\s{0,20},\s{0,20}["']""")
_SPACED = regex(rb"(?<![a-z0-9])[a-z]([ .-])(?:[a-z]\1){0,30}[a-z](?![a-z0-9])")
_LEET = regex(rb"\b[a-z0-9]{2,20}\b")
_FROM_LEET = bytes.maketrans(b"013457", b"oieast")


@lru_cache(maxsize=4096)
def _plain(run: bytes) -> bytes:
    text = unicodedata.normalize("NFKD", run.decode(errors="replace")).lower().translate(_PUNCTUATION)
    return "".join(letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf")).encode()


def fold_letters(text: bytes) -> bytes:
    """Lower case beyond ASCII, with no accents, styled forms or invisible characters."""
    return text if text.isascii() else _BEYOND_ASCII.sub(lambda run: _plain(run[0]), text)


def _as_latin(word: re.Match[str]) -> str:
    return word[0] if word[0].isascii() or not _NEEDS_LATIN.search(word[0]) else word[0].translate(_TO_LATIN)


def fold(source: bytes) -> bytes:
    text = source.lower()
    if text.isascii():
        return text
    text = fold_letters(text)
    if any(bytes([lead]) in text for lead in b"\xc4\xc9\xce\xcf\xd0\xd1\xd2\xd3\xd4\xd5"):
        text = _WORD.sub(_as_latin, text.decode(errors="replace")).encode()
    return text


def close_seams(text: bytes) -> bytes:
    """Joins a word that was cut up with quotes or markup."""
    return _SEAMS.sub(b"", text).replace(b"${ifs}", b" ")


def respell(text: bytes) -> bytes:
    """Reads `i g n o r e` and `1gn0re` as `ignore`."""
    text = _SPACED.sub(lambda run: run[0][::2], text)
    return _LEET.sub(lambda word: word[0] if word[0].isdigit() else word[0].translate(_FROM_LEET), text)


def plain_code(text: bytes) -> bytes:
    """Joins a statement's strings, and reads `getattr(__import__("os"), "system")` as `os.system`."""
    text = _REQUIRED.sub(rb"\1.", text) if b"require(" in text else text
    text = _JOINED.sub(_joined, text) if b".join(" in text else text
    text = close_seams(_ADJACENT.sub(b"", text)) if _MAY_JOIN.search(text) else text
    for _ in range(2 if _MAY_BE_INDIRECT.search(text) else 0):
        text = _INDIRECT.sub(lambda found: b".".join(filter(None, found.groups())), text)
    return text


def _joined(found: re.Match[bytes]) -> bytes:
    return _LIST_GAP.sub(found[2] or found[5] or b"", found[3] or found[4])
