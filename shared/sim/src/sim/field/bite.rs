//! An ant with an enemy in reach stands and bites the nearest.

use super::{DeedKind, Pass, Subset};
use crate::sim::grid::Neighbour;
use crate::{Angle, AntState};

const MAX_VICTIMS: usize = 6;

/// The square of the distance, then chance.
type Rank = (i64, u32);

impl Pass<'_> {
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
        let (view, ant) = (&self.view, &mut self.ants[index]);
        let (body, rules) = (&view.consts.bodies[ant.caste], &view.consts.rules().castes[ant.caste]);
        let (team, luck) = (view.consts.team(ant.colony), view.luck_of(ant));
        let mut nearest: [Option<(Rank, Neighbour)>; MAX_VICTIMS] = [None; MAX_VICTIMS];
        let nearest = &mut nearest[..rules.victims as usize];
        for enemy in view.grid.near(ant.at, body.radius + body.reach).filter(|other| other.tag.team() != team) {
            let rank = (enemy.offset.length_sq(), luck.with(enemy.slot as u32).bits());
            if let Some(place) = nearest.iter().position(|held| held.is_none_or(|held| rank < held.0)) {
                nearest[place..].rotate_right(1);
                nearest[place] = Some((rank, enemy));
            }
        }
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
