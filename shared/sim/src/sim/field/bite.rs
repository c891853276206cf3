//! An ant with an enemy in reach stands and bites the nearest.

use super::{DeedKind, FieldView, Pass};
use crate::sim::grid::{Asker, Neighbour};
use crate::sim::subset::Subset;
use crate::{Angle, Ant, AntState, Errand};

const MAX_VICTIMS: usize = 6;

/// The square of the distance, then chance, then the slot.
type Rank = (i64, u32, usize);

#[inline(always)]
pub(super) fn spares_gatherers(view: &FieldView, ant: &Ant) -> bool {
    let revision = &view.consts.revision;
    if ant.errand.hunts_gatherers() {
        // Posts ring what they guard, so this keeps the hunt about where gatherers know to stay away from.
        revision.guards_keep_their_post && !ant.at.is_within(view.consts.rules().shelter.radius.bits() / 2, ant.goal)
    } else {
        revision.raiders_spare_gatherers & matches!(ant.errand, Errand::Raid(_) | Errand::Return)
    }
}

impl Pass<'_> {
    /// Whether the enemies that it can reach are all gatherers, whom it walks past. It asks only when it could bite.
    #[inline(always)]
    pub(super) fn finds_only_the_spared(&self, index: usize) -> bool {
        let ant = &self.ants[index];
        spares_gatherers(&self.view, ant) && (ant.state != AntState::Bite || ant.cooldown_ticks == 0) && {
            let mut finds_none = true;
            self.visit_victims(index, |_| finds_none = false);
            finds_none
        }
    }

    #[inline(never)]
    fn visit_victims(&self, index: usize, mut visit: impl FnMut(Neighbour)) {
        let (view, ant) = (&self.view, &self.ants[index]);
        let (body, team, spares) =
            (view.consts.body(ant.breed()), view.consts.team(ant.colony), spares_gatherers(view, ant));
        let asker = Asker { slot: self.first_slot + index, at: ant.at, extent: body.extent };
        self.search.visit_near(view.grid, asker, body.radius + body.reach, |other| {
            if other.tag.team() != team && !(spares && other.tag.is_peaceful()) {
                visit(other);
            }
        });
    }

    #[inline(never)]
    pub(super) fn bite(&mut self, biting: Subset) {
        for index in biting.iter() {
            let ant = &mut self.ants[index];
            (ant.state, ant.moved, ant.turn) = (AntState::Bite, [0; 2], Angle(0));
            if ant.cooldown_ticks == 0 {
                self.strike(index);
            }
        }
    }

    #[inline(never)]
    fn strike(&mut self, index: usize) {
        let (view, ant) = (&self.view, &self.ants[index]);
        let (rules, luck) = (&view.consts.body(ant.breed()).row, view.luck_of(ant));
        let mut nearest: [Option<(Rank, Neighbour)>; MAX_VICTIMS] = [None; MAX_VICTIMS];
        let nearest = &mut nearest[..rules.victims as usize];
        self.visit_victims(index, |enemy| {
            let rank = (enemy.offset.length_sq(), luck.with(enemy.slot as u32).bits(), enemy.slot);
            if let Some(place) = nearest.iter().position(|held| held.is_none_or(|held| rank < held.0)) {
                nearest[place..].rotate_right(1);
                nearest[place] = Some((rank, enemy));
            }
        });
        let ant = &mut self.ants[index];
        match nearest[0] {
            Some((_, enemy)) => (ant.facing, ant.cooldown_ticks) = (Angle::of(enemy.offset), rules.bite_ticks as u8),
            // A spray's target has left its range since the last scan.
            None => ant.state = AntState::Chase,
        }
        for (_, victim) in nearest.iter().flatten() {
            self.deeds.push(view.deed(ant, self.first_slot + index, DeedKind::Bite { victim: victim.slot as u32 }));
        }
    }
}
