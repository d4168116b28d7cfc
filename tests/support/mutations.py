"""Seeded ways to spoil a file."""

import copy

_VALUES = [
    *(None, True, 0, 1, 3, -1, 2.5, 10**30, 1e308),
    *("", " ", "all", "mend", "x" * 500, "\x1b[2J", "é é"),
    *([], {}, [[]], [None], {"en": 1}, {"type": "wound"}, {"type": []}),
]


def damaged(data, rng):
    """A few bytes lost, repeated or replaced."""
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        patch = rng.choice(
            (b"", data[at : at + 12], rng.randbytes(1), bytes([rng.choice(b"\"'[]{}=,;.\n0")]))
        )
        data = data[:at] + patch + data[at + rng.choice((0, 1, 1, 8)) :]
    return data


def mutated(document, rng):
    """A copy in which a value or two are dropped, renamed or replaced."""
    document = copy.deepcopy(document)
    for _ in range(rng.randint(1, 2)):
        holder, key = rng.choice([*_places(document)] or [({"": 0}, "")])
        roll = rng.random()
        if roll < 0.2:
            del holder[key]
        elif roll < 0.3 and isinstance(holder, dict):
            holder[rng.choice((key + "s", "", "\x07"))] = holder.pop(key)
        else:
            holder[key] = copy.deepcopy(rng.choice(_VALUES))
    return document


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
