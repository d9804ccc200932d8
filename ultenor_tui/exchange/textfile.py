"""The one place where users' files are read, however an editor or a spreadsheet saved them."""

import codecs
import os
import re
import stat
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text.words import Text, _

# UTF-32 comes first, since its little-endian mark starts like that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_END_OF_FILE = "\x1a"

_ERROR_PLACE = r"(?s)(.*) \(at (?:line (\d+), column \d+|end of document)\)"
_DEEPEST = 20
_ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*[\w-]++[ \t]*){{{_DEEPEST}}}")
_TYPESET = re.compile("[“”„‘’«−–\u00a0\u2000-\u200b\u202f\u3000\ufeff]")
_TOML_PIECE = re.compile(
    r"""
      (?P<sound> \#.* | \"\"\"(?:\\[\s\S]|[^\\])*?\"{3,5} | '''[\s\S]*?'{3,5}
               | "(?:\\.|[^"\\\n])*" | '[^'\n]*' )
    | [“”„"] (?P<double>.*?) [“”"] (?=\s*(?:[,\]}=\#]|$))
    | [‘’'] (?P<single>.*?) [‘’'] (?=\s*(?:[,\]}=\#]|$))
    | «[^\S\n]? (?P<angled>.*?) [^\S\n]?»
    | (?P<unclosed>[“”„"‘’'«].*)
    | (?P<space>[\u00a0\u2000-\u200b\u202f\u3000\ufeff])
    | (?P<minus>[−–])
    """,
    re.VERBOSE | re.MULTILINE,
)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise Malformed(_("{file} is a folder, not a file.", file=path))
        # Opening a pipe or reading a device might never end.
        if not stat.S_ISREG(status.st_mode):
            raise Malformed(_("{file} is not an ordinary file.", file=path))
        if status.st_size <= limit:
            with path.open("rb") as file:
                data = file.read(limit + 1)
            if len(data) <= limit:
                return data
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Malformed(_("There is no file {file}.", file=path)) from None
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise Malformed(_("{file} cannot be read: {cause}.", file=path, cause=cause)) from None
    raise too_large(path, limit)


def too_large(path: Path, limit: int) -> Malformed:
    return Malformed(_("{file} is too large: the limit is {limit}.", file=path, limit=_size(limit)))


def decode(data: bytes) -> str:
    """The text, with LF line ends and composed accents. Any bytes decode to something."""
    wide = _wide_codec(data)
    text = data.decode(wide, "replace") if wide else _decode_narrow(data.removeprefix(codecs.BOM_UTF8))
    text = text.lstrip("\ufeff").removesuffix(_END_OF_FILE)
    return unicodedata.normalize("NFC", _unix_lines(text))


def doubts_on_encoding(data: bytes) -> list[Text]:
    """What to tell someone whose accents `decode` had to guess."""
    if _wide_codec(data) or not (legacy := _legacy_lines(data)):
        return []
    page = likeliest_code_page(legacy)
    doubt = _(
        "It was read as {encoding}. If its accents are wrong, save it as UTF-8.", encoding=NAMES[page.codec]
    )
    return [] if page.is_sure else [doubt]


def read_text(path: Path, limit: int) -> str:
    text = decode(read_bytes(path, limit))
    if _BINARY.search(text):
        raise Malformed(_("{file} is not a text file.", file=path))
    return text


def toml_text(path: Path, limit: int) -> str:
    return _plain_toml(read_text(path, limit))


def read_toml(path: Path, limit: int) -> dict[str, Any]:
    return parse_toml(read_text(path, limit), path)


def parse_toml(text: str, path: Path | Text) -> dict[str, Any]:
    """`path` says where it came from."""
    text = _plain_toml(text)
    try:
        # tomllib takes quadratic time over a dotted key. Strings are blanked, since a map is full of dots.
        if text.count(".") >= _DEEPEST and _ENDLESS_KEY.search(_TOML_PIECE.sub("s", text)):
            raise RecursionError
        values = tomllib.loads(text)
        _require_modest(values, _DEEPEST)
        return values
    except RecursionError:
        raise Malformed(_("{file} is nested too deeply.", file=path)) from None
    except ValueError as error:
        place = re.fullmatch(_ERROR_PLACE, str(error))
        line = int(place[2]) if place and place[2] else text.rstrip().count("\n") + 1
        cause = place[1] if place else str(error)
        raise Malformed(
            _("{file}, line {line}: not valid TOML ({cause}).", file=path, line=line, cause=cause)
        ) from None


def _require_modest(value: object, depth: int) -> None:
    """So that whoever reads the values may recurse through them, and turn their numbers into text."""
    if depth < 0:
        raise RecursionError
    if isinstance(value, int) and value.bit_length() > 64:
        raise ValueError("an integer does not fit in 64 bits")
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _require_modest(inner, depth - 1)


def _plain_toml(text: str) -> str:
    """Most files have no word processor's marks, and an import reads thousands."""
    return _TOML_PIECE.sub(_plain_piece, text) if _TYPESET.search(text) else text


def _plain_piece(piece: re.Match[str]) -> str:
    """Undoes a word processor's work on TOML's punctuation; sound strings and comments stay as they are."""
    match piece.lastgroup:
        case "double" | "single" | "angled" as quotes:
            return '"' + re.sub(r'(?<!\\)"', r'\\"', piece[quotes]) + '"'
        case "space":
            return " "
        case "minus":
            return "-"
    return piece[0]


def _wide_codec(data: bytes) -> str | None:
    return next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)


def _unmarked_utf16(data: bytes) -> str | None:
    """Latin text in UTF-16 has a zero in most of its high bytes, and in hardly any low one."""
    start = data[:4096]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) * 4 <= len(start) or min(even, odd) * 20 > len(start):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decode_narrow(data: bytes) -> str:
    if not (legacy := _legacy_lines(data)):
        return data.decode("utf-8")
    # Line by line, since a file that two editors have touched may hold both encodings.
    codec, lines = likeliest_code_page(legacy).codec, data.splitlines(keepends=True)
    return "".join(line.decode("utf-8" if _is_utf8(line) else codec, "replace") for line in lines)


def _legacy_lines(data: bytes) -> bytes:
    return b"" if _is_utf8(data) else b"\n".join(line for line in data.splitlines() if not _is_utf8(line))


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True


def _unix_lines(text: str) -> str:
    # CR CR LF is what a CRLF file becomes when Windows converts it a second time.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _size(count: int) -> str:
    for unit, size in (("MB", 1000**2), ("MiB", 1024**2), ("kB", 1000), ("KiB", 1024)):
        if count % size == 0:
            return f"{count // size} {unit}"
    return f"{count} B"


NAMES = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "MS-DOS 850"}
"""The likeliest first."""
_BYTES_JUDGED = 100_000
_SMALL = "àáâãäçèéêëíîïñóôõöùúûüœß"
_CAPITAL = "ÀÁÂÃÄÇÈÉÊËÍÎÏÑÓÔÕÖÙÚÛÜŒ"
_SIGNS = "«»“”‘–—…°×½€£•·§"
_LETTER = r"[^\W\d_]"
_ELISION = r"(?i)(?:\b[cdjlmnost]|qu)’(?=[aeiouyhàâéèêîôœ])|’(?=(?:s|t|d|m|ll|re|ve)\b)"
_ODDITY = rf"""(?x)
      [^\x00-\x7f\xa0’ºª{_SMALL}{_CAPITAL}{_SIGNS}]
    | (?<=[a-z{_SMALL}]) [{_CAPITAL}]
    | (?<=[A-Z]) [{_CAPITAL}] (?=[a-z])
    | [{_SMALL}] (?=[A-Z])
    | (?<={_LETTER}) [’{_SIGNS}] (?={_LETTER})
    | (?<!{_LETTER}) (?: […’”ëïñõ] (?={_LETTER}) | (?![àéÀÉ]) [{_SMALL}{_CAPITAL}] (?!{_LETTER}) )
    | œ (?![uidl]) | [õÕ] (?![eE]) | [áàâ] [aeo]
"""
"""Compiling it takes 3 ms, so that is left until a file needs it."""


class CodePage(NamedTuple):
    codec: str
    is_sure: bool
    """It is the usual one, and no other reads as well."""


def likeliest_code_page(data: bytes) -> CodePage:
    texts = {codec: data[:_BYTES_JUDGED].decode(codec, "replace") for codec in NAMES}
    oddities = {codec: len(re.findall(_ODDITY, re.sub(_ELISION, "'", text))) for codec, text in texts.items()}
    best = [codec for codec in NAMES if oddities[codec] == min(oddities.values())]
    return CodePage(best[0], best == ["cp1252"])
