import re
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest

from gateway.en import requests
from tests.game.members.senders import deliver
from tests.support.clients import tap
from tests.support.games import MAINTAINER, text_of

FRENCH = re.compile(
    r"[àâçéèêëîïôùûœ«»]|\b(?:le|la|les|une|des|du|et|est|vous|votre|pour|avec|dans|arbitre|joueurs?|jouer"
    r"|regles?|flux|historique|langage|zeugma|aide|essai|invitations?|propositions?|lectures?|constats?)\b",
    re.IGNORECASE,
)


class Shown(HTMLParser):
    """What a reader can see of a page: its text, its labels and where its links lead."""

    def __init__(self, page):
        super().__init__()
        self.pieces, self.links = [], []
        self.feed(page)

    def handle_data(self, data):
        self.pieces += [data] * (self.lasttag not in ("style", "id"))

    def handle_starttag(self, tag, attributes):
        self.pieces += [unquote(value) for name, value in attributes if name in ("href", "alt", "aria-label")]
        self.links += [value for name, value in attributes if name == "href"]


def french_in(text):
    return FRENCH.findall(text)


def test_nothing_french_reaches_its_players_and_no_template_fails(played, nomic, tmp_path, caplog):
    mails = [message for to, message in played.welcomes + played.sent if MAINTAINER not in to]
    assert len({message["Subject"].split()[0] for message in mails}) > 20
    for message in mails:
        page = Shown(text_of(message, "html")).pieces if message.get_body(["html"]) else []
        seen = [message["Subject"], message["From"], unquote(text_of(message)), *page]
        assert french_in(" ".join(seen)) == [], message["Subject"]
    assert nomic("site", played.folder, tmp_path / "site").status == 0
    for path in (tmp_path / "site").rglob("*.*ml"):
        page = Shown(path.read_text("utf-8"))
        assert french_in(" ".join([str(path.relative_to(tmp_path)), *page.pieces])) == [], path
        targets = [link.partition("#")[0] for link in page.links if not link.startswith("data:")]
        assert [each for each in targets if not (path.parent / each).exists()] == [], path
    records = caplog.get_records("setup") + caplog.records
    assert [record.getMessage() for record in records if record.levelname == "ERROR"] == []


def test_a_turn_is_told_without_the_engine_s_numbering(classic):
    text = classic.game.rules[206].text.replace("10", "twenty-five")
    classic.turn("Alice", "[Proposal] Amend rule 206", text)
    classic.turn("Bob", "[Proposal] Repeal rule 210", Carol="no")
    first, second = classic.mails_to("Carol", "Result")
    assert "Rule 206 becomes rule 301." in text_of(first)
    assert second["Subject"] == "Result (#302): proposal 302 is rejected"
    assert "Yes: 2 votes (Alice and Bob)\nNo: 1 vote (Carol)" in text_of(second)
    assert "Bob loses 25 points (rule 301)" in text_of(second)
    assert [each["Subject"] for _, each in classic.sent if re.search(r"\bP1\b", text_of(each))] == []
    seen = [unquote(each["Subject"] + text_of(each)) for _, each in classic.sent]
    assert set(re.findall(r"#[0-9]+", " ".join(seen))) == {"#301", "#302"}


def test_a_link_to_the_open_vote_needs_no_confirmation_in_a_mail_about_no_round(classic, nomic):
    classic.turn("Alice", "[Proposal] Repeal rule 210")
    classic.write("Bob", "[Proposal] Repeal rule 209")
    classic.write("Carol", "[Vote] #301 no")
    assert "The vote on proposal 301 is over." in text_of(classic.last_to("Carol", "Refused"))
    classic.write("Carol", "[Vote] 399 no")
    classic.follow("Carol", classic.last_to("Carol", "Refused"), "Vote no (#302)")
    assert classic.game.invitations[2].votes == {"Carol": "no"}


def test_the_host_sees_and_types_the_players_terms_and_numbers(classic, nomic):
    classic.turn("Alice", "[Proposal] Amend rule 206", "Losing is sad.")
    classic.turn("Bob", "[Proposal] Repeal rule 210", Carol="no")
    classic.write("Carol", "[Proposal] Amend rule 301", "Boo.\n\nReading: Votes are secret.")
    classic.write("Bob", "[Finding] Rule 301", "Alice loses 3 points.")
    commands = [("status",), ("explain", "proposal", "302"), ("explain", "M1"), ("plugin", "list")]
    status, explained, motion, plugins = (
        nomic(
            *(("plugin", "list", classic.folder) if name == "plugin" else (name, classic.folder, *rest))
        ).out
        for name, *rest in commands
    )
    assert "#302  Bob: Proposal 302, repeal rule 210; rejected" in status
    assert "tally: yes=2, no=1" in explained and "#303  proposed, with a reading" in plugins
    alert = text_of(classic.last_to(MAINTAINER, "Rule 301's code is stale"))
    assert (
        french_in(" ".join([status, plugins, alert, explained.split("\n")[0], motion.split("\n")[0]])) == []
    )
    assert "round #303" in nomic("ruling", "extend", classic.folder, 303, 4, "--reason", "An outage.").out
    assert nomic("plugin", "new", classic.folder, 303, "--name", "boo").status == 0
    assert 'rules.206 = "Boo."' in (classic.folder / "drafts/boo.toml").read_text()


def test_a_reading_that_fails_is_explained_and_a_reply_corrects_the_proposal(classic):
    classic.write("Alice", "[Preferences] no receipts")
    classic.write("Alice", "[Proposal] Enact", "Hush.\n\nReading: Votes are secrit.")
    receipt = classic.last_to("Alice", "Received")
    assert "does not understand your reading" in text_of(receipt)
    text = "Hush!\n\nReading: Votes are secret."
    classic.send("Alice", "[Correction]", text, reply_to=receipt["Message-ID"], to=str(receipt["Reply-To"]))
    first, second = classic.at(1).game.invitations.values()
    assert (first.outcome, second.text, bool(second.propositions[0].lecture)) == ("void", "Hush!", True)
    assert "vote on proposal 302 instead" in " ".join(text_of(each) for each in classic.mails_to("Bob"))
    classic.write("Alice", "[Proposal] Enact", "Shush.")
    deliver(classic, tap("Alice", classic.last_to("Alice", "you can correct"), "[Correction] #302", "Shush."))
    assert [each.text for each in classic.game.under_way] == ["Shush."]


def test_the_help_says_how_a_proposal_brings_its_reading(classic):
    (answer,) = classic.write("Alice", "[Help]")
    assert "Add one to your [Proposal], in a paragraph that starts with “Reading:”." in text_of(answer)


def test_a_trial_says_what_a_proposal_would_do(classic):
    (answer,) = classic.write("Alice", "[Try] [Proposal] Enact", "All ballots are to be kept confidential.")
    assert "It would be left to the players" in text_of(answer) and "Votes are secret" in text_of(answer)


def test_everyone_learns_that_the_next_turn_waits_for_the_judge(classic):
    classic.write("Bob", "[Judge] Is it legal?")
    classic.turn("Alice", "[Proposal] Repeal rule 210")
    assert "The next turn waits for question Q1" in text_of(classic.last_to("Bob", "Result"))
    assert "the next turn is held back" in text_of(classic.write("Bob", "[Proposal] Repeal rule 209")[0])
    assert "Title “Judge”: Carol." in text_of(classic.write("Bob", "[Status]")[0])


def test_a_rule_that_is_put_right_is_no_longer_called_stale_and_its_first_number_leads_to_it(classic):
    text = classic.game.rules[203].text
    classic.turn("Alice", "[Proposal] Amend rule 203", "Everybody must agree, folks.")
    classic.turn("Bob", "[Proposal] Repeal rule 210")
    classic.turn("Carol", "[Proposal] Amend rule 301", text)
    noted = ["still applies rule 301" in text_of(each) for each in classic.mails_to("Bob", "Result")]
    assert noted == [False, True, False]
    assert "Rule 203 has become rule 303." in text_of(classic.write("Bob", "[Rule 203]")[0])


def test_a_plain_reply_to_the_ballot_is_a_vote_and_a_doubtful_one_is_not(classic):
    classic.write("Alice", "[Proposal] Enact", "Every player must be kind.")
    ballot = classic.at(1).last_to("Bob", "Vote open")
    for text in ("Yes, unless Carol objects", "Yes?", "Yes\n\nNo"):
        classic.reply("Bob", ballot, text)
        assert classic.game.invitations[1].votes == {}, text
    classic.reply("Bob", ballot, "Hi all,\n\nNo.\n\nCheers,\nBob")
    assert classic.game.invitations[1].votes == {"Bob": "no"}


def test_each_private_answer_is_known_by_its_subject(played):
    public = re.compile(r"\[|Re: |News|Result|Vote open|Reminder|Ruling|Victory|Rules in force|Nomic")
    subjects = {each["Subject"] for to, each in played.sent if MAINTAINER not in to}
    unknown = {each for each in subjects if not public.match(each) and not requests.private_title(each)[1]}
    # A rule words the subject of what it tells one player.
    assert {each for each in unknown if not re.search(r"\(rule [0-9]+\)$", each)} == set()


def test_a_finding_that_is_only_signed_is_asked_about(classic):
    classic.turn(
        "Alice",
        "[Proposal] Enact",
        "No puns.\n\nReading: On a finding, the designated player loses 3 points.",
    )
    (receipt,) = classic.write("Bob", "[Finding] Rule 301", "Bob")
    assert (classic.game.score("Bob"), "may be your signature" in text_of(receipt)) == (0, True)
    classic.follow("Bob", receipt, "Name myself")
    assert classic.game.score("Bob") == -3


@pytest.mark.parametrize("target", [301, 210])
def test_a_scaffold_fails_until_its_hook_is_written(classic, nomic, target):
    classic.write("Alice", "[Proposal] Enact", "Every player shall be polite.")
    assert nomic("plugin", "new", classic.folder, target, "--name", "polite").status == 0
    draft = classic.folder / "drafts" / "polite.py"
    assert "write the rule here" in nomic("plugin", "test", draft).out
    draft.write_text(draft.read_text().replace('raise NotImplementedError("write the rule here")', "return"))
    assert nomic("plugin", "test", draft).status == 0


@pytest.mark.parametrize(
    ("words", "label", "proposed"),
    [
        (
            "Hi,\n\nEvery player shall bow.\n\nAlice",
            "Send [Proposal] Enact",
            ("add", None, "Every player shall bow."),
        ),
        ("Amend rule 206: Losing is sad.", "Send [Proposal]", ("modify", 206, "Losing is sad.")),
        ("I propose to repeal rule 210.", "Send [Proposal]", ("delete", 210, "")),
    ],
)
def test_a_plain_reply_to_the_call_to_move_is_one_tap_from_a_proposal(classic, words, label, proposed):
    classic.sent += classic.welcomes
    classic.reply("Alice", classic.last_to("Alice", "it is your turn"), words)
    assert not classic.game.invitations
    classic.follow("Alice", classic.last_to("Alice", "Not passed on"), label)
    assert [(each.kind, each.rule, each.text) for each in classic.game.under_way] == [proposed]


def test_a_plain_reply_of_the_judge_is_one_tap_from_a_judgement_of_that_question(classic):
    classic.write("Alice", "[Proposal] Repeal rule 210")
    for player in ("Alice", "Bob"):
        classic.write(player, "[Judge] Is this legal?")
    classic.at(1).reply("Carol", classic.last_to("Carol", "Judge of question Q1"), "Yes")
    answer = classic.last_to("Carol", "Not passed on")
    assert "[Vote]" not in unquote(text_of(answer))
    classic.follow("Carol", answer, "Send [Judgement] Q1")
    assert "this judgement of Q1" in text_of(classic.last_to("Carol", "Received"))


def test_a_reply_to_another_private_mail_gets_no_link_to_propose(classic):
    classic.reply("Alice", *classic.write("Alice", "[Scores]"), "Every player shall bow.")
    assert "[Proposal]" not in unquote(text_of(classic.last_to("Alice", "Not passed on")))


def test_the_digest_tells_a_change_once_and_marks_who_has_forfeited(classic):
    classic.turn("Alice", "[Proposal] Amend rule 210", "Anyone may conspire.")
    classic.turn("Bob", "[Proposal] Transmute rule 116")
    classic.turn("Carol", "[Proposal] Repeal rule 209", Bob="no")
    classic.write("Carol", "[Forfeit]")
    digest = text_of(classic.at(7 * 24).last_to("Bob", "the week in brief"))
    assert re.findall(r"^Rule \d+ .*:$", digest, re.MULTILINE) == [
        "Rule 210 amended, and is now rule 301 (Proposal 301):",
        "Rule 116 marked as not immutable, and is now rule 302 (Proposal 302):",
    ]
    for text in (digest, text_of(*classic.write("Bob", "[Scores]"))):
        assert "“Forfeited”: Carol." in text
        assert re.search(r" −[4-9] ", text) and not re.search(r" -[0-9]", text)  # a defeat, and a die


def test_a_pending_question_does_not_cloud_the_forecast(classic):
    classic.write("Bob", "[Judge] Is all well?")
    classic.write("Alice", "[Proposal] Amend rule 204", classic.game.rules[204].text.replace("10", "12"))
    ballot = text_of(classic.at(1).last_to("Bob", "Vote open"))
    assert ("The referee would" in ballot, "cannot tell" in ballot, "Warning" in ballot) == (
        True,
        False,
        False,
    )


def test_the_next_turn_begins_as_soon_as_a_question_is_dropped(classic):
    classic.write("Bob", "[Judge] Is all well?")
    classic.turn("Alice", "[Proposal] Repeal rule 210")
    assert not classic.at(143).mails_to("Bob", "it is your turn")
    assert classic.at(144).mails_to("Bob", "it is your turn")
