//! Copies one state over another, into the buffers that it already has. A derived `clone_from` would allocate anew.

use std::mem;

use super::{Battle, Chamber, Colony, State};

impl State {
    pub fn copy_from(&mut self, source: &Self) {
        let mut colonies = mem::take(&mut self.colonies);
        if colonies.len() == source.colonies.len() {
            colonies.iter_mut().zip(&source.colonies).for_each(|(ours, theirs)| copy_colony(ours, theirs));
        } else {
            colonies = source.colonies.clone();
        }
        let mut armies = self.battle.take().map(|battle| battle.armies).unwrap_or_default();
        *self = Self {
            ants: refill(&mut self.ants, &source.ants),
            colonies,
            sites: refill(&mut self.sites, &source.sites),
            creatures: refill(&mut self.creatures, &source.creatures),
            fights: refill(&mut self.fights, &source.fights),
            battle: (source.battle.as_ref())
                .map(|battle| Battle { armies: refill(&mut armies, &battle.armies), ..*battle }),
            ..*source
        };
    }
}

fn copy_colony(colony: &mut Colony, source: &Colony) {
    let mut chambers = mem::take(&mut colony.chambers);
    for (caste, chamber) in chambers.iter_mut() {
        let source = &source.chambers[caste];
        let (inside, eggs) = (refill(&mut chamber.inside, &source.inside), refill(&mut chamber.eggs, &source.eggs));
        *chamber = Chamber { inside, eggs, ..*source };
    }
    *colony = Colony { chambers, tunnel: refill(&mut colony.tunnel, &source.tunnel), ..*source };
}

/// Takes the buffer, and gives it back with the source's items.
fn refill<T: Clone + Default>(buffer: &mut T, source: &T) -> T {
    buffer.clone_from(source);
    mem::take(buffer)
}
