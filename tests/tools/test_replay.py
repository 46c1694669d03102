import json

import pytest

from gateway.game.ruleset import Article
from gateway.game.ruleset_files import load_ruleset
from tests.support.games import mail


@pytest.fixture
def replay(nomic, tmp_path):
    def run(*messages, options=()):
        for number, message in enumerate(messages):
            (tmp_path / f"{number}.eml").write_bytes(message.as_bytes())
        return json.loads(nomic("replay", tmp_path, "--json", *options).out)

    return run


def dated(player, day, subject="[Invitation] Suppression", text="", *, sender=None, **headers):
    return mail(
        player, subject, text, sender=sender, headers={"Date": f"{day} Nov 2024 10:00 +0100", **headers}
    )


def authors(status):
    return [each["author"] for each in status["invitations"]]


def test_mail_is_taken_by_time_of_receipt_then_by_its_place(replay):
    received_late = dated("Jogo", 1, Received="from a by b; 6 Nov 2024 10:00 +0100")
    assert authors(replay(received_late, dated("Raymond", 5), dated("Hugo", 5))) == [
        "Raymond",
        "Hugo",
        "Jogo",
    ]


def test_until_includes_its_own_instant(replay):
    status = replay(dated("Hugo", 4), dated("Jogo", 5), options=["--until", "2024-11-04T10:00:00+01:00"])
    assert (authors(status), status["invitations"][0]["outcome"]) == (["Hugo"], "open")


def test_the_first_sender_to_bear_a_name_takes_its_score(replay):
    status = replay(dated("Hugo", 4), dated("Hugo", 4, sender="other@example.org"))
    assert [status["scores"][name] for name in authors(status)] == [30, 0]


def test_an_address_keeps_its_first_name(replay):
    renamed = dated("Jogo", 5, sender="hugo@example.org")
    assert authors(replay(dated("Hugo", 4), renamed)) == ["Hugo", "Hugo"]


@pytest.mark.parametrize(("is_secret", "shown"), [(True, ""), (False, "P1")])
def test_a_secret_vote_is_not_shown_before_the_count(replay, tmp_path, is_secret, shown):
    rules = load_ruleset().rules + [Article(24, "Les votes sont secrets.")] * is_secret
    (path := tmp_path / "rules.txt").write_text("\n\n".join(f"{r.number}. {r.text}" for r in rules), "utf-8")
    status = replay(
        dated("Jogo", 4),
        dated("Hugo", 5, "[Proposition] #1 Règle 19"),
        vote := dated("Raymond", 7, "[Vote] #1", "P1"),
        dated("Raymond", 7, "Re: [Vote] #1", "J'y tiens.", References=vote["Message-ID"]),
        options=["--rules", path, "--readings", "--until", "2024-11-07T12:00:00+01:00"],
    )
    cast, reply = status["messages"][2:]
    assert (cast["verdict"], cast["text"], reply["verdict"]) == ("accepted", shown, "discussion")
    assert (reply["text"], status["faults"]) == ("" if is_secret else "J'y tiens.", [])
