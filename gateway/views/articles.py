"""The public form of a mail, for the newsgroup: plain text, with no key and no address but the game's."""

from collections.abc import Collection, Sequence

from gateway.config.tables import GameSettings, NewsSettings
from gateway.game.referee_ids import PRIVATE_ROLES, is_key_id, referee_mail
from gateway.game.threads import LOOP_HEADER
from gateway.language import Language
from gateway.mail.articles import is_article_id, with_tag
from gateway.mail.compose import Headers, compose
from gateway.mail.draft import Draft
from gateway.secrecy import without_addresses, without_secrets
from gateway.views.keyed_links import with_plain_links

# It has no Date: the server gives one, and would refuse that of an article which waited out a long outage.
_KEPT_FIELDS = ("From", "Message-ID", "Auto-Submitted", LOOP_HEADER)


def article_of(
    headers: Headers,
    draft: Draft,
    game: GameSettings,
    news: NewsSettings,
    language: Language,
    members: Collection[str],
) -> bytes:
    """`headers` are those of the list's copy, with no key. `members` are the players' addresses."""

    def public(text: str) -> str:
        return without_addresses(without_secrets(text), language, but=game.addresses)

    fields, draft = dict(headers), with_plain_links(draft)
    kept = [("Newsgroups", news.group), *((name, fields[name]) for name in _KEPT_FIELDS if name in fields)]
    if references := _public_ids(fields.get("References", "").split(), members):
        kept.append(("References", "\n ".join(references)))
    text = public(draft.text)
    if count := len(draft.attachments):
        note = language.say_n("{count} attachment was left out.", "{count} attachments were left out.", count)
        text = f"{text.rstrip()}\n{note}\n"
    subject = public(draft.subject).strip() or language.say("(no subject)")
    return compose(kept, Draft(with_tag(subject, news.tag), text))


def _public_ids(ids: Sequence[str], members: Collection[str]) -> list[str]:
    private = {each for each in ids if (ours := referee_mail(each)) and ours.role in PRIVATE_ROLES}
    private |= {each for each in ids if any(address in each.lower() for address in members)}
    return [each for each in ids if is_article_id(each) and not is_key_id(each) and each not in private]
