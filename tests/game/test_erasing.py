"""What is erased is in no output and no file, and the game still verifies, audits and plays on."""

import gzip
import json
import quopri
import re
from pathlib import Path

import pytest

from gateway.game.store import reading_game
from gateway.mail.archives import read_archive
from gateway.mail.letter import read_letter
from gateway.storage.database import open_database
from tests.support.games import OPENING, address_of, mail, parse, text_of

PHONE = "06 12 34 56 78"
ANY_PHONE = re.compile(r"06\D{0,5}12\D{0,5}34\D{0,5}56\D{0,5}78")
WHY = ("--reason", "Vie privée.")


def parts(raw):
    return [str(parse(raw)["Subject"])] + [
        (part.get_payload(decode=True) or b"").decode(errors="replace") for part in parse(raw).walk()
    ]


def last_instant(folder):
    with reading_game(folder) as (_, store):
        return store.game.now.isoformat()


def everything(folder, nomic, tmp_path):
    """All that the commands show and the files hold, once the checks have passed."""
    assert (result := nomic("verify", folder)).status == 0, result
    assert nomic("site", folder, tmp_path / "site").status == 0
    archive = tmp_path / "site" / "archive.mbox"
    assert (result := nomic("replay", archive, "--plugins", folder / "plugins")).status == 0, result.err
    status = nomic("status", folder, "--json").out
    replayed = json.loads(nomic("replay", archive, "--json", "--until", last_instant(folder)).out)
    assert [replayed[key] for key in ("scores", "invitations")] == [
        json.loads(status)[key] for key in ("scores", "invitations")
    ]
    texts = [status, nomic("explain", folder, "invitation", 1).out]
    texts += parts(nomic("digest", folder).out.encode())
    database = open_database(folder)
    stored = database.execute("SELECT raw FROM inbox UNION ALL SELECT raw FROM outbox").fetchall()
    database.close()
    texts += [text for raw in [*read_archive(archive), *(raw for (raw,) in stored)] for text in parts(raw)]
    files = [*folder.glob("game.db*"), *(tmp_path / "site").rglob("*.*")]
    return "\n".join(texts + [quopri.decodestring(each.read_bytes()).decode("latin-1") for each in files])


def test_a_passage_goes_from_the_mail_its_quotes_the_rule_and_the_outbox(game, nomic, tmp_path):
    root = game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    proposed = game.send("Hugo", "[Proposition]", f"appelle Hugo au {PHONE}.", reply_to=root)
    reply = mail(
        "Raymond", "Re: [Proposition]", "Noté : 06.12.34.56.78.\n\n> au 06 12 34\n> 56 78", reply_to=proposed
    )
    reply.add_alternative("<p>Noté : 06&nbsp;12 <b>34</b> 56 78</p>", subtype="html", cte="base64")
    game.receive(reply)
    game.at(50)
    for player in ("Hugo", "Raymond"):
        game.send(player, "[Vote] P1", reply_to=root)
    game.at(101).store.keep_snapshot(force=True)
    game.receive(mail("Jogo", "Bravo", "Bravo à tous !\n\n> 0612345678"))
    game.server.work()  # its copies wait in the outbox
    game.receive(mail("Raymond", "Encore", f"C'est bien le {PHONE} ?"))
    before, head = game.status(), game.store.head
    assert ANY_PHONE.search(everything(game.folder, nomic, tmp_path))

    assert nomic("ruling", "redact", game.folder, proposed, "--text", PHONE, *WHY, "--preview").status == 0
    assert json.loads(nomic("status", game.folder, "--json").out) == before
    result = nomic("ruling", "redact", game.folder, proposed, "--text", PHONE, *WHY)
    assert "The wording of rule 24 changes" in result.out, result
    assert not ANY_PHONE.search(everything(game.folder, nomic, tmp_path))
    assert game.hosted.database.one("SELECT hash FROM journal WHERE seq = ?", head.seq) == head.hash

    game.sent = []
    assert game.work().game.rules[24].text == f"{OPENING} appelle Hugo au [effacé]."
    assert game.status()["scores"] == before["scores"]
    assert "> [effacé]" in text_of(game.last_to("Hugo", "Bravo"))
    assert "C'est bien le [effacé] ?" in text_of(game.last_to("Hugo", "Encore"))
    assert "Un passage du message de Hugo" in text_of(game.last_to("Jogo", "arbitrage"))
    game.adopt("[Invitation] Suppression", "Règle 24", start=110)
    assert not ANY_PHONE.search(everything(game.folder, nomic, tmp_path))


def test_a_whole_mail_goes_but_not_the_rule_that_it_repeats(game, nomic, tmp_path):
    game.open_vote()
    rule = game.game.rules[19].text
    said = game.send("Hugo", "Mon adresse postale", f"Salut\nJ'habite au 3 rue des Glycines.\n{rule}")
    game.send(
        "Jogo", "Re: Mon adresse postale", "Salut\n\n> J'habite au 3 rue\n> des Glycines.", reply_to=said
    )
    assert nomic("ruling", "redact", game.folder, said, *WHY).status == 0
    assert not re.search("Glycines|adresse postale", everything(game.folder, nomic, tmp_path))
    assert [each["text"] for each in game.work().status()["messages"][-2:]] == ["[effacé]", "Salut"]
    assert game.game.rules[19].text == rule
    assert "already erased" in nomic("ruling", "redact", game.folder, said, *WHY).err
    assert "no longer stored" in nomic("ruling", "reread", game.folder, said, *WHY).err


def test_the_audit_takes_as_recorded_what_hung_on_the_erased_words(game, nomic, tmp_path):
    game.adopt(f"[Invitation] Ajout : {OPENING}", "paie " + "très " * 80 + "cher.")
    assert 24 not in game.game.rules
    assert nomic("ruling", "redact", game.folder, 2, *WHY).status == 0
    assert "très très" not in everything(game.folder, nomic, tmp_path)
    audit = json.loads(nomic("replay", tmp_path / "site" / "archive.mbox", "--json").out)["audit"]
    assert (0 < audit["taken_as_recorded"] <= 3, "erased" in audit["reasons"][0]) == (True, True)


def test_a_wrong_number_is_answered_with_the_mails_that_hold_the_text(game, nomic):
    other = game.send("Jogo", "Bonjour", "Rien à cacher.")
    game.send("Hugo", "Galette", f"Appelez le {PHONE}.")
    refused = nomic("ruling", "redact", game.folder, other, "--text", PHONE, *WHY)
    assert (refused.status, "These do: 2." in refused.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--text", "07 00 00 00 00", *WHY], "does not hold"),
        (["--text", "06", *WHY], "at least 4"),
        (["--text", PHONE, "--reason", f"Le {PHONE} est privé."], "is public"),
    ],
)
def test_a_bad_redaction_changes_nothing(game, nomic, arguments, complaint):
    said = game.send("Hugo", "Allô", PHONE)
    result = nomic("ruling", "redact", game.folder, said, *arguments)
    assert (result.status, complaint in result.err, game.store.catch_up()) == (2, True, False)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE journal SET entry = replace(entry, 'Appelez', 'Oubliez')",
        "UPDATE journal SET entry = replace(entry, 'Bonsoir', '[effacé]')",
        "UPDATE inbox SET raw = x'' WHERE id = 1",
        "UPDATE inbox SET raw = x'' WHERE id = 2",
        "DELETE FROM journal WHERE instr(entry, 'erasure')",
    ],
)
def test_verify_accepts_the_erasure_and_nothing_more(game, nomic, damage):
    game.send("Hugo", "Allô", f"Appelez le {PHONE}, ou Zébulon.")
    game.send("Jogo", "Re: Allô", "Bonsoir")
    for text in (PHONE, "Zébulon"):
        assert nomic("ruling", "redact", game.folder, 1, "--text", text, *WHY).status == 0
    assert nomic("verify", game.folder).status == 0
    game.hosted.database.execute(damage)
    assert nomic("verify", game.folder).status == 1


def test_a_former_player_is_forgotten_and_their_public_moves_stay(game, nomic, tmp_path):
    hugo, other = address_of("Hugo"), "hugo@ailleurs.example"
    root = game.adopt()
    game.send("Hugo", "[Hôte]", "Je pars à Tombouctou.")
    game.send("Hugo", "Perdu", "Caché à Tombouctou.", sender=other)
    nomic("player", "add", game.folder, "Hugo", other)
    said = game.send("Hugo", "Adieu", f"Écrivez-moi : {hugo}", message_id=f"<1.{hugo}>", sender=other)
    game.send("Jogo", "Re: Adieu", f"Bon vent.\n\nHugo <{hugo}> a écrit :\n> Adieu", reply_to=said)
    game.send("Jogo", "Note", "Vu.", reply_to=root, headers={"Cc": hugo})
    nomic("player", "remove", game.folder, "Hugo", "--address", other)
    assert "still plays" in nomic("player", "forget", game.folder, "Hugo").err
    nomic("player", "remove", game.folder, "Hugo")
    before = json.loads(nomic("status", game.folder, "--json").out)

    result = nomic("player", "forget", game.folder, "hugo")
    assert f"{other}, {hugo}" in result.out, result
    assert not re.findall("hugo@.{9}|Tombouctou", everything(game.folder, nomic, tmp_path), re.IGNORECASE)
    after = game.work().status()
    assert [after[key] for key in ("scores", "invitations")] == [before["scores"], before["invitations"]]
    assert "Écrivez-moi : [adresse]" in [each["text"] for each in after["messages"]]
    assert read_letter(game.store.inbox.raw(after["messages"][-1]["mail"])).text.strip() == "Vu."
    assert "nothing to forget" in nomic("player", "forget", game.folder, "Hugo").err
    assert nomic("player", "add", game.folder, "Hugo", hugo).status == 0


def test_both_work_in_a_game_of_format_1(nomic, tmp_path):
    stored, folder = Path(__file__).parents[1] / "storage" / "games" / "format-1", tmp_path / "game"
    (folder / "plugins").mkdir(parents=True)
    (folder / "game.db").write_bytes(gzip.decompress((stored / "game.db.gz").read_bytes()))
    (folder / "game.toml").write_bytes((stored / "game.toml").read_bytes())
    status = json.loads(nomic("status", folder, "--json").out)
    proposition = status["invitations"][0]["propositions"][0]
    ending = " ".join(proposition["text"].split()[-3:])
    assert nomic("ruling", "redact", folder, proposition["id"], "--text", ending, *WHY).status == 0
    assert nomic("player", "remove", folder, "Raymond").status == 0
    assert nomic("player", "forget", folder, "Raymond").status == 0
    left = everything(folder, nomic, tmp_path)
    assert (ending in left, "raymond@" in left.lower()) == (False, False)
