"""A set-up as a client gave it, on its way to a worker."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tablewright.api import listed_items
from tablewright.engine.catalog import AnyGame, game_bot, seat_bots
from tablewright.engine.lineups import limit_thinkers
from tablewright.engine.thinkers import thinks
from tablewright.kit import InputError, Upload
from tablewright.kit.kinds import File
from tablewright.kit.notices import collect_notices
from tablewright.kit.settings import as_text, declared, in_words, read_settings, spelled
from tablewright.web.catalog import Catalog
from tablewright.web.forms import Form, changed, read_form, used


@dataclass(frozen=True)
class Order:
    game: str
    given: Mapping[str, object]
    bots: Sequence[str] = ()

    def read(self, config: Catalog) -> tuple[AnyGame, object, list[object]]:
        """The game, settings and bots. No name is ever taken for a path."""
        game = config.game(self.game)
        bots = [game_bot(game, name) for name in listed_items(self.bots) if name]
        settings = read_settings(game.settings, self.given)
        if thinks(bots):
            limit_thinkers(seat_bots(game, game.seats(game.setup(settings)), bots))
        return game, settings, bots

    def thinks(self, game: AnyGame) -> bool:
        return thinks(game_bot(game, name) for name in listed_items(self.bots) if name)

    def facts(self) -> list[str]:
        return [
            f"{name} {it.name if isinstance(it, Upload) else as_text(it)}" for name, it in self.given.items()
        ]

    def in_words(self, game: AnyGame, *, usual_bot: bool = True) -> str:
        """Whatever was given, and every file, to stand beside a result."""
        settings: type = game.settings
        given = spelled(settings, self.given)
        facts = (in_words(settings, given) or ["the default settings"]) + [
            f"the built-in {name.replace('-', ' ')}"
            for name, each in declared(settings).items()
            if isinstance(each.kind, File) and each.default and name not in given
        ]
        if any(self.bots) or (usual_bot and len(game.bots) > 1):
            facts.append(f"bot {', '.join(filter(None, self.bots)) or next(iter(game.bots))}")
        return "; ".join(facts)


async def read_order(config: Catalog, game: str, form: Form) -> Order:
    bots = [name for name in form.getlist("bot") if isinstance(name, str)]
    rules = config.game(game)
    settings: type = rules.settings
    given = changed(settings, used(rules.extension.tool(game), await read_form(settings, form)))
    return Order(game, await with_heads(rules, given, form), bots)


async def with_heads(game: AnyGame, given: dict[str, object], form: Form) -> dict[str, object]:
    """A form's `heads` are how many may join. They are the players, unless a roster or the like says."""
    for heads in filter(None, form.getlist("heads")):
        with suppress(InputError), collect_notices():
            await asyncio.to_thread(read_settings, game.settings, {**given, "players": heads})
            return {**given, "players": heads}
    return given
