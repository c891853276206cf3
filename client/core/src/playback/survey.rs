//! Plays a replay through in the background, for its graphs, its battles and quick seeking.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use antfront_format::replay::{Cursor, Fault};
use antfront_sim::{ColonyId, Figures, TICKS_PER_SECOND, World};
use web_time::Instant;

use super::battles::{Battle, BattleFinder};

const FIRST_SNAPSHOT_PERIOD_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Past this, every other snapshot is let go. A page may be on a phone, and never gives memory back.
const MAX_SNAPSHOT_BYTES: usize = if cfg!(target_family = "wasm") { 16 << 20 } else { 256 << 20 };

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

/// Surveys on a thread that stops when this is dropped. Where there are no threads, [`work`](Self::work) does it.
pub struct Surveyor {
    findings: Arc<Mutex<Findings>>,
    /// None once it is done, or if a thread has it.
    job: Option<Box<Job>>,
}

struct Findings {
    survey: Arc<Survey>,
    snapshots: Vec<(u32, Vec<u8>)>,
    snapshot_period_ticks: u32,
}

/// The survey under way.
struct Job {
    cursor: Cursor,
    survey: Survey,
    battles: BattleFinder,
}

impl Surveyor {
    pub fn start(cursor: Cursor) -> Self {
        let mut surveyor = Self::without_thread(cursor.clone());
        let (mut job, wanted) = (Job::new(cursor), Arc::downgrade(&surveyor.findings));
        let run = move || while wanted.upgrade().is_some_and(|findings| job.step(&findings)) {};
        if std::thread::Builder::new().name("survey".into()).spawn(run).is_ok() {
            surveyor.job = None;
        }
        surveyor
    }

    pub fn without_thread(cursor: Cursor) -> Self {
        let findings = Findings {
            survey: Arc::default(),
            snapshots: Vec::new(),
            snapshot_period_ticks: FIRST_SNAPSHOT_PERIOD_TICKS,
        };
        Self { findings: Arc::new(Mutex::new(findings)), job: Some(Box::new(Job::new(cursor))) }
    }

    /// Surveys one tick, and more until `budget` is spent. It does nothing if a thread has the job.
    pub fn work(&mut self, budget: Duration) {
        let began = Instant::now();
        while let Some(job) = &mut self.job {
            if !job.step(&self.findings) {
                self.job = None;
            } else if began.elapsed() >= budget {
                break;
            }
        }
    }

    /// What is known so far.
    pub fn survey(&self) -> Arc<Survey> {
        Arc::clone(&locked(&self.findings).survey)
    }

    pub(super) fn last_world_in(&self, ticks: RangeInclusive<u32>) -> Option<World> {
        let findings = locked(&self.findings);
        let (_, bytes) = findings.snapshots.iter().rfind(|(tick, _)| ticks.contains(tick))?;
        World::restore(bytes).ok()
    }
}

fn locked(findings: &Mutex<Findings>) -> MutexGuard<'_, Findings> {
    findings.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    fn new(cursor: Cursor) -> Self {
        let survey = Survey { samples: vec![Sample::of(cursor.world())], ..Survey::default() };
        Self { cursor, survey, battles: BattleFinder::default() }
    }

    /// Plays one tick. False when there is no more to do.
    fn step(&mut self, findings: &Mutex<Findings>) -> bool {
        let Self { cursor, survey, battles } = self;
        let stepped = cursor.step();
        let world = cursor.world();
        let tick = world.tick();
        if stepped == Ok(true) {
            battles.watch(world);
            if tick.is_multiple_of(locked(findings).snapshot_period_ticks) {
                let snapshot = world.snapshot();
                locked(findings).keep(tick, snapshot);
            }
        } else {
            (survey.done, survey.fault) = (true, stepped.err());
        }
        if survey.done || tick.is_multiple_of(Sample::PERIOD_TICKS) {
            if survey.samples.last().is_none_or(|last| last.tick < tick) {
                survey.samples.push(Sample::of(world));
            }
            (survey.reached, survey.battles) = (tick, battles.found());
            locked(findings).survey = Arc::new(survey.clone());
        }
        !survey.done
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
