from hashlib import sha256

import pytest

from tablewright.engine.live import Live
from tablewright.games.troll import TROLL, post
from tablewright.games.troll.party import Action
from tablewright.kit import EVERYONE, Cast, InputError, Upload
from tablewright.kit.settings import read_settings


def first_report(cast, template=None, **given):
    live = Live.start(TROLL, read_settings(TROLL.settings, {"reactions": "none", **given}), seed=1)
    live.events.clear()
    for seat in live.questions:
        live.answer(seat, Action.ATTACK)
    live.close()
    told = [each.event for each in live.events if each.reaches(EVERYONE)]
    return post.stage_post(told, live.view(EVERYONE), live.questions[0], cast, template)


def test_a_reveal_matches_its_commitment_and_no_other_text_does():
    reactions, salt = Upload("r.toml", b"format = 1\r\n"), post.new_salt()
    commitment, revealed = post.commit(reactions, salt), post.reveal(reactions, salt)
    assert commitment == sha256(f"# salt: {salt}\nformat = 1\n".encode()).hexdigest()
    assert post.verify(Upload("r", revealed.replace("\n", "\r\n").encode("utf-16")), commitment.upper())
    assert not post.verify(Upload("r", revealed.replace("= 1", "= 2").encode()), commitment)


def test_names_stay_text():
    text = first_report(Cast(("<b>", "@everyone", "[a](b)")), party="none*3", troll_attack=3)
    assert r"\<b\>" in text and r"\[a\](b)" in text and "@everyone" not in text


def test_a_post_for_thousands_is_short():
    assert len(first_report(Cast(), party="prowess*3000", troll_health=99_999, troll_attack=4000)) < 2000


def test_hidden_health_is_in_no_post():
    given = {"party": "none*3", "troll_attack": 3, "troll_health": 777, "hide_health": True, "events": False}
    text = first_report(Cast(), **given) + post.announcement(read_settings(TROLL.settings, given))
    assert "scratched" in text and "777" not in text and "774" not in text


@pytest.mark.parametrize(
    ("template", "fault"),
    [
        ("{{ 'a' * 999999999 }}", "not Mul"),
        ("{{ stage.__class__ }}", "cannot be filled in"),
        ("{{ stnding }}", "Did you mean 'standing'"),
        ("{% if %}", "line 1"),
        ("{% for a in prompt %}" * 5 + "x" * 5000 + "{% endfor %}" * 5, "limit of 500,000"),
        ("{% for a in prompt %}" * 12 + "{% endfor %}" * 12, "limit of 1 s"),
    ],
    ids=range(6),
)
def test_a_template_is_held_to_its_limits(template, fault):
    with pytest.raises(InputError, match=fault):
        post.check_template(template)
