"""The pocket app, packed and then used in Chromium with its host gone."""

import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tablewright.kit import InputError
from tablewright.web.pocket.packing import pocket_files, write_out
from tests.web.harness import PHONE, serious_faults

STARTING = 90_000  # milliseconds, on a busy machine
EXAMPLES = Path(__file__).parents[2] / "examples"
PIG = EXAMPLES / "pig.py"

needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="Pyodide is fetched with npm")


@needs_npm
@pytest.mark.slow
def test_it_plays_offline_and_after_a_reload(browser, tmp_path):
    write_out(tmp_path / "club" / "app", pocket_files([str(EXAMPLES / "noughts.py")]))
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    with browser.new_context(**PHONE) as context:
        page, faults, workers = context.new_page(), [], []
        app = page.frame_locator("iframe")
        page.on("pageerror", lambda error: faults.append(str(error)))
        try:
            page.goto(f"http://127.0.0.1:{host.server_port}/club/app/")
            expect(app.locator("#offline")).to_contain_text("works with no signal", timeout=STARTING)
        finally:
            host.shutdown()
            host.server_close()
        page.reload()
        assert serious_faults(page) == []

        app.locator('a.button[href$="#tools-wod"]').click()
        app.locator("#dial-pool").fill("3")
        app.get_by_role("button", name="Save this pool").click()
        app.locator("#saved-name").fill("Sneak")
        app.get_by_role("button", name="Save", exact=True).click()
        page.reload()
        expect(app.locator("html")).to_have_attribute("data-starting", "")
        expect(app.locator("#saved button")).to_have_text("Sneak")
        app.locator("#go").click()
        expect(app.locator(".verdict")).to_be_visible(timeout=STARTING)
        expect(app.locator("#glance")).to_contain_text("65.7%", timeout=STARTING)  # 1 - 0.7 ** 3

        page.on("worker", lambda worker: workers.append(worker))
        app.locator(".brand").click()
        app.locator('a.button[href$="#tools-dice"]').click()
        app.locator("#expression").fill("2d6 vs 7")
        expect(app.locator("#glance")).to_contain_text("58.3%", timeout=STARTING)  # 21 in 36
        page.go_back()
        expect(app.locator("#offline")).to_be_visible()
        page.go_forward()
        expect(app.locator("#expression")).to_have_value("2d6 vs 7")
        assert workers == []  # Python was not started again

        page.goto(page.url.replace("#tools-dice", "tools-noughts.html"))
        app.locator("#go").click()
        app.locator("button.tap").first.click(timeout=STARTING)
        expect(app.locator("button.tap")).to_have_count(7, timeout=STARTING)
        page.reload()
        app.locator("button.tap").first.click()
        expect(app.locator("button.tap")).to_have_count(5, timeout=STARTING)
        expect(app.locator("#odds .odds-source")).to_be_visible(timeout=STARTING)
        expect(app.locator("#toast")).to_be_empty()
    assert faults == []


# Each move is made by a new Pocket, as after a reload.
OPEN_EACH = """
import asyncio, json, re, sys
sys.modules.update(dict.fromkeys(["fastapi", "numpy", "flint", "llvmlite", "tablewright.rooms"]))
from tablewright.web.pocket.runtime import Pocket

def post(file, path, fields, games=""):
    status, html, games = json.loads(asyncio.run(Pocket(file).reply(path, json.dumps(fields), games)))
    assert status == 200, (file, html)
    return re.search(r'formaction="([^"]+)" name="option" value="(\\d+)"', html), games

for file in sys.argv[1:]:
    move, games = post(file, f"/tools/{Pocket(file).catalog.game_names()[-1]}", [])
    if move:
        post(file, move[1], [["option", move[2]]], games)
"""


def test_every_example_is_drawn_with_only_what_a_browser_has():
    done = subprocess.run(
        [sys.executable, "-c", OPEN_EACH, *EXAMPLES.glob("*.py")], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@needs_npm
def test_a_game_brings_only_the_files_that_it_reads_and_leaves_when_packed_over(tmp_path):
    reads = "from pathlib import Path\n(Path(__file__).parent / 'names.txt').read_text()\n"
    for name, text in {"mine.py": PIG.read_text() + reads, "names.txt": "Ada", "diary.txt": "Dear"}.items():
        (tmp_path / name).write_text(text)
    out = tmp_path / "app"
    write_out(out, pocket_files([str(tmp_path / "mine.py")]))
    own = [name for name in ZipFile(out / "code.zip").namelist() if name.startswith("own/")]
    assert own == ["own/0/mine.py", "own/0/names.txt"]
    (out / "CNAME").write_text("dice.example")
    write_out(out, pocket_files())
    assert (out / "CNAME").exists()
    assert not (out / "tools-pig.html").exists()


def test_what_cannot_be_packed_is_refused(tmp_path):
    (tmp_path / "mine.py").write_text("import numpy, sqlite3, json")
    with pytest.raises(InputError, match=r"mine\.py imports numpy and sqlite3\."):
        pocket_files([str(tmp_path / "mine.py")])
    with pytest.raises(InputError, match="checksum differs"):
        pocket_files(pyodide=str(tmp_path / "mine.py"))
    with pytest.raises(InputError, match="holds something else"):
        write_out(tmp_path, {"mine.py": b""})
