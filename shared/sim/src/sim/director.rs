//! The director: it finds where each team is fighting, and points idle ants that are out of earshot at the nearest.

use super::{Constants, Tick};
use crate::math::{Offset, squared};
use crate::{Ant, AntState, Fight, Point, TeamId};

/// The targets that one team has in one square.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    square: Square,
    sum: [i64; 2],
    count: i64,
}

/// Team, row and column.
type Square = (TeamId, i32, i32);

#[inline(always)]
fn square(consts: &Constants, team: TeamId, at: Offset) -> Square {
    (team, at.y.div_euclid(consts.swarm.director_square), at.x.div_euclid(consts.swarm.director_square))
}

pub(super) fn find_fights(tick: &mut Tick) {
    let (consts, state, tallies) = (tick.consts, &mut *tick.state, &mut tick.scratch.targets);
    if state.tick % consts.rules().swarm.director_period_ticks != 0 {
        return;
    }
    tallies.clear();
    // So that a fight which spreads does not allocate.
    tallies.reserve(state.ants.len());
    let fighting = state.ants.iter().filter(|ant| ant.state >= AntState::Chase && ant.sighting.enemies > 0);
    for ant in fighting.filter(|_| consts.swarm.director_range > 0) {
        let at = ant.sighting.at.offset();
        let tally =
            Tally { square: square(consts, consts.team(ant.colony), at), sum: [at.x.into(), at.y.into()], count: 1 };
        // Ants come in the grid's order, so most of this is summed before the sort.
        if !tallies.iter_mut().rev().take(4).any(|recent| recent.absorb(&tally)) {
            tallies.push(tally);
        }
    }
    tallies.sort_unstable_by_key(|tally| tally.square);
    tallies.dedup_by(|tally, kept| kept.absorb(tally));
    state.fights.clear();
    state.fights.extend(tallies.iter().map(|tally| {
        let [x, y] = tally.sum.map(|sum| (sum / tally.count) as i32);
        Fight { team: tally.square.0, at: Point::from_bits(x, y) }
    }));
}

impl Tally {
    #[inline(always)]
    fn absorb(&mut self, other: &Self) -> bool {
        let is_same = self.square == other.square;
        if is_same {
            self.sum = [self.sum[0] + other.sum[0], self.sum[1] + other.sum[1]];
            self.count += other.count;
        }
        is_same
    }
}

/// A fight that it would see for itself, if it were still on, is passed over.
pub(super) fn nearest_fight(consts: &Constants, fights: &[Fight], ant: &Ant) -> Option<Point> {
    let (team, range) = (consts.team(ant.colony), consts.swarm.director_range);
    let corner = Offset { x: range, y: range };
    let (first, last) =
        (square(consts, team, ant.at.offset() - corner), square(consts, team, ant.at.offset() + corner));
    let square_of = |fight: &Fight| square(consts, fight.team, fight.at.offset());
    let start = fights.partition_point(|fight| square_of(fight) < first);
    let end = start + fights[start..].partition_point(|fight| square_of(fight) <= last);
    let distances = fights[start..end].iter().map(|fight| (ant.at.to(fight.at).length_sq(), fight.at));
    let heard = squared(consts.swarm.scan_radius / 2)..squared(range);
    distances.filter(|(distance_sq, _)| heard.contains(distance_sq)).min_by_key(|near| near.0).map(|near| near.1)
}
