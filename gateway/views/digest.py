"""The weekly digest: scores, what was decided, what is under way, and all the rules."""

from dataclasses import replace
from datetime import datetime, timedelta

from gateway.game.store import GameStore
from gateway.mail.draft import Attachment, Draft
from gateway.views.chart_image import chart_png
from gateway.views.kept_history import KeptHistory
from gateway.views.previews import Previews
from gateway.views.rendering import Templates
from gateway.views.rule_history import with_renumberings_folded
from gateway.views.standings import chart_of, standings

_CHART = "scores.png"


def weekly_digest(
    store: GameStore,
    templates: Templates,
    now: datetime,
    since: datetime | None = None,
    past: KeptHistory | None = None,
) -> Draft:
    """Tells what happened after `since`; by default, in the last seven days."""
    game, start = store.game, store.started
    since = max(since or now - timedelta(weeks=1), start)
    past = past or KeptHistory(store)
    past.read_on()
    chart = chart_of(game, start, now)
    draft = templates.draft(
        "digest",
        game=game,
        now=now,
        since=since,
        standings=standings(game, since),
        chart=chart,
        chart_source=f"cid:{_CHART}",
        decided=[each for each in game.invitations.values() if each.decided and each.decided > since],
        changes=with_renumberings_folded(change for change in past.changes if change.time > since),
        rulings=[entry.ruling for entry in past.rulings if entry.time > since],
        credit=store.credit,
        previews=Previews(store.referee, now),
        motions=[each for each in game.motions.values() if each.decided and each.decided > since],
    )
    return replace(draft, images=(Attachment("image/png", _CHART, chart_png(chart)),) if chart.curves else ())
