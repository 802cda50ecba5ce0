"""A whole party as one JSON file, and back again. What comes back is untrusted."""

import gzip
import io
import zlib
from collections.abc import Sequence
from typing import Annotated, Any, Generic, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from bot.errors import Refusal
from bot.files.decoding import decode
from bot.files.limits import MAX_EXPORT, MAX_UPLOAD, MIB, check_upload
from bot.game.party import MAX_CHARACTERS, AnyParty, Local, Party
from bot.game.roster import read_fields, readers
from bot.rules import RULESETS, RulesetName
from bot.rules.character import Character
from bot.rules.results import LogEntry, Test
from bot.rules.ruleset import C, GroupRules
from bot.text import clean_name, name_key, quote

FORMAT, VERSION = "hardtack-party", 1

_GZIP = b"\x1f\x8b"
_NOT_AN_EXPORT = (
    "That is not a file from /party export. For a roster or one character, use /character import."
)

_Count = Annotated[int, Meta(ge=0, le=2**53)]


class _Identity(Struct):
    format: str = ""
    version: int = 0


class _Rules(Struct):
    ruleset: RulesetName


class _Heading(Struct):
    party: _Rules


class _Export(Struct, Generic[C]):
    party: Party[C]
    characters: Annotated[list[C], Meta(max_length=MAX_CHARACTERS)]
    log: list[LogEntry] = []
    faces: Annotated[tuple[_Count, ...], Meta(min_length=6, max_length=6)] = (0,) * 6


class Packed(NamedTuple):
    data: bytes
    suffix: str
    entries: int


def _encode(party: AnyParty, log: Sequence[bytes]) -> bytes:
    state = msgspec.to_builtins(party)
    del state["local"]
    characters, faces = state.pop("characters"), state.pop("faces")
    entries = [Raw(entry) for entry in log]
    return msgspec.json.encode(
        {
            "format": FORMAT,
            "version": VERSION,
            "party": state,
            "characters": characters,
            "faces": faces,
            "log": entries,
        }
    )


def write(party: AnyParty, log: Sequence[bytes], upload_limit: int = MAX_UPLOAD) -> Packed:
    """The whole state, with as much of the newest log as can be sent and read back."""
    limit = min(upload_limit, MAX_UPLOAD)
    while True:
        data = _encode(party, log)
        if len(data) <= limit:
            return Packed(data, ".json", len(log))
        packed = gzip.compress(data, compresslevel=3, mtime=0)
        fits = min(MAX_EXPORT / len(data), limit / len(packed))
        if fits >= 1 or not log:
            return Packed(packed, ".json.gz", len(log))
        log = log[len(log) - int(len(log) * fits * 0.98) :]


def _inflate(data: bytes) -> bytes:
    try:
        inflated = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_EXPORT + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("That compressed file is damaged.") from None
    if len(inflated) > MAX_EXPORT:
        raise Refusal(f"That file inflates past {MAX_EXPORT // MIB} MiB, which no export does.")
    return inflated


def _decode(text: str) -> _Export[Any]:
    try:
        identity = msgspec.json.decode(text, type=_Identity)
    except msgspec.DecodeError as error:
        raise Refusal(
            f"That export is damaged: {error}." if FORMAT in text[:200] else _NOT_AN_EXPORT
        ) from None
    if identity.format != FORMAT or identity.version < 1:
        raise Refusal(_NOT_AN_EXPORT)
    if identity.version > VERSION:
        raise Refusal(
            f"That export is version {quote(identity.version)}, from a newer Hardtack. This one reads up to "
            f"version {VERSION}, so ask the host to update it."
        )
    character_type = RULESETS[msgspec.json.decode(text, type=_Heading).party.ruleset].character_type
    export: _Export[Any] = msgspec.json.decode(text, type=_Export[character_type])  # type: ignore[valid-type]
    return export


def _check_character(party: AnyParty, character: Character) -> None:
    """Hold a sheet to the limits of typed input, by reading it as if it had been typed."""
    rules = party.rules
    typed = {field: getattr(character, field) for field in readers(rules)}
    typed["specialisms"] = ", ".join(
        f"{terrain} {rating}" for terrain, rating in character.specialisms.items()
    )
    for field, value in read_fields(rules, typed).items():
        setattr(character, field, value)
    for track, wound, most in zip(rules.tracks, character.wounds, rules.max_wounds, strict=True):
        if not 0 <= wound <= most:
            raise Refusal(f"Check {track}. It runs from 0 to {most}.")
    rules.set_wounds(character, character.wounds)
    character.dead = party.state(character) == "dead"
    if character.done_on > party.day:
        raise Refusal("They were tested on a day that has not come.")
    if character.carer is not None and (
        party.state(character) != "collapsed" or not party.by_id(character.carer)
    ):
        raise Refusal("They have a carer who is not in the party, or have not collapsed.")


def _check_party(party: AnyParty) -> None:
    party.name, conditions = clean_name(party.name), party.conditions
    if conditions.label and clean_name(conditions.label, "label") != conditions.label:
        raise Refusal("The weather's label is not one line of plain text.")
    if conditions.difficulty is not None:
        party.rules.read_difficulty(conditions.difficulty)
    if party.test == "group" and not isinstance(party.rules, GroupRules):
        raise Refusal(f"{party.rules.title} has no Group Test.")
    if party.last_test_day > party.day:
        raise Refusal("Its last test is on a day that has not come.")
    for character in party.characters:
        try:
            _check_character(party, character)
        except Refusal as refusal:
            raise Refusal(f"Character {quote(character.name)}: {refusal}") from None
    for key in (lambda character: name_key(character.name), lambda character: character.id):
        if len(set(map(key, party.characters))) < len(party.characters):
            raise Refusal("Two characters share a name or an id.")


def _check_log(party: AnyParty, log: list[LogEntry]) -> None:
    most, names = party.rules.max_wounds, set[str]()
    for number, entry in enumerate(log, 1):
        for effect in entry.effects:
            names.add(effect.character)
            if any(map(int.__gt__, effect.before + effect.after, most * 2)):
                raise Refusal(f"Log entry {number} has wounds that are off the track.")
        if isinstance(entry, Test):
            names.update(entry.damage, [roll.character for roll in entry.rolls])
            if entry.conditions and entry.conditions.label:
                names.add(entry.conditions.label)
    if odd := next((name for name in names if clean_name(name) != name), None):
        raise Refusal(f"The name {quote(odd)} in its log is not one line of plain text.")


def read(data: bytes) -> tuple[AnyParty, list[LogEntry]]:
    check_upload(len(data))
    try:
        export = _decode(decode(_inflate(data) if data.startswith(_GZIP) else data))
    except RecursionError:
        raise Refusal("That file is nested too deeply to be an export.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"That export cannot be restored: {str(error)[-200:]}.") from None
    party = export.party
    party.characters, party.faces = export.characters, export.faces
    logged = (effect.id for entry in export.log for effect in entry.effects)
    last_id = max([0, *logged, *(character.id for character in party.characters)])
    for character in party.characters:
        if not character.id:
            character.id = last_id = last_id + 1
    party.characters.sort(key=lambda character: character.id)
    party.local = Local(last_character=last_id)
    try:
        _check_party(party)
        _check_log(party, export.log)
    except Refusal as refusal:
        raise Refusal(f"That export cannot be restored. {refusal}") from None
    return party, export.log


def file_name(party: AnyParty, suffix: str) -> str:
    """Letters and digits only, so that no name can act as a path or mark the file as a spoiler."""
    words = (
        "".join(letter if letter.isascii() and letter.isalnum() else " " for letter in party.name)
        .lower()
        .split()
    )
    return "-".join(["hardtack", *words, "day", str(party.day)]) + suffix
