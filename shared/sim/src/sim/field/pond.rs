//! Water is seen from afar. By feel alone, an army would queue at the shore and go round in single file.

use crate::math::{Offset, U, squared};
use crate::rng::Luck;
use crate::{Angle, Ant, Obstacle, Point};

/// Each ant keeps its own distance from the water, up to this, so that a column stays as wide as it was.
const WIDEST_BERTH: i32 = 12 * U;

/// Turns an ant whose way to `aim` leads through the pond onto the nearer of the two lines that graze it.
/// `width` is how many times as wide as usual its column is.
#[inline(never)]
pub(super) fn walk_round(ant: &mut Ant, aim: Point, pond: &Obstacle, width: i32) {
    let (to_aim, to_pond) = (ant.at.to(aim), ant.at.to(pond.at));
    if to_aim.dot(to_pond) >= to_aim.length_sq() {
        return;
    }
    let habit = Luck::default().with(ant.id);
    let berth = pond.radius.to_bits() + habit.between(U, WIDEST_BERTH * width);
    let radius_sq = squared(berth).min(to_pond.length_sq()).min(aim.to(pond.at).length_sq());
    let graze = Angle::of(Offset { x: (to_pond.length_sq() - radius_sq).isqrt() as i32, y: radius_sq.isqrt() as i32 });
    let middle = Angle::of(to_pond);
    let aside = (ant.bearing - middle).signed();
    if aside.abs() < graze.signed() {
        let goes_left = if aside == 0 { habit.bits() & 1 == 1 } else { aside > 0 };
        ant.bearing = if goes_left { middle + graze } else { middle - graze };
    }
}
