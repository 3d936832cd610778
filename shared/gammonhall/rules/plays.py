"""Every legal way to play a roll."""

from gammonhall.rules import open_plays
from gammonhall.rules.board import BAR, OFF, Counts, Dice, Play, Position, Step, check_dice
from gammonhall.rules.steps import legal_steps, with_blot_hit

# The search works on plain tuples: the mover's counts, the opponent's, and the steps so far.
_Node = tuple[Counts, Counts, tuple[Step, ...]]


def legal_plays(position: Position, dice: Dice) -> list[Play]:
    """One play for each distinct result of the roll; none if nothing can move."""
    low, high = check_dice(dice)
    if low > high:
        low, high = high, low
    mover, opponent = position
    plays = []
    if low == high and open_plays.is_open(mover, 4):
        plays = open_plays.four_times(mover, opponent, high)
    elif low < high and open_plays.is_open(mover, 2):
        plays = open_plays.both_dice(mover, opponent, high, low)
    return plays or searched_plays(position, high, low)


def searched_plays(position: Position, high: int, low: int) -> list[Play]:
    """For any position: with entering, bearing off, and dice that can't be played."""
    mover, opponent = position
    if low == high:
        nodes = _four_of(mover, opponent, high)
    else:
        nodes = _two_dice(mover, opponent, high, low)
    new = tuple.__new__  # skips the checks of Position: these are sound by construction
    return [new(Play, (steps, new(Position, (mine, theirs)))) for mine, theirs, steps in nodes]


def can_move(position: Position, dice: Dice) -> bool:
    """Whether either die can be played."""
    return any(legal_steps(*position, die) for die in dice)


def _two_dice(mover: Counts, opponent: Counts, high: int, low: int) -> list[_Node]:
    high_steps = legal_steps(mover, opponent, high)
    high_first = _children(mover, opponent, (), high_steps)
    low_first = _children(mover, opponent, (), legal_steps(mover, opponent, low))
    both: list[_Node] = []
    for mine, theirs, steps in high_first:
        both += _children(mine, theirs, steps, legal_steps(mine, theirs, low))
    for mine, theirs, steps in low_first:
        # Two steps that were both open from the start have been found in the other order.
        following = legal_steps(mine, theirs, high, up_to=steps[0][0])
        if opened := [step for step in following if step not in high_steps]:
            both += _children(mine, theirs, steps, opened)
    if len(both) > 1:
        both = list({node[:2]: node for node in both}.values())
    # Where both dice can't be played, the larger must be if it can.
    return both or high_first or low_first


def _four_of(mover: Counts, opponent: Counts, die: int) -> list[_Node]:
    nodes = _children(mover, opponent, (), legal_steps(mover, opponent, die))
    for _ in range(3):
        deeper: list[_Node] = []
        for mine, theirs, steps in nodes:
            # Moving rear checkers first reaches every result, and reaches it only once.
            deeper += _children(mine, theirs, steps, legal_steps(mine, theirs, die, steps[-1][0]))
        if not deeper:
            break
        nodes = deeper
    return nodes


def _children(
    mover: Counts, opponent: Counts, before: tuple[Step, ...], steps: list[Step]
) -> list[_Node]:
    """The outcome of each step. One board is moved and put back."""
    if not steps:
        return []
    board = list(mover)
    nodes = []
    for step in steps:
        source, target = step
        board[source] -= 1
        board[target] += 1
        hits = target != OFF and opponent[BAR - target]
        theirs = with_blot_hit(opponent, target) if hits else opponent
        nodes.append((tuple(board), theirs, before + (step,)))  # noqa: RUF005
        board[source] += 1
        board[target] -= 1
    return nodes
