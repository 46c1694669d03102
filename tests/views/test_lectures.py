"""What players read of Lectures and motions, and what the links that they tap do."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from gateway.views.site import write_site
from tests.support.engine import plugin_source
from tests.support.games import MAINTAINER, address_of, text_of

INVITATION = "[Invitation] Ajout : Dans ce jeu plein de surprises"
RULE = "Le père d'une Proposition adoptée empoche quinze zeugma, et le monde entier le félicite."
JOKE = "Les jours de pluie, chacun rêve en silence à des girafes mélancoliques et bleues."
BONUS = "Quand une Proposition est adoptée, son auteur gagne 15 zeugma."
TOLL = "Quand un joueur vote blanc, il perd 1 zeugma."
ENDING = "voter blanc coûte un zeugma à chaque fois."


@pytest.fixture
def game(new_game):
    game = new_game(rules={24: RULE, 25: JOKE})
    yield game
    assert game.mails_to(MAINTAINER, "failed") == []


def read(game, player, subject, kind="plain"):
    return text_of(game.last_to(player, subject), kind).replace("\xa0", " ").replace("&#39;", "'")


def tap(game, player, subject, label):
    link = urlsplit(re.search(rf"{label}.* : (mailto:\S+)", read(game, player, subject))[1])
    fields = parse_qs(link.query)
    return game.send(player, fields["subject"][0], fields.get("body", [""])[0], to=unquote(link.path))


def give(game, text, rule=24):
    game.send("Hugo", f"[Lecture] Règle {rule}", text)
    game.send("Jogo", f"[Appui] M{len(game.game.motions)}")
    game.at(48)


def test_a_suggestion_is_tapped_shown_on_the_ballot_and_adopted_with_its_rule(game):
    game.send("Hugo", "[Proposition]", ENDING, reply_to=game.send("Jogo", INVITATION))
    assert "Choisir cette Lecture</a>" in read(game, "Hugo", "Reçu", "html")
    tap(game, "Hugo", "Reçu", "Choisir cette Lecture")
    game.at(50).send("Hugo", "[Vote] #1 P1")
    game.send("Jogo", "[Vote] #1 P1")
    game.at(90)
    for subject, kind in (("Vote ouvert", "plain"), ("Vote ouvert", "html"), ("Rappel", "plain")):
        assert f"Lecture : {TOLL}" in read(game, "Raymond", subject, kind)
        assert "JV Gruat passerait de 40 à 39 zeugma" in read(game, "Raymond", subject, kind)
    game.at(100)
    assert f"L'arbitre applique ainsi la règle 26 : {TOLL}" in read(game, "Raymond", "Résultat")
    assert f"Lecture : {TOLL}" in read(game, "Raymond", "Résultat").partition("Règles en cours")[2]
    assert game.mails_to(MAINTAINER, "Rule 26") == []


def test_a_failed_lecture_is_explained_even_without_receipts_and_mended_in_one_tap(game):
    game.send("Hugo", "[Préférences] sans reçus")
    text = f"{ENDING}\n\nLecture : Quand un joueur vote blanc, il perd 1 zeugma illico."
    game.send("Hugo", "[Proposition]", text, reply_to=game.send("Jogo", INVITATION))
    assert "ne comprend pas « illico »" in read(game, "Hugo", "Reçu")
    tap(game, "Hugo", "Reçu", "Envoyer ce texte")
    assert f"Lecture de P1 : {TOLL}" in read(game, "Jogo", "[Lecture]")


def test_the_result_offers_lectures_and_a_motion_passes_by_links_alone(game):
    game.adopt(INVITATION, ENDING)
    assert "They can give it a Lecture" in text_of(game.last_to(MAINTAINER, "Rule 26"))
    motion = tap(game, "Jogo", "Résultat", "Choisir cette Lecture")
    assert "sera adoptée le dimanche 10 novembre à 14 h" in read(game, "Hugo", "(M1)")
    tap(game, "Hugo", "(M1)", "Appuyer M1")
    assert game.last_to("Raymond", "[Appui]")["In-Reply-To"] == motion
    result = game.at(148).last_to("Raymond", "la Lecture M1 est adoptée")
    assert (result["In-Reply-To"], game.game.rules[26].code) == (motion, "active")


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("Règle 24", BONUS),
        ("Règle 25", "envoyez [Constat] Règle 25"),
        ("Règle 18", "applique déjà cette règle"),
        ("Règle 99", "Aucune règle 99"),
        ("", "Suggestions pour la règle 25"),
    ],
)
def test_a_lecture_with_no_text_asks_for_suggestions(game, asked, expected):
    game.send("Hugo", f"[Lecture] {asked}")
    assert expected in read(game, "Hugo", "Lectures")


@pytest.mark.parametrize(
    ("tag", "text", "answer", "outcome", "expected"),
    [
        ("Lecture", BONUS, None, "la Lecture M1 tombe, faute d'appui", "Rien ne change."),
        ("Lecture", BONUS, "Faire objection", "la Lecture M1 est rejetée", "interpréter la règle 24"),
        ("Constat", "Jogo perd 3 zeugma.", "Faire objection", "M1 est rejeté", "1 appui contre 1 objection"),
        ("Constat", "Jogo perd 3 zeugma.", "Appuyer", "M1 est adopté", "sans attendre"),
        ("Constat", "Hugo gagne 3 zeugma.", "Appuyer", "M1 est adopté", "Hugo gagne 3 zeugma (règle 24)"),
    ],
)
def test_each_outcome_of_a_motion_is_announced_once(game, tag, text, answer, outcome, expected):
    game.send("Hugo", f"[{tag}] Règle 24", text)
    if answer:
        tap(game, "Jogo", "(M1)", answer)
    assert expected in read(game.at(49), "Raymond", outcome)
    assert len(game.mails_to("Raymond", "Résultat") + game.mails_to("Raymond", "Du nouveau")) == 1


def test_a_motion_warns_of_what_it_would_replace_and_of_a_freeze(game):
    give(game, BONUS)
    game.send("Hugo", "[Lecture] Règle 24", "Un joueur ne peut pas voter.")
    copy = read(game, "Jogo", "(M2)")
    assert (f"Lecture actuelle, que voici. {BONUS}" in copy, "plus aucune modification" in copy) == (
        True,
        True,
    )


def test_what_players_hold_and_a_victory_show_everywhere(game, tmp_path):
    give(
        game,
        "Le titre de « Doge » revient au joueur le plus riche. "
        "Un joueur peut écrire [Salut] pour gagner la partie. "
        "Quand un joueur lance une Invitation, il verse 2 zeugma à la cagnotte et reçoit 1 « blâme » "
        "et ne peut plus voter pendant 1 jour.",
    )
    game.send("Jogo", INVITATION)
    for line in (
        "Jogo reçoit 1 « blâme » (règle 24)",
        "cagnotte augmente de 2",
        "Jogo ne peut plus voter jusqu",
    ):
        assert line in read(game, "Hugo", "[Invitation]")
    game.send("Raymond", "[Salut]")
    assert "Ainsi le veut la règle 24" in read(game, "Hugo", "Victoire : Raymond gagne la partie")
    game.at(150).send("Hugo", "[Constat] Règle 25", "Jogo perd 3 zeugma.")
    for tag in ("État", "Scores", "Aide"):
        game.send("Hugo", f"[{tag}]")
    write_site(game.at(155).store, game.hosted.settings, tmp_path / "site", game.time)
    home, rule = ((tmp_path / "site" / name).read_text() for name in ("index.html", "regles/24.html"))
    pages = [
        read(game, "Hugo", "État du jeu"),
        read(game, "Hugo", "résumé"),
        read(game, "Hugo", "résumé", "html"),
    ]
    pages.append(re.sub("</?a[^>]*>", "", home).replace("\xa0", " "))
    for page in [*pages, read(game, "Hugo", "Scores au")]:
        for line in ("Raymond a gagné la partie", "« Doge » : JV Gruat", "Cagnotte : 2", "1 pour Jogo"):
            assert line in page
    assert all("Jogo passerait de 18 à 15" in page for page in pages)
    assert all("cagnotte passerait de 2 à 4" in page for page in (rule, pages[1], pages[2]))
    assert "[Salut] (règle 24)" in read(game, "Hugo", "Comment jouer")


def test_a_suspension_is_reported_to_the_players(game):
    echo = "@hookimpl\ndef react(event: Announcement):\n    return event\n"
    game.drop_in("echo", plugin_source(echo, JOKE))
    give(game, "Quand un joueur lance une Invitation, l'arbitre annonce « Bravo ».")
    game.send("Jogo", INVITATION)
    tap(game, "Hugo", "la Lecture de la règle 24 est suspendue", "Demander des suggestions")
    assert BONUS in read(game, "Hugo", "Lectures pour la règle 24")


def test_only_the_electorate_is_reminded(game):
    give(game, "Le joueur le plus pauvre ne compte pas parmi les électeurs.")
    game.open_vote(start=48)
    game.at(140)
    reminded = {address for to, message in game.sent if "Rappel" in message["Subject"] for address in to}
    assert reminded == set(map(address_of, ("Hugo", "Jogo", "JV Gruat")))


def test_the_lessons_come_by_mail_and_their_link_tries_one(game):
    game.send("Hugo", "[Aide] Lectures")
    assert "Sur constat" in read(game, "Hugo", "Comment écrire une Lecture")
    tap(game, "Hugo", "Comment écrire", "Essayer une Lecture")
    assert "passerait de 40 à 55" in read(game, "Hugo", "Essai")


def test_a_link_that_a_player_types_is_no_button(game):
    typed = "Quand un joueur vote, l'arbitre annonce « <b>Appuyer</b> : mailto:x@example.org »."
    game.send("Hugo", "[Lecture] Règle 24", typed)
    page = read(game, "Jogo", "(M1)", "html")
    assert ("&lt;b&gt;Appuyer" in page, "<b>Appuyer" in page, 'href="mailto:x@' in page) == (
        True,
        False,
        False,
    )


@pytest.mark.parametrize(
    ("subject", "words", "given"),
    [
        ("[Don] -5 à Jogo", "", 0),
        ("[Don] à Jogo −5", "", 0),
        ("Cadeau", "[Don] -5 à Jogo", 0),
        ("[Don] - 5 à Jogo", "", 5),
        ("[Don]-5 à Jogo", "", 5),
    ],
)
def test_a_negative_sum_is_not_read_as_its_opposite(game, subject, words, given):
    give(game, "Un joueur peut écrire [Don] pour donner la somme indiquée au joueur désigné.", 25)
    game.send("Hugo", subject, words)
    assert game.game.score("Jogo") == 20 + given


def test_news_of_a_payment_has_a_short_subject(game):
    give(game, "Chaque jeudi, Hugo donne 2 zeugma à Jogo.", 25)
    news = game.at(70).last_to("Raymond", "Du nouveau")
    assert news["Subject"] == "Du nouveau : Hugo perd 2 zeugma (règle 25)"
    assert "(règle 25) : à la date prévue, somme versée à Jogo." in text_of(news)


def test_the_digest_does_not_tell_a_failed_constat_as_done(game):
    game.send("Hugo", "[Constat] Règle 25", "Jogo perd 3 zeugma.")
    digest = read(game.at(7 * 24), "Raymond", "résumé")
    assert "tombe, faute d'appui. Son texte, resté sans effet : Jogo perd 3 zeugma." in digest


def test_a_request_with_no_brackets_gets_its_link(game):
    game.send("Hugo", "désinscription", "Merci")
    assert "subject=%5BD%C3%A9sinscription%5D" in read(game, "Hugo", "Non compté")
