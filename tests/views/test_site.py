import html
import json
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.addresses import ADDRESSES, LETTERS, SURROUNDINGS
from tests.support.games import OPENING
from tests.support.pages import ledger, links, page_of, parsed, publish, words

ATOM = "{http://www.w3.org/2005/Atom}"
FROZEN = "semble gelée"


@pytest.fixture
def written(tmp_path):
    def write(game):
        publish(game, tmp_path / "site")
        return tmp_path / "site"

    return write


def test_no_page_has_an_address_a_script_or_a_players_markup(site):
    pages = [path for path in site.rglob("*") if path.suffix in (".html", ".xml")]
    for page in pages:
        text = page.read_text()
        assert [
            each
            for each in ("@example.org", "sean.o", "<script", "<b>une", "<i>ici", "mailto:")
            if each in text
        ] == []
    assert "<script>alert(1)</script> écrit à" in words(site / "regles.html")


def test_the_rules_of_each_past_date_are_there(site):
    start, *_, last = (words(path) for path in sorted((site / "historique").glob("2*")))
    assert ("rapporte 10 zeugma" in start, "sauf le dimanche" in start) == (True, True)
    assert ("Règle 20 interprétée" in last, "rapporte" in last) == (True, False)
    versions = words(site / "historique" / "textes.html")
    assert "ayant voté pour. Du lundi 4 novembre 2024 au mardi 12 novembre 2024." in versions
    assert "rapporte 10 25 zeugma" in words(site / "regles" / "18.html")
    assert "n'est plus en vigueur" in words(site / "regles" / "19.html")


def test_an_invitation_has_its_timetable_votes_and_reasons(site):
    decided, voting = (words(site / "invitations" / f"{number}.html") for number in (3, 5))
    for expected in (
        "jusqu'au jeudi 14 novembre à 18 h",
        "2 voix (Hugo et Raymond)",
        "En vertu de : règle 16",
    ):
        assert expected in decided
    assert "sitôt adoptée, elle serait supprimée" in voting


def test_the_readings_come_from_the_plugins(site):
    assert "Un blanc est un vote, et son auteur un votant." in words(site / "lectures.html")


def test_the_feed_is_atom_with_lasting_ids(site, busy_game, nomic):
    def ids():
        entries = ElementTree.parse(site / "flux.xml").findall(f"{ATOM}entry")
        assert all(
            (site / each.find(f"{ATOM}link").get("href").partition("#")[0]).exists() for each in entries
        )
        return [each.findtext(f"{ATOM}id") for each in entries]

    before = ids()
    nomic("site", busy_game.at(600).folder, site)
    assert (len(set(before)), ids()[1:]) == (10, before)


def test_its_archive_replays(site, busy_game, nomic):
    replay = nomic("replay", site / "archive.mbox", "--json", "--until", busy_game.time.isoformat())
    assert (replay.status, json.loads(replay.out)["scores"]) == (0, busy_game.status()["scores"])


def test_a_players_page_explains_each_point_and_lists_their_moves(site, busy_game):
    hugo, jogo = page_of(site, "Hugo"), page_of(site, "Jogo")
    assert ledger(hugo) == [(30, 30), (10, 40), (10, 50), (25, 75), (25, 100)]
    assert ledger(jogo)[-1] == (-3, busy_game.game.score("Jogo"))
    assert {("règle 18", "../regles/18.html"), ("Invitation #2", "../invitations/2.html")} < {
        *links(hugo, ".ledger")
    }
    assert ("décision d'arbitrage", "../lectures.html#d1") in links(jogo)
    assert "Invitation #3. Vote : P1. P1, adoptée : Supprimer la règle 19." in words(hugo)
    assert "Invitation #3, à son initiative." in words(jogo)


def test_names_lead_to_their_pages(site):
    for page in ("index.html", "invitations/3.html"):
        found = {(text, (site / page).parent.joinpath(to).resolve()) for text, to in links(site / page)}
        assert {(name, page_of(site, name)) for name in ("Hugo", "Jogo", "Raymond")} < found
    assert [each.text() for each in parsed(site / "invitations/3.html").css("li .player")] == [
        "Hugo",
        "Raymond",
    ]


def test_a_payment_leads_to_who_made_it(new_game, written):
    rule = "Quand un joueur lance une Invitation, il donne 2 zeugma au joueur le plus pauvre."
    game = new_game(rules={24: rule}, settings="readings = true")
    game.send("Jogo", "[Invitation] Suppression")
    site = written(game)
    assert ("Jogo", f"../joueurs/{page_of(site, 'Jogo').name}") in links(page_of(site, "Raymond"), ".ledger")


def test_a_page_follows_a_new_name_and_loses_what_is_erased(game, nomic, written):
    root = game.at(0).send("Jogo", f"[Invitation] Ajout : {OPENING}")
    proposal = game.send("Hugo", "[Proposition]", "… doit planter un Topinambour ici.", reply_to=root)
    page = page_of(written(game), "Hugo")
    assert "Topinambour" in words(page)
    nomic("player", "rename", game.folder, "Hugo", "Victor")
    nomic("ruling", "redact", game.folder, proposal, "--text", "Topinambour", "--reason", "Privé.")
    site = written(game)
    assert (page_of(site, "Victor"), ledger(page)) == (page, [(30, 30)])
    assert [each for each in site.rglob("*.*ml") if "Topinambour" in each.read_text()] == []
    assert [each for each in site.glob("*/*.html") if "Hugo" in words(each)] == []


def test_titles_and_counters_are_apart_from_the_score_and_a_sealed_vote_is_not_shown(new_game, written):
    rules = {
        24: "Les votes sont secrets.",
        25: "Le titre de « Doge » revient au joueur le plus riche.",
        26: "Quand un joueur lance une Invitation, il reçoit 3 « jeton ».",
    }
    game = new_game(rules=rules, settings="readings = true")
    game.send("Jogo", "[Vote]", "P1", reply_to=game.open_vote())
    site = written(game)
    jogo = page_of(site, "Jogo")
    assert ("Son vote est encore secret." in words(jogo), "P1" in words(jogo)) == (True, False)
    assert ("« jeton », hors score : 3" in words(jogo), ledger(jogo)) == (True, [(20, 20)])
    assert "titre de « Doge »" in words(page_of(site, "JV Gruat"))
    assert "Vote : P1" in words(page_of(written(game.at(100)), "Jogo"))


def test_an_invitation_gives_what_its_ballot_does_for_as_long_as_it_is_true(game, written):
    old = game.game.rules[18].text
    root = game.send("Jogo", "[Invitation] Modification de la règle 18")
    game.send("Hugo", "[Proposition]", old.replace("10", "25"), reply_to=root)
    start = game.time
    sentences = {
        1: ["reçues jusqu'au", "pour l'instant", "[Proposition] #1"],
        60: ["Le vote est ouvert", "[Vote] #1 P1", "[Vote] #1 Blanc"],
        200: ["n'a pas encore donné le résultat"],
    }
    for hours in sentences:
        if hours == 60:
            game.at(50)  # and then the referee is stopped
        game.time = start + timedelta(hours=hours)
        site = written(game)
        text = words(site / "invitations/1.html") + words(site / "index.html")
        assert [each for some in sentences.values() for each in some if each in text] == sentences[hours]
        assert old in text


def test_an_invitation_says_how_to_propose_and_keeps_the_text_that_it_changed(game, written):
    old = game.game.rules[18].text
    game.send("Jogo", "[Invitation] Suppression")
    assert "l'objet [Proposition] #1" in words(written(game) / "invitations/1.html")
    game.adopt("[Invitation] Modification de la règle 18", old.replace("10", "25"), start=100)
    game.adopt("[Invitation] Suppression", "Règle 18", start=200)
    site = written(game)
    assert f"avant le résultat : {old}" in words(site / "invitations/2.html")
    assert f"« {old.replace('10', '25')} »" in words(site / "invitations/3.html")


def test_a_round_that_is_voided_shows_no_later_time(game, nomic, written):
    root = game.send("Jogo", "[Invitation] Suppression")
    nomic("ruling", "void", game.at(2).folder, root, "--reason", "Erreur.")
    site = written(game)
    times = [each.text().replace("\xa0", " ") for each in parsed(site / "invitations/1.html").css("dd")]
    assert times[1:] == ["jusqu'au lundi 4 novembre à 12 h", "le lundi 4 novembre à 12 h"]
    assert "le lundi 4 novembre 2024 à 12 h" in words(site / "lectures.html")


def test_a_swept_rule_leads_to_the_vote_and_a_frozen_game_says_so(game, written):
    game.open_vote("[Invitation] Modification de la règle 0", game.game.rules[0].text.replace("-quatre", ""))
    assert FROZEN not in words(written(game) / "index.html")
    for player in ("Hugo", "Raymond"):
        game.send(player, "[Vote] #1 P1")
    game.at(101).send("Jogo", "[Invitation] Suppression")
    site = written(game)
    assert ("Invitation #1", "../invitations/1.html") in links(site / "regles/16.html")
    assert FROZEN in words(site / "index.html")


def test_a_closed_month_is_no_freeze(new_game, written):
    game = new_game(rules={24: "On ne peut pas lancer d'Invitation en novembre."}, settings="readings = true")
    assert game.verdict(game.send("Jogo", "[Invitation] Suppression")) == "refused"
    assert FROZEN not in words(written(game) / "index.html")


def test_a_won_game_names_its_winner_at_home(new_game, nomic, written):
    game = new_game(package="classic")
    nomic("ruling", "score", game.folder, "Jogo", 200, "--reason", "A test.")
    site = written(game)
    assert "Jogo won the game" in words(site / "index.html")
    assert "Won the game on Monday 4 November 2024" in words(page_of(site, "Jogo"))


def test_a_classic_game_is_not_frozen_by_the_vote_under_way(new_game, written):
    game = new_game(package="classic")
    game.send("Hugo", "[Proposal] Amend rule 206", "A defeat costs nothing.")
    site = written(game)
    assert "seems" not in words(site / "index.html")
    assert game.game.rules[206].text in words(site / "rounds/1.html")
    assert ("Vote yes: [Vote]" in words(site / "rounds/1.html"), ledger(page_of(site, "Hugo"))) == (True, [])


def test_a_stranger_is_led_to_the_rules_on_points(new_game, written):
    game = new_game(package="classic")
    game.send("Hugo", "[Proposal] Enact", "Players sing.")
    for player in game.game.players:
        game.send(player, "[Vote] yes")
    assert {("202", "rules/202.html"), ("208", "rules/208.html")} < {*links(written(game) / "play.html")}


def test_each_rule_says_who_applies_it(site):
    assert links(site / "regles/16.html")[0] == ("appliquée par l'arbitre", "../lectures.html#active")
    assert links(site / "regles/20.html")[0][1] == "../lectures.html#stale"


def test_the_only_address_is_the_contact_that_the_host_publishes(new_game, written):
    game = new_game(settings='[site]\ncontact = "Hugo <b>, hote@example.net"\n[membership]\napproval = false')
    site = written(game)
    assert "Demandez-la à : Hugo <b>, hote@example.net" in words(site / "jouer.html")
    assert ("hote@example.net", "mailto:hote@example.net") in links(site / "regles/0.html", "footer")
    assert "vous a admis" not in words(site / "jouer.html")


@settings(max_examples=4, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(ADDRESSES, SURROUNDINGS), min_size=6, max_size=6, unique=True))
def test_no_part_of_an_address_shows_whatever_a_template_does_with_it(new_game, nomic, written, addresses):
    text = "Écrivez à " + " ou ".join(around.format(address) for address, around in addresses) + " vite."
    game = new_game(rules={24: text})
    (game.folder / "templates/site").mkdir(parents=True)
    filters = ["e", "safe", "truncate(22, true)", "urlencode", "tojson", "upper", "urlize"]
    uses = [f"game.rules[24].text | {each}" for each in filters]
    uses += ["game.rules[24].text ~ '<br>' | safe", "game.rules[24]"]
    (game.folder / "templates/site/motions.html").write_text(
        "Own" + "".join(f"{{{{ {each} }}}}" for each in uses)
    )
    game.adopt("[Invitation] Modification de la règle 24", text.replace("vite", "demain"))
    nomic("ruling", "score", game.folder, "Jogo", 1, "--reason", text)
    site = written(game)
    assert (site / "motions.html").read_text().count("[adresse]") > 30
    for page in site.rglob("*.*ml"):
        found = html.unescape(page.read_text())
        assert [each for each in (*LETTERS, "%D0%B6", "u0436", "192.0.2", "db8") if each in found] == [], page


def test_the_chart_has_a_date_from_the_first_day(game, written):
    def dates():
        return [each.text() for each in parsed(written(game) / "scores.html").css('.chart text[y="100%"]')]

    assert dates() == ["04/11"]
    game.at(24 * 9)
    assert dates() == ["04/11", "07/11", "10/11", "13/11"]
