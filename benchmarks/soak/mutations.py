"""Seeded ways to spoil a good input. They need no atheris."""

import re

_WORD = re.compile(rb'"[^"\n]*"|[\w.+-]+')
_BEFORE_NAME = re.compile(rb"(?m)^(?=[\w{])")
_BEFORE_VALUE = re.compile(rb"(?m)^[^#\n]*?[=:] ?|\Z")
AWKWARD = (
    *b'0 -1 1 0.0 -0.0 0.001 113 1e-320 1e308 1e999 nan inf NaN true false null "" [] {}'.split(),
    *(b"[[]]", b"[0]", b'"\\ud800"', b'"\\u001b[2J"', b'"\\u0000"', b"1979-05-27", b"0x7f"),
    *(b"9" * digits for digits in (16, 400, 5000)),
    b"0x" + b"f" * 5000,
    *(letters.encode() for letters in ("\u00b2", "\u0663", "\u202e", "\u0130", "\ufeff")),
    *(b"\0", b"\xff", b"\x1b[2J", b"\r", b'"', b"="),
)
FILLERS = (b"a.", b" ", b"\n", b"0", b"0,", b"[", b'"', b",", b"\t", b"a", b"#", b"=", b"\x7f")


def mutated(samples, random):
    data = random.choice(samples)
    for _ in range(random.choice((1, 1, 1, 2, 5))):
        start, end = _span(data, random)
        other = random.choice(samples)
        piece = random.choice(
            (
                random.choice(AWKWARD),
                random.choice(AWKWARD),
                other[slice(*_span(other, random))],
                random.randbytes(random.randint(0, 2)),
                data[start:end] * 2,
                b"",
            )
        )
        data = data[:start] + piece + data[end:]
    return data


def swept(samples):
    """Every awkward value in the place of every word, since chance misses some for a long time."""
    for data in samples:
        for word in _WORD.finditer(data):
            for value in AWKWARD:
                yield data[: word.start()] + value + data[word.end() :]


def swollen(samples, random, most_bytes):
    """Inputs with one piece repeated up to the reader's limit, to show work that grows too fast.

    First each filler in turn, before a name and before a value; then pieces of the samples.
    """

    def swell(data, at, piece):
        return data[:at] + piece * ((most_bytes - len(data)) // len(piece)) + data[at:]

    for filler in FILLERS:
        for place in (_BEFORE_NAME, _BEFORE_VALUE):
            yield swell(samples[0], place.search(samples[0]).end(), filler)
    while True:
        data = random.choice(samples)
        start, end = _span(data, random)
        yield swell(data, start, data[start:end] or b" ")


def _span(data, random):
    """A word, a line, or a few bytes. It searches one line only, as it runs for every input."""
    at = random.randrange(len(data) or 1)
    start, end = data.rfind(b"\n", 0, at) + 1, data.find(b"\n", at) + 1 or len(data)
    kind = random.choice(("word", "word", "line", "bytes"))
    if kind == "word" and (words := list(_WORD.finditer(data, start, end))):
        return random.choice(words).span()
    return (start, end) if kind == "line" else (at, min(at + random.randint(1, 5), len(data)))
