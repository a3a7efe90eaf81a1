"""Fuzz the JSON API with schemathesis, as a GM and as a player: `python -m fuzz.api [its flags]`.

It starts a server of its own on this machine's loopback address, and stops it at the end.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

CONFIG = """
[checks.not_a_server_error]
expected-statuses = ["2xx", "3xx", "4xx", "503"] # which is how a busy lab refuses

[parameters]
"path.room" = {room}
"path.match" = 1
"path.game" = "troll"
"path.system" = "wod"

[[operations]] # one never ends, and the other would end the room
include-name-regex = "^GET .*/events$|^DELETE /api/rooms/.room.$"
enabled = false
"""
FLAGS = [
    "--checks=not_a_server_error,response_schema_conformance", "--phases=fuzzing", "--max-examples=20",
    "--seed=1", "--no-shrink", "--request-timeout=30", "--suppress-health-check=all",
]  # fmt: skip


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    command = [
        sys.executable,
        "-m",
        "tablewright",
        "serve",
        "--port=0",
        "--rate=100000",
        f"--db={folder / 'db'}",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def open_battle(address: str) -> tuple[int, dict[str, str]]:
    """A room with a game in progress, and a secret for each role."""
    with httpx.Client(base_url=f"{address}/api", timeout=60) as client:
        gm = client.post("/rooms", json={"name": "Fuzzed"}).json()
        room, client.headers["Authorization"] = f"/rooms/{gm['room']}", f"Bearer {gm['secret']}"
        client.post(f"{room}/games", json={"game": "troll"}).raise_for_status()
        code = client.get(f"{room}/invite").json()["code"]
        player = client.post("/join", json={"code": code, "name": "Ana"}).json()
    return gm["room"], {"player": player["secret"], "GM": gm["secret"]}


def main(flags: list[str]) -> int:
    with tempfile.TemporaryDirectory() as name, serving(folder := Path(name)) as address:
        room, secrets = open_battle(address)
        (folder / "schemathesis.toml").write_text(CONFIG.format(room=room), encoding="utf-8")
        command = ["schemathesis", "run", f"{address}/api/openapi.json", *FLAGS, *flags]
        return max(
            subprocess.call([*command, f"--header=Authorization: Bearer {secret}"], cwd=folder)
            for secret in secrets.values()
        )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
