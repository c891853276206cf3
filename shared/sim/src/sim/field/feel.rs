//! Feel: blocked, an ant turns one way until it moves, then eases back. This is all the path-finding there is.

use std::hint::select_unpredictable as select;

use super::FieldView;
use crate::sim::constants::Swarm;
use crate::{Angle, Ant};

/// Past this, the short way back is to go on turning. Half a circle would not get it out of a pocket.
pub(super) const UNWIND_LIMIT: Angle = Angle::fraction(3, 4);

#[inline(always)]
pub(super) fn turn_away(ant: &mut Ant, view: &FieldView, turns: bool) {
    ant.turn = ant.turn + select(turns, view.consts.swarm.feel_turn, Angle(0));
    ant.straight_ticks = 0;
}

/// The open side, unless it has one. `aside` is positive if what blocks it is on its left.
#[inline(always)]
pub(super) fn pick_side(ant: &mut Ant, view: &FieldView, aside: i64) {
    let coin = (view.luck_of(ant).bits() >> 31) as i8 * 2 - 1;
    ant.side = select(ant.side == 0, -(2 * aside.signum() as i8 + coin).signum(), ant.side);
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
