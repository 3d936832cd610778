"""Table chat, which is for a match's two players. Operators read it only after a report."""

from collections.abc import Callable
from functools import partial

from gammonhall.domain.chat import Chat
from gammonhall.domain.errors import Code, Refusal
from gammonhall.domain.units import DAY_MS, HOUR_MS
from gammonhall.protocol.chat import ChatPush, ChatResult, Mute, Say
from gammonhall.protocol.match import AboutMatch
from gammonhall.protocol.visibility.chats import chat_view
from gammonhall.rules import Seat
from gammonhall.service.core import push, reading
from gammonhall.service.core.idempotency import commit_command
from gammonhall.service.core.room import Call
from gammonhall.service.core.stored_type import StoredType
from gammonhall.service.core.work import Work
from gammonhall.service.matches.playing import seat_of
from gammonhall.service.matches.stored import MATCHES
from gammonhall.service.players.contacts import has_blocked

_OPEN_AFTER_MATCH_MS = HOUR_MS

CHATS = StoredType[Chat](
    "chat", Chat, family="match", ids=lambda chat: (chat.match_id,), keep_ms=90 * DAY_MS
)


def get_chat(call: Call, command: AboutMatch) -> ChatResult:
    """The latest lines."""
    match = reading.get(call.room, MATCHES, command.match_id)
    seat = seat_of(call, match)
    chat = reading.find(call.room, CHATS, match.id) or Chat(match.id)
    return ChatResult(chat=chat_view(chat, match, seat))


def say(call: Call, command: Say) -> ChatResult:
    """Say a line: at most 5 in 10 seconds, until an hour after the match."""

    def add_line(work: Work, chat: Chat, seat: Seat) -> Chat:
        match = work.get(MATCHES, chat.match_id)
        blocked = has_blocked(work, match.player_ids[1 - seat], call.player_id, match.settings)
        return chat.saying(seat, command.text, work.now, blocked=blocked)

    return _change(call, command, add_line)


def mute(call: Call, command: Mute) -> ChatResult:
    """Stop, or start again, seeing the opponent's lines. They aren't told."""
    return _change(call, command, lambda _, chat, seat: chat.muting(seat, muted=command.muted))


def _change(
    call: Call, command: AboutMatch, change: Callable[[Work, Chat, Seat], Chat]
) -> ChatResult:
    def decide(work: Work) -> str:
        match = work.get(MATCHES, command.match_id)
        own_seat = seat_of(call, match)
        if match.result and work.now > match.result.ended_at + _OPEN_AFTER_MATCH_MS:
            raise Refusal(Code.CLOSED, "this match's chat has closed", "expired")
        before = work.find(CHATS, match.id) or Chat(match.id)
        chat = work.put(CHATS, change(work, before, own_seat))
        for seat, player_id in enumerate(match.player_ids):
            if chat.versions[seat] != before.versions[seat]:
                frame = ChatPush(chat=chat_view(chat, match, seat))
                work.after_commit(partial(push.to_player, call.room, player_id, frame))
        return match.id

    commit_command(call, command, decide)
    return get_chat(call, command)
