from pypdf import PdfReader


def test_print_writes_fronts_backs_and_rules(run, tmp_path):
    deck, out = tmp_path / "deck.csv", tmp_path / "cards.pdf"
    deck.write_text("name,count,style\nWink,3,1\n", encoding="utf-8")
    assert run("print fashion --paper Letter --backs --deck", deck, "--out", out).status == 0
    assert len(PdfReader(out).pages) == 3 + 3 + 1  # 3 manoeuvres and 24 round cards, at nine a sheet


def test_a_game_with_no_printout_says_so(run, tmp_path):
    ran = run("print scene --out", tmp_path / "cards.pdf")
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])
    assert "scene has nothing to print" in ran.err


def test_print_never_writes_over_a_deck(run, tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("name,style\nWink,1\n", encoding="utf-8")
    assert "ends in .pdf" in run("print fashion --out", deck).err
    assert deck.read_text(encoding="utf-8") == "name,style\nWink,1\n"
