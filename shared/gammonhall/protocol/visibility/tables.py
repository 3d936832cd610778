"""What a viewer sees of a table."""

from hmac import compare_digest

from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.table import Table, TableKind
from gammonhall.protocol.lobby import RequestView, TableView
from gammonhall.protocol.visibility.people import Viewer, player_view


def require_invitation(table: Table, viewer: Viewer, invite_code: str | None) -> None:
    if viewer.operator or viewer.player_id in table.party_ids:
        return
    if table.challenged:
        raise Refusal(Code.FORBIDDEN, "this challenge is for somebody else", "not_invited")
    if table.invite_code and not compare_digest(
        table.invite_code.encode(), (invite_code or "").encode()
    ):
        raise Refusal(Code.FORBIDDEN, "this table needs its invite_code", "invite_code")


def table_view(table: Table, viewer: Viewer) -> TableView:
    is_party = viewer.operator or viewer.player_id in table.party_ids
    if table.kind is not TableKind.LOBBY and not is_party:
        raise Refusal(Code.FORBIDDEN, "this table isn't yours")
    hosting = viewer.player_id == table.host_id
    return TableView(
        id=table.id,
        version=table.version,
        kind=table.kind,
        status=table.status,
        closure=table.closure,
        stake=table.stake,
        fee_bps=table.fee_bps,
        settings=table.settings,
        host=player_view(table.host.person, 0, table.settings, viewer),
        hosting=hosting,
        expires_at=table.host.expires_at,
        match_id=table.match_id,
        rematch_of=table.rematch_of,
        requests=[
            RequestView(
                request_id=bid.id,
                player=player_view(bid.person, 1, table.settings, viewer),
                expires_at=bid.expires_at,
            )
            for bid in table.requests
            if hosting or bid.person.player_id == viewer.player_id
        ],
        unlisted=not table.is_listed,
        invite_code=table.invite_code if hosting else None,
        challenged=table.challenged and player_view(table.challenged, 1, table.settings, viewer),
        min_rating=table.min_rating,
        max_rating=table.max_rating,
        host_away=table.host_away,
    )
