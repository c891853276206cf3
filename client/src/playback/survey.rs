//! Plays a replay through in the background, for its graphs, its battles and quick seeking.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use antfront_format::replay::{Cursor, Fault};
use antfront_sim::{ColonyId, Figures, TICKS_PER_SECOND, World};

use super::battles::{Battle, BattleFinder};

const FIRST_SNAPSHOT_PERIOD_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Past this, every other snapshot is let go.
const MAX_SNAPSHOT_BYTES: usize = 256 << 20;

/// Every colony's figures at one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub tick: u32,
    pub colonies: Vec<Figures>,
}

impl Sample {
    pub const PERIOD_TICKS: u32 = 5 * TICKS_PER_SECOND;

    pub fn of(world: &World) -> Self {
        let colonies = (0..world.colonies().len()).map(|index| world.figures(ColonyId(index as u8))).collect();
        Self { tick: world.tick(), colonies }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The tick that the survey has come to.
    pub reached: u32,
    pub done: bool,
    pub battles: Vec<Battle>,
    /// At both ends, and every [`Sample::PERIOD_TICKS`] between.
    pub samples: Vec<Sample>,
    pub fault: Option<Fault>,
}

/// The surveying thread stops when this is dropped.
pub(super) struct Surveyor(Arc<Mutex<Findings>>);

struct Findings {
    survey: Arc<Survey>,
    snapshots: Vec<(u32, Vec<u8>)>,
    snapshot_period_ticks: u32,
}

impl Surveyor {
    pub fn start(cursor: Cursor) -> Self {
        let findings = Findings {
            survey: Arc::default(),
            snapshots: Vec::new(),
            snapshot_period_ticks: FIRST_SNAPSHOT_PERIOD_TICKS,
        };
        let findings = Arc::new(Mutex::new(findings));
        let wanted = Arc::downgrade(&findings);
        std::thread::spawn(move || survey(cursor, &wanted));
        Self(findings)
    }

    pub fn survey(&self) -> Arc<Survey> {
        Arc::clone(&locked(&self.0).survey)
    }

    pub fn last_world_in(&self, ticks: RangeInclusive<u32>) -> Option<World> {
        let findings = locked(&self.0);
        let (_, bytes) = findings.snapshots.iter().rfind(|(tick, _)| ticks.contains(tick))?;
        World::restore(bytes).ok()
    }
}

fn locked(findings: &Mutex<Findings>) -> MutexGuard<'_, Findings> {
    findings.lock().unwrap_or_else(PoisonError::into_inner)
}

fn survey(mut cursor: Cursor, wanted: &Weak<Mutex<Findings>>) {
    let mut survey = Survey { samples: vec![Sample::of(cursor.world())], ..Survey::default() };
    let mut battles = BattleFinder::default();
    while let Some(findings) = wanted.upgrade() {
        let stepped = cursor.step();
        let world = cursor.world();
        let tick = world.tick();
        if stepped == Ok(true) {
            battles.watch(world);
            if tick.is_multiple_of(locked(&findings).snapshot_period_ticks) {
                let snapshot = world.snapshot();
                locked(&findings).keep(tick, snapshot);
            }
        } else {
            (survey.done, survey.fault) = (true, stepped.err());
        }
        if survey.done || tick.is_multiple_of(Sample::PERIOD_TICKS) {
            if survey.samples.last().is_none_or(|last| last.tick < tick) {
                survey.samples.push(Sample::of(world));
            }
            (survey.reached, survey.battles) = (tick, battles.found());
            locked(&findings).survey = Arc::new(survey.clone());
        }
        if survey.done {
            return;
        }
    }
}

impl Findings {
    fn keep(&mut self, tick: u32, mut snapshot: Vec<u8>) {
        snapshot.shrink_to_fit();
        self.snapshots.push((tick, snapshot));
        if self.snapshots.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MAX_SNAPSHOT_BYTES {
            self.snapshot_period_ticks *= 2;
            self.snapshots.retain(|(tick, _)| tick.is_multiple_of(self.snapshot_period_ticks));
        }
    }
}
