//! Heading, spread, pre-spread and jitter: how an ant walks when nothing is in its way.

use std::hint::select_unpredictable as select;

use fearless_simd::Simd;

use super::{FieldView, hunt, pond};
use crate::math::{Offset, U, squared};
use crate::sim::constants::Body;
use crate::sim::simd::Words;
use crate::{Angle, Ant, AntState, Errand, Point, TICKS_PER_SECOND};

/// This near to its aim, an ant that still veered would circle it.
const HOMING_RADIUS: i32 = 3 * U;
/// The way home bends to the right by this, so that it does not run head on into those coming out.
const HOMEWARD_ARC: Angle = Angle::fraction(15, 360);

#[inline(always)]
pub(super) fn set_course(ant: &mut Ant, view: &FieldView, aim: Point, push_left: i64) {
    let to_aim = ant.at.to(aim);
    let spreads = ant.state < AntState::Chase && to_aim.length_sq() > squared(HOMING_RADIUS);
    ant.veer = spread(ant, view, push_left * i64::from(spreads));
    if to_aim != Offset::ZERO {
        ant.bearing = Angle::of(to_aim);
    }
    if spreads && ant.errand.is_homeward() {
        ant.bearing = ant.bearing - HOMEWARD_ARC;
    }
    if let Some(pond) = &view.consts.pond {
        pond::walk_round(ant, aim, pond, view.consts.setup.size.mound());
    }
    hunt::keep_clear(ant, view, aim);
}

/// Away from the side with more and nearer friends.
#[inline(always)]
fn spread(ant: &Ant, view: &FieldView, push_left: i64) -> Angle {
    let swarm = &view.consts.swarm;
    let sideways = push_left * swarm.spread * prespread(ant, view) / squared(swarm.scan_radius);
    let veer = view.consts.veers[sideways.abs().min(swarm.spread_limit) as usize];
    select(sideways < 0, Angle(0) - veer, veer)
}

/// The more enemies it has heard of, the harder it spreads.
#[inline(always)]
fn prespread(ant: &Ant, view: &FieldView) -> i64 {
    let heard_of = ant.sighting.enemies.min(view.consts.swarm.prespread_enemies);
    1 + i64::from(heard_of) * i64::from(ant.state == AntState::Alerted)
}

/// Once a second.
#[inline(always)]
pub(super) fn is_due_to_jitter(ant: &Ant, view: &FieldView) -> bool {
    view.tick.wrapping_add(ant.id) % TICKS_PER_SECOND < u32::from(view.consts.swarm.scan_period_ticks)
}

#[inline(always)]
pub(super) fn jitter(ant: &mut Ant, view: &FieldView) {
    ant.speed = view.consts.draw_speed(ant, view.luck_of(ant).with(u32::MAX));
}

/// The step that it would like to take.
#[inline(always)]
pub(super) fn step(ant: &Ant, body: &Body) -> Offset {
    let stays = ant.settled | (ant.leap_ticks > 0) | (ant.errand == Errand::Stand);
    heading(ant).reach(i32::from(ant.speed).min(body.top_speed) * i32::from(!stays))
}

#[inline(always)]
pub(super) fn heading(ant: &Ant) -> Angle {
    ant.bearing + ant.veer + Angle::from_signed(i32::from(ant.side) * i32::from(ant.turn.0))
}

/// [`heading`] in each lane's low half, from three of [`Ant::walk_words`].
#[inline(always)]
pub(super) fn headings<S: Simd, V: Words<S>>(course: V, turning: V, pace: V) -> V {
    course + (course >> 16) + turning * ((pace << 8) >> 24)
}
