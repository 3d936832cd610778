"""One checker, one die: the single definition of where a checker may go."""

from itertools import compress

from gammonhall.rules.board import BAR, HOME, OFF, Counts, Position, Step, trusted_position

# For each die, the steps that stay on the board, from the lowest point up.
_STEPS = {die: [(point, point - die) for point in range(die + 1, BAR)] for die in range(1, 7)}
_NONE_OUTSIDE_HOME = (0,) * (BAR - HOME)


def legal_steps(mover: Counts, opponent: Counts, die: int, up_to: int = BAR) -> list[Step]:
    """Every way to play one die, from points no higher than `up_to`."""
    if mover[BAR]:
        return [(BAR, BAR - die)] if opponent[die] < 2 else []
    steps = []
    for step in compress(_STEPS[die], mover[die + 1 : up_to + 1]):
        if opponent[BAR - step[1]] < 2:
            steps.append(step)
    if mover[HOME + 1 :] == _NONE_OUTSIDE_HOME:
        rearmost = HOME
        while not mover[rearmost]:
            rearmost -= 1
        source = die if die < rearmost else rearmost
        if OFF < source <= up_to and mover[source]:
            steps.append((source, OFF))
    return steps


def after_step(position: Position, step: Step) -> Position:
    """The position after a step that is known to be legal."""
    source, target = step
    mover, opponent = list(position.mover), position.opponent
    mover[source] -= 1
    mover[target] += 1
    if target != OFF and opponent[BAR - target]:
        opponent = with_blot_hit(opponent, target)
    return trusted_position(tuple(mover), opponent)


def with_blot_hit(opponent: Counts, target: int) -> Counts:
    """The opponent's counts once its lone checker on the mover's point `target` is hit."""
    counts = list(opponent)
    counts[BAR - target] = 0
    counts[BAR] += 1
    return tuple(counts)
