"""What players thought of a game. Each is for the GM and its writer."""

from dataclasses import dataclass

from tablewright.kit import InputError, Tone, line
from tablewright.kit.extension import Audience, Member, NotAllowed, Records
from tablewright.kit.names import clean_text
from tablewright.rooms.finished.openness import Finished

BEST = 5
LONGEST_REMARK = 2000


@dataclass(frozen=True)
class Opinion:
    rating: int | None = None
    remark: str = ""


OPINIONS = Records("opinion", Opinion)  # a set for each match, by member


def leave(game: Finished, member: Member, rating: int | None, remark: str | None) -> None:
    """What is left out stays as it was."""
    tx, kept = game.tx, OPINIONS.of(str(game.match.id))
    if member.id not in game.sitters:
        raise NotAllowed(f"{member.name} did not play in that game, and only its players rate it.")
    if rating is None and remark is None:
        raise InputError(f"Give a rating from 1 to {BEST}, a remark, or both.")
    old = tx.get(kept, member.id) or Opinion()
    new = Opinion(
        rating or old.rating, old.remark if remark is None else clean_text(remark, "remark", LONGEST_REMARK)
    )
    tx.put(kept, member.id, new)
    tx.summary, tx.owner = f"{member.name}'s rating", member
    stars = Tone.STRONG(f" {new.rating} of {BEST}") if new.rating else ""
    words = line(
        Tone.NAME(member.name), f" rates {game.match.title}", stars, ": " if new.remark else ".", new.remark
    )
    tx.log("rating", words, {"game": game.match.id, **vars(new)}, Audience.GM, member.id)
