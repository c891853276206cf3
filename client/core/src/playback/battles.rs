//! Finds the stretches of a match that are worth a mark on the timeline.

use antfront_sim::{Event, Point, TICKS_PER_SECOND, World};

/// A second with fewer deaths is a scuffle, such as gatherers have all match long.
const MIN_DEATHS_PER_SECOND: u32 = 3;
const MAX_LULL_TICKS: u32 = 5 * TICKS_PER_SECOND;
const MIN_BATTLE_DEATHS: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Battle {
    pub from_tick: u32,
    pub to_tick: u32,
    pub deaths: u32,
    /// Where an ant fell in its worst second.
    pub at: Point,
}

#[derive(Default)]
pub(super) struct BattleFinder {
    stretches: Vec<Battle>,
    /// The deaths in the last stretch's worst second.
    worst_second: u32,
    this_second: Option<Battle>,
}

impl BattleFinder {
    /// Takes every tick in turn.
    pub fn watch(&mut self, world: &World) {
        let tick = world.tick();
        for event in world.events() {
            if let Event::Death { at, .. } = *event {
                let second = self.this_second.get_or_insert(Battle { from_tick: tick, to_tick: tick, deaths: 0, at });
                second.to_tick = tick;
                second.deaths += 1;
            }
        }
        if tick.is_multiple_of(TICKS_PER_SECOND)
            && let Some(second) = self
                .this_second
                .take()
                .filter(|second| second.deaths >= MIN_DEATHS_PER_SECOND * world.size().mound() as u32)
        {
            self.add(second);
        }
    }

    pub fn found(&self) -> Vec<Battle> {
        self.stretches.iter().filter(|stretch| stretch.deaths >= MIN_BATTLE_DEATHS).copied().collect()
    }

    fn add(&mut self, second: Battle) {
        let Some(last) = self.stretches.last_mut().filter(|last| second.from_tick <= last.to_tick + MAX_LULL_TICKS)
        else {
            self.worst_second = second.deaths;
            return self.stretches.push(second);
        };
        last.to_tick = second.to_tick;
        last.deaths += second.deaths;
        if second.deaths > self.worst_second {
            (self.worst_second, last.at) = (second.deaths, second.at);
        }
    }
}
