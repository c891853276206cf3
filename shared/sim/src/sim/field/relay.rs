//! The relay: an ant with no target takes the freshest sighting among its friends, so an alarm runs down a column.

use super::FieldView;
use crate::math::{U, squared};
use crate::rng::Luck;
use crate::sim::grid::{Grid, Seen};
use crate::sim::{Constants, Kernels};
use crate::state::State;
use crate::{Ant, AntState, Point, Sighting};

/// An ant this near to a sighting, that sees no enemy, knows that it is stale.
const CHECKED_RADIUS: i32 = 3 * U / 2;

/// The freshest sighting in range, which may be the asker's own.
#[inline(always)]
pub(super) fn ask(view: &FieldView, slot: usize, seen: &Seen) -> Sighting {
    view.ant(seen.best_informed(view.grid, slot).unwrap_or(slot)).sighting
}

#[inline(always)]
pub(super) fn listen(ant: &mut Ant, view: &FieldView, news: Sighting) {
    if view.consts.swarm.relays && news.tick > ant.sighting.tick {
        learn(ant, view, news);
    }
    // The time is kept, so that the same news is not believed again. Without the relay, an ant has only its eyes.
    if !view.consts.swarm.relays || ant.at.is_within(CHECKED_RADIUS, ant.sighting.at) {
        ant.sighting.enemies = 0;
    }
}

/// The count fades by one a scan, and no faster: the freshest news is often from an ant that can only just see the foe.
#[inline(always)]
pub(super) fn learn(ant: &mut Ant, view: &FieldView, news: Sighting) {
    let remembered = ant.sighting.enemies.saturating_sub(1) * u8::from(is_alarmed(ant, view));
    ant.sighting = Sighting { enemies: news.enemies.max(remembered), ..news };
}

#[inline(always)]
pub(super) fn is_alarmed(ant: &Ant, view: &FieldView) -> bool {
    ant.sighting.enemies > 0 && view.tick - ant.sighting.tick < view.consts.swarm.alarm_ticks
}

pub(crate) fn relay_links(consts: &Constants, state: &State) -> Vec<(Point, Point)> {
    let mut grid = Grid::default();
    grid.sort(state, consts, Luck::default(), Kernels::best(), false);
    let radius = consts.swarm.scan_radius;
    let link = |ant: &Ant| {
        let friends = grid.near(ant.at, radius).filter(|other| {
            let distance_sq = other.offset.length_sq();
            other.tag.team() == consts.team(ant.colony) && distance_sq > 0 && distance_sq < squared(radius)
        });
        let source =
            friends.max_by_key(|friend| grid.freshness(friend.slot)).filter(|it| grid.freshness(it.slot) > 0)?;
        Some((ant.at, ant.at + source.offset))
    };
    state.ants.iter().filter(|ant| ant.state == AntState::Alerted).filter_map(link).collect()
}
