"""Tables that aren't for everybody: links, challenges and rating ranges, and blocking."""

from dataclasses import replace
from functools import partial

from gammonhall.domain.account import Account, Purpose
from gammonhall.domain.errors import BadField, Code, Refusal
from gammonhall.domain.notifications import Occasion
from gammonhall.domain.table import Closure, Table
from gammonhall.protocol.contacts import AboutContact, ContactResult
from gammonhall.protocol.lobby import AboutTable, ChallengePush, CreateTable, TableResult
from gammonhall.protocol.visibility.people import Viewer
from gammonhall.protocol.visibility.tables import table_view
from gammonhall.service.accounts import ACCOUNTS
from gammonhall.service.core import push, reading
from gammonhall.service.core.idempotency import commit_command
from gammonhall.service.core.room import Call
from gammonhall.service.core.work import Work, transact
from gammonhall.service.lobby.seating import close_table, drop_requests, load_table, table_result
from gammonhall.service.notifications import notify
from gammonhall.service.players import contacts
from gammonhall.service.players.stored import CONTACTS, OPEN_CHALLENGES, OpenChallenge


def check_fields(call: Call, command: CreateTable) -> None:
    least, most = command.min_rating, command.max_rating
    if command.opponent_id == call.player_id:
        raise BadField("opponent_id", "opponent_id: must be somebody else")
    if command.opponent_id and command.invite:
        raise BadField("opponent_id", "opponent_id: can't go with invite")
    if least is not None and most is not None and least > most:
        raise BadField("max_rating", "max_rating: must not be below min_rating")
    # A narrow range would tell the host the rating of whoever got in, and so their name.
    if command.settings.chosen().incognito and (least, most) != (None, None):
        field = "max_rating" if least is None else "min_rating"
        raise BadField(field, f"{field}: can't go with incognito")


def require_allowed(work: Work, call: Call, command: CreateTable) -> None:
    """Before the stake is taken, as `forbidden` comes ahead of any refusal of that."""
    if command.opponent_id:
        work.get(ACCOUNTS, command.opponent_id)
    if (command.invite or command.opponent_id) and not work.room.rules.challenges:
        raise Refusal(Code.FORBIDDEN, "this room has no invitations", "challenges_off")
    # Under Incognito too: the challenger has named the player, so a refusal unmasks nobody.
    if command.opponent_id and (
        call.player_id in contacts.contacts_of(work, command.opponent_id).blocked
    ):
        raise contacts.blocked_refusal()


def restrict(work: Work, table: Table, command: CreateTable) -> Table:
    """A new table, kept for those whom its host wants."""
    table = replace(table, min_rating=command.min_rating, max_rating=command.max_rating)
    if command.invite:
        return replace(table, invite_code=work.room.new_id(), arranged=True)
    if command.opponent_id:
        return _challenge(work, table, work.get(ACCOUNTS, command.opponent_id))
    return table


def push_challenge(work: Work, table: Table) -> None:
    """Nothing is sent unless the table is a challenge that is waiting in its player's list."""
    player_id = table.invited_id
    if player_id and work.find(OPEN_CHALLENGES, player_id, table.id):
        frame = ChallengePush(table=table_view(table, Viewer(player_id)))
        work.after_commit(partial(push.to_player, work.room, player_id, frame))


def decline(call: Call, command: AboutTable) -> TableResult:
    """Turn down a challenge. The challenger's stake returns."""

    def decide(work: Work) -> str:
        table = load_table(work, command.table_id)
        if not table.challenged or table.invited_id != call.player_id:
            raise Refusal(Code.FORBIDDEN, "this isn't a challenge to you", "not_invited")
        table.require_open()
        return close_table(work, table, Closure.DECLINED).id

    return table_result(call, commit_command(call, command, decide))


def block(call: Call, command: AboutContact) -> ContactResult:
    """Take no challenge, request, rematch offer or chat from a player. You may block 200.

    Their waiting challenges and requests are declined. Incognito tables and matches ignore a
    block, and so does the draw for quick seats.
    """
    room, other_id = call.room, command.player_id
    result = contacts.change(call, command, lambda it: it.blocking(other_id, blocked=True))
    theirs = reading.get(room, ACCOUNTS, other_id)
    for table_id in theirs.subjects(Purpose.TABLE) + theirs.subjects(Purpose.REQUEST):
        transact(room, partial(_turn_away, table_id, call.player_id, other_id))
    return result


def _challenge(work: Work, table: Table, opponent: Account) -> Table:
    own = contacts.contacts_of(work, table.host_id)
    work.put(CONTACTS, own.challenging(work.now, work.room.rules.challenges_per_hour))
    # Somebody on a break mustn't be tempted back, and the challenger mustn't learn of the break.
    if not opponent.safeguards.barrier(work.now, cash=False):
        work.put(OPEN_CHALLENGES, OpenChallenge(opponent.player_id, table.id))
        notify(work, opponent.player_id, Occasion.CHALLENGE, table.id, table.host.expires_at)
    return replace(table, invited_id=opponent.player_id, challenged=opponent.person, arranged=True)


def _turn_away(table_id: str, player_id: str, blocked_id: str, work: Work) -> None:
    table = load_table(work, table_id)
    if not table.is_open or not contacts.has_blocked(work, player_id, blocked_id, table.settings):
        return
    theirs = [bid for bid in table.requests if bid.person.player_id == blocked_id]
    if table.invited_id == player_id:
        close_table(work, table, Closure.DECLINED)
    elif table.host_id == player_id and theirs:
        drop_requests(work, table, *theirs)
