"""A game and its group on a real INN. All articles and mail are invented."""

import asyncio
import json
import re
import runpy
import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
import tomli_w

from gateway.server.group_reader import GroupReader
from gateway.server.wakeup import Wakeup
from gateway.storage.outbox import Outbox
from gateway.transports.arrival import Arrival
from gateway.transports.nntp import NewsError, nntplib
from tests.support.games import ADDRESS, EXAMPLES, OPENING, address_of, mail, text_of
from tests.support.inn import OTHER_GROUP, article


def test_an_article_goes_to_the_list_and_gets_its_verdict_in_the_group(group):
    root = group.post("Jogo", f"[Invitation] Ajout : {OPENING}")
    assert group.game.verdict(root) == "accepted"
    assert address_of("Hugo") in group.game.readers_of(root)
    (answer,) = group.answers_to(root)
    assert "Invitation #1" in answer
    assert len(group.poll().articles()) == 2
    assert group.judged() == [root]


def test_mail_is_posted_once_in_its_thread_and_in_its_public_form(group):
    root = group.open_vote()
    personal = group.game.hosted.roster.by_name("Hugo").personal_address(group.game.hosted.settings.game)
    talk = mail(
        "Hugo", "Re: Ajout", f"Écrivez à {address_of('Raymond')} ou {personal}.\n.\n..", reply_to=root
    )
    talk.add_attachment(b"x", maintype="image", subtype="png", filename="x.png")
    group.game.receive(talk)
    vote = group.game.send("Hugo", "[Vote]", "P2", reply_to=root)
    group.game.send("Raymond", "[Vote]", "P2", reply_to=root)
    asked = group.game.send("Hugo", "[Adresse]")
    articles = group.at(100).at(24 * 7).poll().articles()
    ids = [each["Message-ID"] for each in articles]
    assert [ids.count(each) for each in (root, talk["Message-ID"], vote, asked)] == [1, 1, 1, 0]
    assert len(group.articles("Vote ouvert")) == 1
    assert group.articles("Vote ouvert")[0]["References"] == root
    assert sum("au nom de Jogo" in text_of(each) for each in articles) == 1
    assert group.game.sent[-1][1]["Subject"] == articles[-1]["Subject"]  # the digest
    assert f"[adresse] ou {ADDRESS}.\n.\n..\n" in text_of(articles[ids.index(talk["Message-ID"])])
    for each in articles:
        assert each.get_content_type() == "text/plain"
        whole = f"{each.items()}{text_of(each)}"
        assert not re.search(r"nx[01]|nomic\.(key|private|voted)|(hugo|raymond|jogo)(@|%40)", whole)


def test_a_refusal_and_the_rules_reach_a_player_who_reads_no_mail(group):
    root = group.open_vote()
    (refusal,) = group.answers_to(group.post("Hugo", "[Proposition]", "dort.", reply_to=root))
    assert "Hugo, ce coup est refusé." in refusal
    assert "Règle" in refusal
    for tag, expected in (("Règles", "zeugma"), ("Scores", "Raymond"), ("Aide", "balise"), ("État", "#1")):
        (answer,) = group.answers_to(group.post("Hugo", f"[{tag}]"))
        assert expected in answer
    assert group.answers_to(group.post("Hugo", "[Adresse]")) == []


def test_a_reply_to_the_ballot_is_a_vote_and_thanks_for_a_verdict_are_not(group):
    group.open_vote()
    (ballot,) = group.articles("Vote ouvert")
    group.post("Hugo", f"Re: {ballot['Subject']}", "P2", reply_to=ballot["Message-ID"])
    (verdict,) = group.articles("Coup accepté")
    thanks = group.post("Jogo", f"Re: {verdict['Subject']}", "Bien joué.", reply_to=verdict["Message-ID"])
    assert (group.votes(), group.game.verdict(thanks)) == ({"Hugo": 2}, "discussion")


def test_a_deadline_waits_for_the_group_and_a_date_is_not_believed(group):
    root = group.open_vote()
    assert group.game.at(101).status()["invitations"][0]["outcome"] == "open"
    dates = dict.fromkeys(("Date", "Injection-Date"), format_datetime(datetime.now(UTC) - timedelta(days=2)))
    late = group.post("Hugo", "[Vote]", "P2", reply_to=root, headers=dates)
    assert group.game.verdict(late) == "refused"
    assert group.game.status()["invitations"][0]["outcome"] != "open"


def test_a_cancel_undoes_nothing_and_a_supersede_is_one_more_move(group):
    root = group.open_vote()
    first = group.post("Hugo", "[Vote]", "P2", reply_to=root)
    cancel = group.post("Hugo", f"cmsg cancel {first}", headers={"Control": f"cancel {first}"})
    group.inn.run("ctlinnd", "cancel", first)
    assert (group.poll().votes(), cancel in group.judged()) == ({"Hugo": 2}, False)
    second = group.post("Hugo", "[Vote]", "blanc", reply_to=root, headers={"Supersedes": first})
    assert [group.game.verdict(each) for each in (first, second)] == ["accepted"] * 2


def test_a_cross_post_is_answered_in_our_group_alone_unless_its_author_wants_no_followup(group):
    both = {"group": f"{OTHER_GROUP},{group.name}", "headers": {"Followup-To": OTHER_GROUP}}
    group.post("Jogo", f"[Invitation] Ajout : {OPENING}", **both)
    assert [each["Newsgroups"] for each in group.articles("Coup accepté")] == [group.name]
    quiet = group.post("Hugo", "[Proposition] #1", "dort.", headers={"Followup-To": "poster"})
    assert (group.game.verdict(quiet), group.answers_to(quiet)) == ("accepted", [])


@pytest.mark.parametrize("label", ["", "Content-Type: text/plain; charset=ISO-8859-15\n"])
def test_latin_9_and_long_lines_are_read(group, label):
    text = "Un œuf à 2 €. " * 400 + "\n.\n..fin"
    head = f"From: hugo@example.org\nNewsgroups: {group.name}\nSubject: Long\nMessage-ID: <l@{group.name}>\n"
    group.inn.post(f"{head}{label}\n{text}\n".encode("iso-8859-15"))
    copy = group.poll().game.last_to("Raymond", "Long")
    assert text_of(copy).split()[: len(text.split())] == text.split()


def test_a_tag_picks_our_articles_in_a_shared_group(new_group):
    group = new_group(tag="[Exquis]").poll()
    group.post("Jogo", "[Invitation] Ajout : Dans un autre jeu")
    root = group.post("Jogo", f"[Exquis] [Invitation] Ajout : {OPENING}")
    reply = group.post("Hugo", "[Proposition]", "dort.", reply_to=root)
    assert (group.judged(), group.game.verdict(reply)) == ([root, reply], "accepted")
    assert [each["Subject"] for each in group.articles("Coup")] == ["[Exquis] Coup accepté (#1)"] * 2


def test_what_the_group_held_before_the_game_is_not_played(inn, new_group):
    name, now = inn.new_group(), datetime.now(UTC)
    inn.post(article("Hugo", "Avant", group=name, headers={"Date": format_datetime(now - timedelta(days=1))}))
    since = inn.post(article("Hugo", "Depuis", group=name))
    group = new_group(name=name)
    group.game.time = now
    assert group.poll().judged() == [since]


@pytest.mark.parametrize("count", [1, 3, 5])
def test_a_renumbered_group_loses_and_repeats_nothing(group, count):
    """The group is made anew, and grows to less than, exactly or more than the cursor's number."""
    before = [group.post("Hugo", f"Avant {rank}", "abc"[rank] * 3) for rank in range(3)]
    group.inn.run("ctlinnd", "rmgroup", group.name)
    for path in group.inn.folder.glob(f"spool/articles/{group.name.replace('.', '/')}/*"):
        path.unlink()
    group.inn.run("ctlinnd", "newgroup", group.name)
    after = [group.inn.post(article("Jogo", "Après", "defgh"[n] * 3, group=group.name)) for n in range(count)]
    assert group.poll().poll().judged() == before + after


def withhold(patch, fault, message_ids):
    """The server lists these articles, but fails as it hands them over."""
    fetch = nntplib.NNTP.article

    def faulty(client, which, **options):
        if client.stat(which)[2] not in message_ids:
            return fetch(client, which, **options)
        if isinstance(fault, EOFError):
            client.sock.shutdown(socket.SHUT_RDWR)
        raise fault

    patch.setattr(nntplib.NNTP, "article", faulty)


def failed_polls(group, count):
    """Of so many by one reader, as in a running game."""
    hosted, failures = group.game.hosted, 0
    reader = GroupReader(hosted, hosted.settings.news, group.game.server.intake, lambda: None)
    for _ in range(count):
        try:
            asyncio.run(reader.read())
        except NewsError:
            failures += 1
    group.game.work()
    return failures


def conditions(group):
    return [each.text for each in group.game.hosted.conditions.current()]


@pytest.mark.parametrize(
    "fault", [nntplib.NNTPTemporaryError("403 Internal fault"), nntplib.NNTPError("480 Denied"), EOFError()]
)
def test_an_article_that_cannot_be_fetched_stops_no_other_and_comes_later(group, monkeypatch, fault):
    faulty, sound = (group.inn.post(article("Hugo", word, word, group=group.name)) for word in ("Un", "Deux"))
    with monkeypatch.context() as patch:
        withhold(patch, fault, [faulty])
        group.game.at(1)
        assert (failed_polls(group, 4), group.judged()) == (2, [sound])
        assert group.game.hosted.sources["news"].horizon() == group.game.time
        group.game.restart()
        assert failed_polls(group, 1) == 0
        (text,) = conditions(group)
        assert faulty in text
    assert (group.poll().poll().judged(), conditions(group)) == ([sound, faulty], [])


def test_deadlines_wait_for_a_server_that_hands_over_nothing(group, monkeypatch):
    posted = [group.inn.post(article("Hugo", word, word, group=group.name)) for word in ("Un", "Deux")]
    with monkeypatch.context() as patch:
        withhold(patch, nntplib.NNTPTemporaryError("403 Internal fault"), posted)
        group.game.at(1)
        assert failed_polls(group, 5) == 5
        assert group.game.hosted.sources["news"].horizon() < group.game.time
    assert group.poll().judged() == posted


def test_a_crash_between_posting_and_recording_makes_no_duplicate(group, monkeypatch):
    sent = group.game.send("Hugo", "Bonjour", "à tous")
    with monkeypatch.context() as crash, pytest.raises(ZeroDivisionError):
        crash.setattr(Outbox, "finish", lambda *_: 1 / 0)
        group.poll()
    group.game.restart()
    assert [each["Message-ID"] for each in group.poll().articles()] == [sent]
    assert (group.game.hosted.outbox.backlog().deliveries, group.judged()) == (0, [sent])


def test_nothing_loops_beside_another_gateway(group):
    posted = group.post("Hugo", "Bonjour", "à tous")
    group.game.send("Hugo", "Bonjour", "à tous\n-- \nUne autre passerelle", message_id=posted)
    sent = group.game.send("Jogo", "Salut", "à vous")
    group.post("Jogo via Nomic Exquis", "Salut", "à vous", sender=ADDRESS)  # our copy, under another ID
    assert [each["verdict"] for each in group.poll().game.status()["messages"]].count("discussion") == 2
    assert (len(group.articles()), len(group.game.mails_to("Raymond"))) == (3, 2)
    assert sent in group.judged()


def test_a_message_id_that_news_would_refuse_is_replaced_and_keeps_its_thread(group):
    raw = mail("Jogo", f"[Invitation] Ajout : {OPENING}", message_id="").as_bytes()
    group.game.receive(b"Message-ID: <no-domain>\n" + raw)
    (root,) = group.poll().articles()
    assert (
        group.game.verdict(group.post("Hugo", "[Proposition]", "dort.", reply_to=root["Message-ID"]))
        == "accepted"
    )


def test_an_article_that_is_refused_holds_up_no_other_and_fails_in_the_end(group):
    hosted = group.game.hosted
    hosted.outbox.add(b"Message-ID: <bad@mail.test>\n\nx\n", hosted.mailer.group, "news", hosted.now())
    sent = group.game.send("Hugo", "Bonjour", "à tous")
    for hours in range(10):
        group.at(hours)
    assert [each["Message-ID"] for each in group.articles()] == [sent]
    ((_, count, _, reason),) = hosted.outcomes.failures()
    assert (count, "441" in reason) == (1, True)


def test_a_missing_group_is_named(new_group):
    with pytest.raises(NewsError, match=r"has no group test\.nowhere"):
        new_group(name="test.nowhere").poll()


def test_a_game_with_articles_can_be_verified_exported_and_replayed(new_group, nomic, tmp_path):
    group = new_group(tag="Exquis").poll()
    root = group.post("Jogo", f"[Exquis] [Invitation] Ajout : {OPENING}")
    group.post("Hugo", "Re: [Exquis] [Proposition]", "dort.", reply_to=root)
    group.at(50).post("Raymond", "[Exquis] [Vote] #1 P1")
    group.at(100)
    assert nomic("verify", group.game.folder).status == 0
    (tmp_path / "export.mbox").write_text(nomic("export", group.game.folder).out)
    replayed = nomic("replay", tmp_path / "export.mbox", "--json")
    assert (replayed.status, json.loads(replayed.out)["invitations"][0]["votes"]) == (0, {"Raymond": 1})


def test_a_sealed_vote_is_never_posted(new_group):
    source = EXAMPLES / "secret_votes.py"
    group = new_group(rules={24: runpy.run_path(source)["WORDING"]})
    group.game.drop_in("secret_votes", source.read_text())
    root = group.open_vote()
    before = len(group.articles())
    vote = group.game.send("Hugo", "[Vote]", "P2, car elle est belle.", reply_to=root)
    assert (group.game.verdict(vote), len(group.poll().articles())) == ("accepted", before)
    assert group.answers_to(group.post("Raymond", "[Vote]", "P1", reply_to=root)) == []
    (status,) = group.answers_to(group.post("Hugo", "[État]"))
    assert "2 joueurs ont voté" in status
    assert not re.search("P2 : Hugo|Votre vote", status)


def test_a_message_id_that_holds_an_address_is_not_posted(group):
    own = group.game.send("Hugo", "Bonjour", "à tous", message_id=f"<1%{address_of('Hugo')}>")
    group.game.send("Hugo", "Re: Bonjour", "et à toutes", reply_to=own)
    first, second = group.poll().articles()
    assert second["References"] == first["Message-ID"]
    assert not any(b"hugo@" in raw for raw in group.inn.raw_articles(group.name))


def test_the_group_is_read_on_each_side_of_a_deadline(group, monkeypatch):
    group.open_vote()
    game, looks = group.game, []
    closes = game.game.invitations[1].timetable.vote_closes
    game.time = closes - timedelta(seconds=100)

    def note_look():
        looks.append(round((game.time - closes).total_seconds()))

    async def sleep(seconds):
        if game.time > closes + timedelta(seconds=10):
            raise asyncio.CancelledError
        game.time += timedelta(seconds=seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    reader = GroupReader(game.hosted, game.hosted.settings.news, game.server.intake, note_look)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(reader.run())
    assert looks == [-100, -40, -3, 0]


def test_a_deadline_that_a_mail_brings_forward_does_not_wait_for_the_next_poll(inn, new_game):
    settings = tomli_w.dumps({"news": inn.settings(inn.new_group(), poll_seconds=3600)})
    game = new_game(package="classic", players=("Alice", "Bob"), settings=settings)

    async def play():
        looked = Wakeup()
        reader = GroupReader(game.hosted, game.hosted.settings.news, game.server.intake, looked.set)
        task = asyncio.create_task(reader.run())
        assert await looked.wait(30)
        proposal = mail("Alice", "[Proposal] Repeal rule 210").as_bytes()
        await game.at(0.01).server.intake.take(Arrival(proposal, "smtp"))
        assert not game.work().mails_to("Bob", "Vote open")
        assert await looked.wait(30)
        task.cancel()

    asyncio.run(play())
    assert game.work().mails_to("Bob", "Vote open")
