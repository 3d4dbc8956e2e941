"""Typed values out of an edition file's tables, or a message that names the key."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from launcher.games.edition import LANGUAGES, Text

MAX_TEXT_CHARACTERS = 400
ID = re.compile(r"[a-z][a-z0-9-]{0,31}")
# Control characters would be commands to the terminal that shows the text.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Pasting brings these in, and some turn the text around. Joiners stay: emoji and Persian need them.
_UNSEEN = re.compile(r"[\u00ad\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_GAP = re.compile(r"[ \t\r\n\u2028\u2029]+")


class EditionError(Exception):
    """Its text is the whole message: file, key and remedy."""


class Fields:
    """One table of the file. `path` is where it is, such as `cards.hit2.`."""

    def __init__(self, values: Mapping[str, Any], file: str, path: str = "") -> None:
        self.values = values
        self._file = file
        self._path = path

    def error(self, key: str, complaint: str) -> EditionError:
        shown = key if key.isprintable() else ascii(key)
        return EditionError(f"{self._file}: {self._path}{shown:.80} {complaint}")

    def allow(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                near = get_close_matches(key[:80].lower(), keys, 1)
                hint = f"Did you mean {near[0]}?" if near else f"Use {', '.join(keys)}."
                raise self.error(key, f"is not known. {hint}")

    def whole(self, key: str, least: int, most: int) -> int:
        value = self.values.get(key)
        if type(value) is not int or not least <= value <= most:
            raise self._wrong(key, f"a whole number from {least} to {most}, without quotes")
        return value

    def wholes(self, key: str, longest: int, most: int) -> list[int]:
        values = self.values.get(key)
        if not (
            isinstance(values, list)
            and len(values) <= longest
            and all(type(value) is int and 0 <= value <= most for value in values)
        ):
            raise self._wrong(key, f"a list of up to {longest} whole numbers from 0 to {most}")
        return values

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.values.get(key, default)
        if not isinstance(value, bool):
            raise self._wrong(key, "true or false, without quotes")
        return value

    def word(self, key: str, words: Iterable[str], default: str | None = None) -> str:
        value, words = self.values.get(key, default), list(words)
        word = value.strip().lower() if isinstance(value, str) else None
        if word is None or word not in words:
            raise self._wrong(key, "one of " + ", ".join(f'"{word}"' for word in words))
        return word

    def line(self, key: str, default: str | None = None) -> str:
        return self._line(key, self.values.get(key, default))

    def lines(self, key: str) -> tuple[str, ...]:
        values = self.values.get(key, [])
        return tuple(self._line(key, v) for v in (values if isinstance(values, list) else [values]))

    def text(self, key: str, default: str | None = None) -> Text:
        """One text for all languages, or a table of them; gaps take English, or else the first."""
        if not isinstance(self.values.get(key), dict) or not self.values[key]:
            return dict.fromkeys(LANGUAGES, self.line(key, default))
        table = Fields(self.values[key], self._file, f"{self._path}{key}.")
        table.allow(*LANGUAGES)
        stand_in = table.line("en" if "en" in table.values else next(iter(table.values)))
        return {language: table.line(language, stand_in) for language in LANGUAGES}

    def optional_text(self, key: str) -> Text | None:
        return self.text(key) if key in self.values else None

    def tables(self, key: str) -> dict[str, "Fields"]:
        """The tables [key.ID], by their ids."""
        tables = self.values.get(key, {})
        if not isinstance(tables, dict):
            raise self.error(key, f"needs one table for each entry. Write [{key}.ID] above each.")
        for id, table in tables.items():
            if not ID.fullmatch(id):
                raise self.error(
                    f"{key}.{id}",
                    "is not an id. Use up to 32 small letters, digits and hyphens, a letter first.",
                )
            if not isinstance(table, dict):
                raise self.error(f"{key}.{id}", f"is not a table. Write [{key}.{id}] above it.")
        return {id: Fields(table, self._file, f"{key}.{id}.") for id, table in tables.items()}

    def _line(self, key: str, value: object) -> str:
        line = _GAP.sub(" ", _UNSEEN.sub("", value)).strip() if isinstance(value, str) else ""
        if not 0 < len(line) <= MAX_TEXT_CHARACTERS or _CONTROL.search(line):
            raise self._wrong(key, f"plain text in quotes, up to {MAX_TEXT_CHARACTERS} characters")
        return line

    def _wrong(self, key: str, wanted: str) -> EditionError:
        if key not in self.values:
            return self.error(key, f"is missing. Add it as {wanted}.")
        try:
            shown = f"{self.values[key]!r:.60}"
        except (ValueError, RecursionError):  # Python will not spell out thousands of digits.
            shown = "(a huge value)"
        return self.error(key, f"= {shown} will not do. Write {wanted}.")
