"""How Lectures, Constats and the answers to them are typed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gateway.language import printed
from gateway.reading import Thread
from rules_engine import Message, Motion, ProposedLecture, Proposition, Stance
from tests.support.games import ENDING, OPENING, Game, text_of
from tests.support.motions import BONUS, FINE, RULES, TAX, give, last_heard, spelt

WHOLE = f"{OPENING} {ENDING}"
SENTENCE = "Quand une Proposition est adoptée, l'auteur de cette Proposition gagne quinze zeugma."
WRAPPED = BONUS.replace("son auteur ", "son\nauteur ")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """#1 adds a rule, with Hugo's P1 and Raymond's P2 and P3; #2 deletes one. M1 and M2 are open."""
    game = Game(tmp_path_factory.mktemp("motions") / "game", rules=RULES, settings="readings = true\n")
    root = game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    for player, days in (("Hugo", "deux"), ("Raymond", "trois"), ("Raymond", "quatre")):
        game.send(player, "[Proposition]", f"… doit se taire pendant {days} jours entiers.", reply_to=root)
    game.send("Raymond", "[Invitation] Suppression")
    game.send("Jogo", "[Constat] Règle 24", "Hugo perd 3 zeugma.")
    game.send("Jogo", "[Lecture] Règle 25", BONUS)
    yield game
    game.hosted.database.close()


def read(table, subject, words="", player="Hugo", tags=(), **thread):
    place = Thread(is_reply=bool(thread), **thread)
    language = table.store.language
    return language.read_move(player, subject, words, place, table.game, language.usual_tags.plus(*tags))


def reading_of(table, move):
    return move.lecture and printed(move.lecture, table.game)


@pytest.mark.parametrize(
    "paragraph",
    [
        f"\n\nLecture : {BONUS}",
        f"\nLecture: {BONUS}",
        f"\nlecture : {WRAPPED}",
        f"\n\nLECTURE\u00a0:\n\n{WRAPPED}",
        f"\n\n*Lecture* : « {WRAPPED} »",
        f'\n\nMa lecture : "{BONUS}"',
        f"\n\n[Lecture] {BONUS}",
        f"\n\n(Lecture : {BONUS})",
        f"\n\nLecture\n{BONUS[:-1]}",
        f" Lecture : {BONUS}",
        f"\n\nP.-S. Lecture : {BONUS}",
        f"\n\nLecture : {BONUS}\n\nBien à vous,\nHugo",
        f"\n\nLecture : {BONUS} Merci !",
        f"\n\nLecture : {BONUS} ;-)\n\nQu'en pensez-vous ?\n\n-- \nHugo",
    ],
)
def test_a_proposition_brings_its_lecture(table, paragraph):
    move = read(table, "[Proposition] #1", f"Bonjour,\n\n… {ENDING}{paragraph}").move
    assert (move.text, move.doubt, move.is_own_lecture) == (WHOLE, None, False)
    assert reading_of(table, move) == spelt(table, BONUS)


@pytest.mark.parametrize(("subject", "start"), [("[Correction] #1 P1", ""), ("", "[Correction] #1 P1\n")])
def test_a_correction_brings_its_lecture(tmp_path, subject, start):
    game = Game(tmp_path / "game", rules=RULES, settings="readings = true\n")
    game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    game.send("Hugo", "[Proposition] #1", "… doit se taire pendant deux jours entiers.")
    game.send("Hugo", subject, f"{start}… {ENDING}\n\nLecture : {BONUS}")
    (corrected,) = game.game.invitations[1].propositions
    assert (corrected.text, reading_of(game, corrected)) == (WHOLE, spelt(game, BONUS))


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (f"[Proposition] #1 … {ENDING}", f"Lecture : {BONUS}"),
        (f"[Proposition] #1 … {ENDING} Lecture : {BONUS}", ""),
        ("", f"[Proposition] #1 … {ENDING}\n[Lecture] {BONUS}"),
    ],
)
def test_the_text_and_its_lecture_may_be_anywhere(table, subject, words):
    move = read(table, subject, words).move
    assert (move.text, reading_of(table, move)) == (WHOLE, spelt(table, BONUS))


@pytest.mark.parametrize(
    "ending",
    [
        "doit recopier toutes les règles, puis en donner à tous une\nlecture : lente et solennelle.",
        "doit chanter. Lecture : obligatoire et à voix haute.",
    ],
)
def test_a_rule_may_speak_of_a_lecture(table, ending):
    move = read(table, "[Proposition] #1", f"« … {ending} »").move
    assert (move.text, move.failed_lecture) == (" ".join(f"{OPENING} {ending}".split()), "")


def test_a_wrapped_line_opens_no_lecture(table):
    ending = "doit recopier toutes les règles, puis en donner à tous une\nlecture : lente et solennelle."
    assert read(table, "[Proposition] #1", f"… {ending}").move.text.endswith("lente et solennelle.")


@pytest.mark.parametrize(
    "text", [f"{BONUS[:-1]} et un bisou.", f"{BONUS}\n\nSauf par temps de pluie.", "Il chante."]
)
def test_a_proposition_stands_without_a_lecture_that_fails(table, text):
    move = read(table, "[Proposition] #1", f"… {ENDING}\n\nLecture : {text}").move
    assert (move.text, move.doubt, move.lecture) == (WHOLE, None, None)
    assert move.failed_lecture == " ".join(text.split())


def test_a_deletion_takes_no_lecture(table):
    move = read(table, "[Proposition] #2", f"Règle 19\n\nLecture : {BONUS}").move
    assert move == Proposition("Hugo", 2, rule=19)


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        ("[Lecture] Règle 25", BONUS),
        ("[lecture] regle n°25", f"Bonjour à tous,\n\n« {WRAPPED} »\n\nCordialement,\nHugo"),
        (f"[Lecture] Règle 25 : {BONUS}", ""),
        (f"[Lecture] R25 « {BONUS} »", "Hugo"),
        (f"[Lecture] Règle 25 : {BONUS}", BONUS),
        ("[Lecture] Règle 25 : Quand une Proposition est", BONUS),
        ("[Lecture] Règle 25 : Quand une Proposition est adoptée,", "son auteur gagne 7 zeugma."),
        (f"[Lecture] Règle 25 : {BONUS}", "Qu'en pensez-vous ?"),
        ("[Lecture] Règle 25 : le père heureux", BONUS),
        ("[Lecture] 25", f"Voici ma lecture :\n\n{BONUS}"),
        ("[Lecture 25]", f"Lecture : {BONUS}"),
        ("[Lecture] de la règle vingt-cinq", BONUS),
        ("[Lecture] Une idée pour la règle 25", BONUS),
        ("[Lecture]", f"Règle 25\n{BONUS}"),
        ("[Lecture]", f"Salut,\nPour la règle 25 : {BONUS}"),
        ("Une idée", f"Bonjour,\n\n[Lecture] Règle 25 : {BONUS}"),
        ("[Lecture] Règle 25", f"Cette règle vaut 7 zeugma à chaque auteur, donc :\n\n« {BONUS} »"),
        ("[frjn] [EXTERNE] [Lecture] Règle 25", f"Règle 25 : {BONUS}"),
    ],
)
def test_a_lecture_for_a_rule(table, subject, words):
    move = read(table, subject, words).move
    assert (type(move), move.kind, move.rule, move.doubt) == (Motion, "lecture", 25, None)
    assert reading_of(table, move) == spelt(table, BONUS)


@pytest.mark.parametrize(
    "words", [f"{BONUS}\n{TAX}", f"- {BONUS[:-1]}\n- {TAX[:-1]}", f"« {BONUS} »\n\n« {TAX} »"]
)
def test_a_lecture_of_two_sentences(table, words):
    assert reading_of(table, read(table, "[Lecture] Règle 25", words).move) == spelt(table, f"{BONUS} {TAX}")


def test_a_lecture_may_start_with_another_rule(table):
    waiver = "La règle 21 ne s'applique pas le dimanche."
    move = read(table, "[Lecture] Règle 25", waiver).move
    assert (move.rule, reading_of(table, move)) == (25, spelt(table, waiver))
    assert read(table, "[Lecture]", waiver).move.rule is None


@pytest.mark.parametrize(
    ("subject", "words", "cause"),
    [
        ("[Lecture] Règle 25", f"{BONUS[:-1]} et un bisou.", "bisou"),
        ("[Lecture] Règle 25", f"{BONUS}\n\nSauf par temps de pluie.", "Sauf"),
        ("[Lecture] Règle 25", f"« {BONUS} »\n\nSauf par temps de pluie.", "Sauf"),
        ("[Lecture] Règle 25", f"{BONUS}\n\nLes autres joueurs enragent.", "enragent"),
        ("[Lecture] Règle 25", f"Règle 24 : {BONUS}", "plusieurs règles"),
        ("[Lecture] Règles 24 et 25", BONUS, "plusieurs règles"),
        ("[Lecture]", BONUS, "numéro de la règle"),
        ("[Lecture] Règle 25", "[Constat] Hugo perd 3 zeugma.", "N'en gardez qu'une"),
        ("[Lecture] Règle 25", "Un joueur peut écrire [Appui] pour gagner 1 zeugma.", "[Appui]"),
        ("[Lecture] Règle 25", "Quand " * 1000, "3000"),
    ],
)
def test_a_doubt_names_its_cause(table, subject, words, cause):
    assert cause in read(table, subject, words).move.doubt


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        ("[Constat] Règle 24", "Raymond perd 3 zeugma."),
        ("[Constat] Règle 24 : Raymond perd trois zeugma", "Son calembour d'hier était atroce.\n\nHugo"),
        ("[Constat] Règle 24", "Son calembour d'hier était atroce.\n\nRaymond perd 3 zeugma.\n\nHugo"),
        ("[constat]", "Bonjour,\n\nRègle 24 : « Raymond perd 3 zeugma. »"),
        ("[Constat] Règle 24", "Je constate que Raymond perd 3 zeugma."),
    ],
)
def test_a_finding(table, subject, words):
    move = read(table, subject, words).move
    assert (move.kind, move.rule, move.doubt) == ("finding", 24, None)
    assert reading_of(table, move) == spelt(table, "Raymond perd 3 zeugma.", is_finding=True)


@pytest.mark.parametrize(
    ("player", "subject", "thread", "target"),
    [
        ("Raymond", "[Lecture] #1 P2", {}, (1, 2)),
        ("Raymond", "[Lecture] p3 (#1)", {}, (1, 3)),
        ("Raymond", "[Lecture] Proposition 3", {}, (1, 3)),
        ("Hugo", "[Lecture] #1", {}, (1, 1)),
        ("Hugo", "[Lecture]", {"invitation": 1}, (1, 1)),
        ("Raymond", "[Lecture]", {"invitation": 1, "parent_proposition": 3}, (1, 3)),
        ("Raymond", "[Lecture] #1", {}, (1, None)),
    ],
)
def test_a_lecture_for_a_proposition(table, player, subject, thread, target):
    move = read(table, subject, BONUS, player, **thread).move
    assert (type(move), (move.invitation, move.proposition)) == (ProposedLecture, target)


@pytest.mark.parametrize(
    ("subject", "words", "thread", "motion"),
    [
        ("[Appui] M1", "", {}, 1),
        ("[appui] m2", "Bien mieux que M1.", {}, 2),
        ("[Appui M2]", "", {}, 2),
        ("[Appui] motion n° 2", "", {}, 2),
        ("[Appui] 2", "", {}, 2),
        ("[Appui]", "Bonjour,\n\nJ'appuie la motion 2.", {}, 2),
        ("", "[Appui] M2, bien sûr", {}, 2),
        ("[Appui] Règle 25", "", {}, 2),
        ("[Appui] Re: [Constat] Règle 24", "3 zeugma, c'est peu.", {"motion": 1}, 1),
        ("Re: [Constat] Règle 24", "[Appui]", {"motion": 1}, 1),
        ("[Constat] Règle 24", "[Appui]", {"motion": 1}, 1),
        ("[Appui] M2", "", {"motion": 1}, 2),
        ("[Appui] M2", "", {"motion": 2, "parent": "stance", "parent_subject": "[Appui] M2"}, 2),
        ("[Appui]", "", {}, None),
        ("[Appui] M1 et M2", "", {}, None),
        ("[Appui] M1 et 2", "", {}, None),
        ("[Appui] M1", "M2", {}, None),
        ("[Appui] M9", "", {}, None),
        ("[Appui]", "M2 est meilleure, cela dit.", {"motion": 1}, None),
    ],
)
def test_which_motion_is_backed(table, subject, words, thread, motion):
    move = read(table, subject, words, **thread).move
    assert (type(move), move.backs, move.motion, bool(move.doubt)) == (Stance, True, motion, motion is None)


def test_a_plugin_keeps_its_tag(table):
    assert read(table, "[objection] M1", tags=["Objection"]).move == Message("Hugo", "Objection", "M1")
    assert read(table, "[Appui] M1", tags=["Objection"]).move == Stance("Hugo", 1, True)


@pytest.mark.parametrize(
    ("subject", "words", "thread", "is_told"),
    [
        ("[Don] 3 à Raymond", "", {}, True),
        ("[frjn] [Don] 3 à Raymond", "", {}, True),
        ("Cadeau", "Bonjour,\n[don] 3 à Raymond", {}, True),
        ("Re: [Don] 3 à Raymond", "Merci !", {"parent": "discussion"}, False),
        ("[HS] Un bon livre", "", {}, False),
        ("[EXTERNE] Un bon livre", "[EXTERNE]\nÀ lire.", {}, False),
        ("[nomic-exquis] Un bon livre", "[…] et voilà.", {}, False),
        ("[Nomic Exquis] Un bon livre", "[image: logo.png]", {}, False),
        ("Un [bon] livre", "[Ici](https://example.org)", {}, False),
    ],
)
def test_only_an_unknown_tag_gets_a_word(table, subject, words, thread, is_told):
    reading = read(table, subject, words, **thread)
    assert (reading.move, "[Constat]" in (reading.hint or "")) == (None, is_told)


PIECES = [
    "[Lecture]",
    "[Constat]",
    "[Appui]",
    "[Proposition]",
    "[Essai]",
    "Lecture :",
    "Règle 24",
    "#1",
    "P2",
]
PIECES += [
    "M1",
    "«",
    "»",
    '"',
    "\n",
    "\n\n",
    "(",
    ")",
    ".",
    ":",
    "Hugo",
    "perd 3 zeugma",
    BONUS,
    "-",
    "0",
    ";-)",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join)


@settings(max_examples=150)
@given(subject=TEXTS, words=TEXTS)
def test_a_motion_has_a_lecture_or_says_why_not(table, subject, words):
    reading = read(table, subject.replace("\n", ""), words)
    if isinstance(reading.move, Motion | ProposedLecture) and reading.move.text:
        assert reading.move.lecture or reading.move.doubt
    assert reading.move is None or reading.hint is None or isinstance(reading.move, Proposition)


def test_the_answers_go_to_the_motion_that_they_are_under(new_game):
    game = new_game(rules=RULES)
    first = game.send("Jogo", "[Constat] Règle 24", "Hugo perd 3 zeugma.")
    game.send("Jogo", "[Lecture] Règle 25", BONUS, reply_to=first)
    talk = game.send("Raymond", "Re: [Constat] Règle 24", "D'accord.", reply_to=first)
    assert (game.verdict(talk), "M1" in text_of(game.last_to("Raymond", "Non compté"))) == (
        "discussion",
        True,
    )
    objection = game.send("Hugo", "Re: [Constat] Règle 24", "[Objection]\nIl était bon.", reply_to=talk)
    inherited = game.send("JV Gruat", "Re: [Objection] M1", "Pas tant que cela.")
    game.send("Raymond", "[Appui]", reply_to=objection)
    assert game.verdict(inherited) == "discussion"
    assert [(each["backers"], each["objectors"]) for each in game.status()["motions"]] == [
        (["Jogo", "Raymond"], ["Hugo"]),
        (["Jogo"], []),
    ]


def test_the_only_open_motion_needs_no_number_unless_a_proposition_may_be_meant(new_game):
    game = new_game(rules=RULES)
    root = game.send("Jogo", f"[Invitation] Ajout : {OPENING}")
    assert game.verdict(game.send("Hugo", "[Appui]")) == "refused"
    game.send("Jogo", "[Lecture] Règle 25", BONUS)
    assert game.verdict(game.send("Hugo", "[Objection]", "Quelle idée !", reply_to=root)) == "refused"
    assert game.verdict(game.send("Hugo", "[Appui] #1 P1")) == "refused"
    assert game.verdict(game.send("Hugo", "[Appui]", "Oui.")) == "accepted"


def test_replies_to_the_referee_are_proved_and_make_motions(new_game):
    game = new_game(rules=RULES, trust_from=False)
    welcome = {to[0]: message for to, message in game.welcomes if len(to) == 1}

    def answer(player, message, words):
        thread = f"{message.get('References', '')} {message['Message-ID']}".strip()
        options = {"reply_to": message["Message-ID"], "headers": {"References": thread}}
        return game.send(player, f"Re: {message['Subject']}", words, **options)

    motion = answer("Hugo", welcome["hugo@example.org"], f"[Lecture] Règle 25\n{BONUS}")
    game.send("Raymond", "[Constat] Règle 24", "Hugo perd 3 zeugma.")
    copy = game.last_to("Jogo", "[Lecture] Règle 25")
    assert (game.verdict(motion), game.verdict(answer("Jogo", copy, "[Appui]"))) == ("accepted", "accepted")
    assert [each["backers"] for each in game.status()["motions"]] == [["Hugo", "Jogo"]]


@pytest.mark.parametrize(
    ("subject", "words", "shown"),
    [
        ("[Lecture] Règle 25", "Bonjour,\n\nMerci,\nHugo", "gagne 7 zeugma"),
        ("[Essai] [Lecture]", BONUS, "gagne 7 zeugma"),
        (f"[Essai] [Lecture] {BONUS[:-1]} et un bisou", "", "bisou"),
        ("[Essai]", BONUS, "gagne 7 zeugma"),
        ("[Essai] [Lecture] Règle 25", BONUS, "gagne 7 zeugma"),
        ("[Lecture] Règle 18", "", "applique déjà"),
        ("[Lecture]", "", "[Lecture] Règle"),
    ],
)
def test_requests_are_answered_in_private(new_game, subject, words, shown):
    game = new_game(rules=RULES)
    game.send("Hugo", subject, words)
    ((to, answer),) = game.sent
    assert (list(to), last_heard(game).role, game.game.motions) == (["hugo@example.org"], "request", {})
    assert shown in " ".join(text_of(answer).split())


@pytest.mark.parametrize(
    ("subject", "words", "fined"),
    [
        ("[Constat] Règle 24", "Hugo, pour son calembour d'hier.\n\nJogo", "Hugo"),
        ("[Constat] Règle 24 : Hugo", "", "Hugo"),
        ("[Constat] Règle 24", "Quel calembour !\nHugo", "Hugo"),
        ("[Constat] Règle 24", "Hugo perd 30 zeugma.", "Hugo"),
        ("[Constat] Règle 24", "Jogo", None),
        ("[Constat] Règle 24", "Hugo et Raymond", None),
    ],
)
def test_a_rule_may_fix_the_effect_of_its_findings(new_game, subject, words, fined):
    game = new_game(rules=RULES)
    give(game, 24, FINE)
    game.send("Jogo", subject, words)
    expected = [spelt(game, f"{fined} perd 3 zeugma.", is_finding=True)] if fined else []
    assert [each["reading"] for each in game.status()["motions"][1:]] == expected


def test_a_tag_that_a_lecture_makes_is_played(new_game):
    game = new_game(rules=RULES)
    assert game.verdict(game.send("Hugo", "[Don] 5 à Raymond")) == "discussion"
    assert "balise [Don]" in " ".join(text_of(game.last_to("Hugo", "Non compté")).split())
    give(game, 24, "Un joueur peut écrire [Don] pour donner la somme indiquée au joueur désigné.")
    game.send("Hugo", "[don] 5 à Raymond", "Bonne fête !\nHugo")
    assert (game.game.score("Hugo"), game.game.score("Raymond")) == (25, 15)


@pytest.mark.parametrize(
    ("key", "invitation", "text", "is_own"),
    [
        ("readings = true", "Modification de la règle 25", SENTENCE, True),
        ("readings = false", "Modification de la règle 25", SENTENCE, False),
        ("", "Modification de la règle 25", SENTENCE, False),
        ("readings = true", "Interprétation de la règle 25", SENTENCE, False),
        ("readings = true", "Modification de la règle 25", f"{SENTENCE}\n\nLecture : Il chante.", False),
    ],
)
def test_a_sentence_is_its_own_lecture_only_if_the_game_says_so(new_game, key, invitation, text, is_own):
    game = new_game(rules=RULES, settings=f"{key}\n")
    game.adopt(f"[Invitation] {invitation}", text)
    (rule,) = (each for each in game.status()["rules"] if each["number"] == 25)
    assert game.game.invitations[1].outcome == "adopted"
    assert (rule["code"], rule["reading"]) == (
        ("active", spelt(game, SENTENCE)) if is_own else ("missing", None)
    )
