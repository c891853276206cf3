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
    // Whole rows of squares, so that the search divides nothing.
    let (side, y) = (consts.swarm.director_square, ant.at.offset().y);
    let (south, north) = ((y - range).div_euclid(side) * side, ((y + range).div_euclid(side) + 1) * side);
    let start = fights.partition_point(|fight| (fight.team, fight.at.offset().y) < (team, south));
    let in_rows = fights[start..].iter().take_while(|fight| fight.team == team && fight.at.offset().y < north);
    let (earshot_sq, mut nearest) = (squared(consts.swarm.scan_radius / 2), (squared(range), usize::MAX));
    for (fight, index) in in_rows.zip(start..) {
        let distance_sq = ant.at.to(fight.at).length_sq();
        let is_nearer = (distance_sq >= earshot_sq) & (distance_sq < nearest.0);
        nearest = std::hint::select_unpredictable(is_nearer, (distance_sq, index), nearest);
    }
    fights.get(nearest.1).map(|fight| fight.at)
}
