//! Feel: blocked, an ant turns one way until it moves, then eases back. This is all the path-finding there is.

use std::hint::select_unpredictable as select;

use super::FieldView;
use crate::sim::constants::Swarm;
use crate::{Angle, Ant};

/// Past this, the short way back is to go on turning. Half a circle would not get it out of a pocket.
const UNWIND_LIMIT: Angle = Angle::fraction(3, 4);

/// `blocker_side` is positive if what blocks it is on its left.
#[inline(always)]
pub(super) fn turn_away(ant: &mut Ant, view: &FieldView, blocker_side: i8, blocker_is_walking: bool) {
    // A body that is on the move will soon be gone. Walking round each one would churn a column.
    let turns = !blocker_is_walking;
    let coin = (view.luck_of(ant).bits() >> 31) as i8 * 2 - 1;
    let open_side = -(2 * blocker_side + coin).signum();
    ant.side = select(turns & (ant.side == 0), open_side, ant.side);
    ant.turn = ant.turn + Angle(view.consts.swarm.feel_turn.0 * u16::from(turns));
    ant.straight_ticks = 0;
}

/// There is no way round the field's wall: an ant that felt along it would walk the whole edge.
pub(super) fn try_other_side(ant: &mut Ant) {
    (ant.side, ant.turn, ant.veer) = (-ant.side, Angle(0), Angle(0));
}

#[inline(always)]
pub(super) fn ease_back(ant: &mut Ant, swarm: &Swarm) {
    let (turn, ease) = (ant.turn.0, swarm.feel_ease.0);
    let onward = turn.wrapping_neg().saturating_sub(ease).wrapping_neg();
    ant.turn = Angle(select(turn > UNWIND_LIMIT.0, onward, turn.saturating_sub(ease)));
    // It keeps to its side for a while, or a long wall would send it to and fro.
    ant.straight_ticks = ant.straight_ticks.saturating_add(1) * u8::from(turn == 0);
    ant.side *= i8::from(ant.straight_ticks < swarm.feel_side_ticks);
}
