"""How soon an action reaches everyone in its room, with many rooms at play on one server.

    python benchmarks/web.py [--rooms 100] [--players 10] [--seconds 20] [--runs 5] [--game fashion]

The rooms share the five systems equally. Each acts once a second: two moves of its game, a roll, two moves, a
remark, and so on. Every player holds the stream that their page would. An action is timed until the last of
its room has the new HTML. It runs on loopback, and the clients share the machine with the server.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

import psutil

from tablewright.rooms import Store, play
from tablewright.web.processes import MOST_PROCESSES

GOAL_SECONDS, GOAL_SHARE = 0.1, 0.95
PATIENCE = 10  # seconds, after which an action counts as lost
WARM_UP = 6  # untimed seconds, in which each of the server's processes meets each game and template
SEATS = {"fashion": 6, "scene": 2, "troll": 10_000}
CHECKS = {"wod": {"s.pool": 7}, "skill": {"s.skills": "mind,spirit"}}
GAMES = [*SEATS, *CHECKS]
DUE = re.compile(r'data-asking="([^"]+)"\s+data-due')


@dataclass
class Player:
    name: str
    headers: str
    revision: int = -1
    table: str = ""
    log: str = ""


@dataclass
class Table:
    base: str
    game: str
    players: list[Player]
    heard: asyncio.Condition = field(default_factory=asyncio.Condition)

    async def all_reach(self, revision: int) -> None:
        async with asyncio.timeout(PATIENCE), self.heard:
            await self.heard.wait_for(lambda: all(each.revision >= revision for each in self.players))


def set_up(db: Path, rooms: int, players: int, games: list[str]) -> list[Table]:
    tables = []
    with Store(db) as store:
        for number in range(rooms):
            room = store.create(f"Room {number}")
            actors = [room.gm(), *(room.join(f"Guest {seat}") for seat in range(1, players))]
            headers = f"Host: localhost\r\nCookie: room-{room.id}="
            seats = [Player(each.member.name, f"{headers}{each.issue_secret()}\r\n") for each in actors]
            tables.append(table := Table(f"/rooms/{room.id}", games[number % len(games)], seats))
            if table.game in SEATS:
                play.start(room.gm(), table.game, players=seated(table))
    return tables


async def watch(port: int, table: Table, player: Player) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
    writer.write(f"GET {table.base}/events HTTP/1.1\r\n{player.headers}\r\n".encode())
    while line := await reader.readline():
        if line.startswith(b"data: "):
            news = json.loads(line[6:])
            player.table = news.get("regions", {}).get("table", player.table)
            player.log = news.get("log") or player.log + news.get("entries", "")
            player.revision = news["revision"]
            async with table.heard:
                table.heard.notify_all()


def next_action(table: Table, turn: int) -> tuple[Player, str, dict[str, object]]:
    gm, anyone, mark = table.players[0], table.players[turn % len(table.players)], f"mark-{turn}-"
    if turn % 6 == 5:
        return anyone, "do/note", {"text": mark}
    if table.game in CHECKS or turn % 6 == 2:
        check = table.game if table.game in CHECKS else "wod"
        return anyone, f"start/{check}", {**CHECKS[check], "note": mark}
    for player in table.players[1:]:
        if due := DUE.search(player.table):
            return player, "answer", {"token": due[1], "option": 0}
    if stage := DUE.search(gm.table):
        return gm, "do/game-next", {"token": stage[1]}
    return gm, f"start/{table.game}", {"player": seated(table)}


def seated(table: Table) -> list[str]:
    return [each.name for each in table.players[1:]][: SEATS[table.game]]


async def act(port: int, table: Table, turns: range, start: float) -> list[float | None]:
    """The time that each action took to reach the whole room, or None if it never did."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    times: list[float | None] = []
    for turn in turns:
        await asyncio.sleep(start + turn - time.perf_counter())
        player, path, form = next_action(table, turn)
        body, revision = urlencode(form, doseq=True), max(each.revision for each in table.players) + 1
        writer.write(
            f"POST {table.base}/{path} HTTP/1.1\r\n{player.headers}Idempotency-Key: {turn}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        reply = await reader.readexactly(int(head.lower().partition("content-length:")[2].split()[0]))
        if head.split()[1] != "200":
            raise SystemExit(f"{path} was refused: {reply.decode()}")
        try:
            await table.all_reach(revision)
        except TimeoutError:
            return [*times, *[None] * (turns.stop - turn)]
        mark = str(form.get("note") or form.get("text") or "")
        whole = all(mark in each.log for each in table.players)
        # Timed from when it was due, so that a server that falls behind cannot hide it.
        times.append(time.perf_counter() - start - turn if whole else None)
    writer.close()
    return times


async def measure(
    port: int, server: int, tables: list[Table], seconds: int
) -> tuple[list[float | None], float]:
    """Each action's time, and the seconds of processor that the server spent on them all."""
    watching = []
    for table in tables:
        watching += [asyncio.create_task(watch(port, table, player)) for player in table.players]
        await table.all_reach(0)
    await play_for(port, tables[-len(GAMES) * MOST_PROCESSES :], range(WARM_UP))
    before = processor_seconds(server)
    times = await play_for(port, tables, range(WARM_UP, WARM_UP + seconds))
    return times, processor_seconds(server) - before


def processor_seconds(server: int) -> float:
    """Of the server and all the processes that it has started."""
    first = psutil.Process(server)
    return sum(sum(each.cpu_times()[:4]) for each in (first, *first.children(recursive=True)))


async def play_for(port: int, tables: list[Table], turns: range) -> list[float | None]:
    start, offsets = time.perf_counter() + 1 - turns.start, random.Random(1)
    async with asyncio.timeout(len(turns) + 6 * PATIENCE):
        rooms = await asyncio.gather(*(act(port, each, turns, start + offsets.random()) for each in tables))
    return [each for room in rooms for each in room]


def run(given: argparse.Namespace) -> tuple[float, float, int]:
    """The share of actions that met the goal, the server's milliseconds for each, and how many were lost."""
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "rooms.db"
        tables = set_up(db, given.rooms, given.players, given.game or GAMES)
        command = [sys.executable, "-m", "tablewright", "serve", "--port=0", f"--db={db}", "--rate=9999"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                port = int(server.stdout.readline().rpartition(":")[2])
                times, used = asyncio.run(measure(port, server.pid, tables, given.seconds))
            finally:
                server.terminate()
    arrived = sorted(each for each in times if each is not None)
    share, lost = sum(each <= GOAL_SECONDS for each in arrived) / len(times), len(times) - len(arrived)
    cuts, cost = statistics.quantiles(arrived, n=100), 1000 * used / len(arrived)
    print(
        f"{share:.1%} of {len(times):,} actions within {GOAL_SECONDS * 1000:.0f} ms, {lost} lost; median "
        f"{cuts[49] * 1000:.0f} ms, 95% {cuts[94] * 1000:.0f} ms; {cost:.1f} ms of processor an action; "
        f"load {psutil.getloadavg()[0]:.1f}",
        flush=True,
    )
    return share, cost, lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=100)
    parser.add_argument("--players", type=int, default=10)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--game", action="append", choices=GAMES, help="play only this; repeatable")
    given = parser.parse_args()
    print(f"{given.rooms * given.players:,} players in {given.rooms} rooms")
    shares, costs, lost = zip(*(run(given) for _ in range(given.runs)), strict=True)
    share, cost = statistics.median(shares), statistics.median(costs)
    print(f"Median run: {share:.1%} (goal: {GOAL_SHARE:.0%}), at {cost:.1f} ms of processor an action")
    sys.exit(0 if share >= GOAL_SHARE and not any(lost) else 1)


if __name__ == "__main__":
    main()
