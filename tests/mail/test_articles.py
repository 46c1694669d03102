"""All articles here are invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gateway.mail.articles import is_article_id, read_article, with_tag, without_tag


@pytest.mark.parametrize(
    ("label", "charset"),
    [
        ("", "iso-8859-15"),
        ("", "utf-8"),
        ("", "cp1252"),
        ("Content-Type: text/plain; charset=latin-9\n", "l9"),
    ],
)
def test_raw_bytes_are_read_in_the_subject_and_the_text(label, charset):
    letter = read_article(f"From: a@b.invalid\nSubject: Cœur\n{label}\nUn œuf, 2 €".encode(charset))
    assert (letter.subject, letter.text.strip()) == ("Cœur", "Un œuf, 2 €")


def test_a_noreply_address_does_not_make_a_robot_but_the_other_signs_do():
    assert read_article(b"From: noreply@b.invalid\n\nP1").robot is None
    assert read_article(b"From: a@b.invalid\nAuto-Submitted: auto-replied\n\nP1").robot
    assert read_article(b"From: postmaster@b.invalid\n\nP1").robot.message == "It is a bounce."
    assert read_article("From: a@b.invalid\n\n💖\n\nHugo a réagi depuis Gmail".encode()).robot


def test_message_ids_that_a_news_server_refuses():
    ids = ["<a.b+c@d.e>", "<a@[127.0.0.1]>", "<a>", "<a@b@c>", "<a..b@c>", "<a@>", f"<{'a' * 250}@b>"]
    assert list(map(is_article_id, ids)) == [True] * 2 + [False] * 5


@given(st.sampled_from(["", "Re: "]), st.text("aé[]# Vote"))
def test_the_tag_is_put_once_and_taken_off_whole(reply, title):
    tagged = with_tag(reply + title, "Exquis")
    assert tagged.startswith(f"{reply}[Exquis]")
    assert (with_tag(tagged, "Exquis"), without_tag(tagged, "exquis")) == (tagged, reply + title)
