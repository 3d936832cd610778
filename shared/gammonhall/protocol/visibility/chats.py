"""What a player sees of a match's chat."""

from gammonhall.domain.chat import Chat
from gammonhall.domain.match import Match
from gammonhall.protocol.chat import ChatView, LineView
from gammonhall.protocol.visibility.matches import players_of
from gammonhall.protocol.visibility.people import Viewer
from gammonhall.rules import Seat


def chat_view(chat: Chat, match: Match, seat: Seat) -> ChatView:
    players = players_of(match, Viewer(match.player_ids[seat]))
    return ChatView(
        match_id=match.id,
        version=chat.versions[seat],
        muted=chat.muted[seat],
        lines=[
            LineView(
                number=line.number,
                seat=line.seat,
                name=players[line.seat].name,
                at=line.at,
                text=line.text,
            )
            for line in chat.lines
            if line.seat == seat or (line.heard and not chat.muted[seat])
        ],
    )
