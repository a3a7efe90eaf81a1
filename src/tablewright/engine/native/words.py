"""How plain values and headers are spelled in memory. The compiler and the heap both keep to this."""

import math
import struct
from enum import Enum
from functools import cache, lru_cache
from hashlib import blake2b

from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.types import FLOAT, NOTHING, Type

# The words of a sequence's header.
LENGTH, CAPACITY, ITEMS = range(3)
# The words of the context, which every compiled function is given.
FREE, LIMIT, DEPTH, FAULT, ARENA, STATE, IMAGE, IMAGE_BYTES = range(8)
# Why compiled code stopped. Any other fault is something for Python to decide.
OUT_OF_MEMORY, ENDLESS = 1, 2

TEXTS: dict[int, str] = {}


def word_of(value: object, type_: Type) -> int:
    if type_ == FLOAT and isinstance(value, int | float):
        if math.isnan(value) or float(value) != value:
            raise CannotCompile(f"The float {value} does not compile. Use None, or a smaller number.")
        # Adding 0.0 makes a plain zero of -0.0, whose word would stand for None.
        return int(struct.unpack("q", struct.pack("d", value + 0.0))[0])
    if isinstance(value, Enum) and not isinstance(value, int):
        return list(type(value)).index(value)
    if isinstance(value, str):
        word = _hash(value) if value else 0
        TEXTS[word] = value
        return word
    if not isinstance(value, int) or not NOTHING < value < -NOTHING:
        raise CannotCompile("A number here needs more than 64 bits. Use a smaller one.")
    return int(value)


@cache
def class_word(cls: type) -> int:
    return _hash(f"{cls.__module__}.{cls.__qualname__}") >> 1


@lru_cache(4096)
def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()) >> 1
