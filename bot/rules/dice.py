import secrets
from collections.abc import Callable

D6 = Callable[[], int]
Faces = tuple[int, ...]
SIDES = 6


def system_d6() -> int:
    """One die, from the operating system's randomness."""
    return secrets.randbelow(SIDES) + 1


def throw(count: int, d6: D6) -> Faces:
    return tuple(d6() for _ in range(count))


def resize(faces: Faces, count: int, d6: D6) -> Faces:
    """Keep what was rolled: added dice are thrown, and removed ones go from the end."""
    return faces[:count] + throw(count - len(faces), d6)
