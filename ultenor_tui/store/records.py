"""The lines of a save and their checksums. This is the format: add, but never alter."""

import re
from datetime import datetime
from itertools import pairwise
from typing import Literal, TypeAlias
from zlib import crc32

import msgspec

from ultenor_tui.core.state.events import Step
from ultenor_tui.core.state.state import Values
from ultenor_tui.core.text.words import Record

VERSION = 2
"""Raised by any change that an earlier build could not read, such as a new event or field."""


class Header(Record, frozen=True):
    format: Literal["ultenor"]
    version: int
    created: str
    system: str
    seed: int
    title: str = ""
    house: Values = {}
    pack: str = ""
    crc: str = ""

    def __post_init__(self) -> None:
        datetime.fromisoformat(self.created)


class Numbered(Record, frozen=True, tag_field="t"):
    n: int


class Stepped(Numbered, frozen=True, tag="step"):
    step: Step
    crc: str = ""


class Undid(Numbered, frozen=True, tag="undo"):
    target: int
    """The number of the step's own record."""
    crc: str = ""


class Redid(Numbered, frozen=True, tag="redo"):
    target: int
    crc: str = ""


class Reseeded(Numbered, frozen=True, tag="seed"):
    seed: int
    crc: str = ""


class Upgraded(Numbered, frozen=True, tag="version"):
    """The lines from here on are in a later version of the format."""

    version: int
    crc: str = ""


Entry: TypeAlias = Stepped | Undid | Redid | Reseeded | Upgraded

UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
"""All that decoding a line can raise."""

decode_header = msgspec.json.Decoder(Header).decode
decode_entry = msgspec.json.Decoder(Entry).decode

_SEAL = b',"crc":"%08x"}'
_SEAL_LENGTH = len(_SEAL % 0)
_ANY_SEAL = re.compile(rb',"crc":"[0-9a-f]{8}"}')


def sealed(record: Header | Entry) -> bytes:
    """The record's line, without a newline. It ends with the checksum of all that comes before."""
    body = msgspec.json.encode(record)[:-1]
    return body + _SEAL % crc32(body)


def is_intact(line: bytes) -> bool:
    return line.endswith(_SEAL % crc32(line[:-_SEAL_LENGTH]))


def intact_within(line: bytes) -> list[bytes]:
    """Its records, even where two were run together or something stands beside one."""
    if is_intact(line):
        return [line]
    ends = [seal.end() for seal in _ANY_SEAL.finditer(line)]
    pieces = (line[line.find(b'{"', start, end) : end] for start, end in pairwise([0, *ends]))
    return list(filter(is_intact, pieces))


def has_seal(line: bytes) -> bool:
    """It ends with a checksum, right or wrong."""
    return _ANY_SEAL.fullmatch(line[-_SEAL_LENGTH:]) is not None
