//! Plays a replay through in the background, for its story and quick seeking.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use antfront_format::replay::{Cursor, Fault};
use antfront_sim::{TICKS_PER_SECOND, World};
use web_time::Instant;

use crate::story::{Chronicler, Story};

const FIRST_SNAPSHOT_PERIOD_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Past this, every other snapshot is let go. A page may be on a phone, and never gives memory back.
const MAX_SNAPSHOT_BYTES: usize = if cfg!(target_family = "wasm") { 16 << 20 } else { 256 << 20 };

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The tick that the survey has come to.
    pub reached: u32,
    pub done: bool,
    pub story: Arc<Story>,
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
    chronicler: Chronicler,
}

impl Surveyor {
    pub fn start(cursor: Cursor) -> Self {
        let findings = Arc::new(Mutex::new(Findings {
            survey: Arc::default(),
            snapshots: Vec::new(),
            snapshot_period_ticks: FIRST_SNAPSHOT_PERIOD_TICKS,
        }));
        let (mut job, wanted) = (Job::new(cursor.clone()), Arc::downgrade(&findings));
        let run = move || while wanted.upgrade().is_some_and(|findings| job.step(&findings)) {};
        let has_thread = std::thread::Builder::new().name("survey".into()).spawn(run).is_ok();
        Self { findings, job: (!has_thread).then(|| Box::new(Job::new(cursor))) }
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
        Self { chronicler: Chronicler::new(cursor.world()), cursor }
    }

    /// Plays one tick. False when there is no more to do.
    fn step(&mut self, findings: &Mutex<Findings>) -> bool {
        let stepped = self.cursor.step();
        let (world, done) = (self.cursor.world(), stepped != Ok(true));
        if done {
            self.chronicler.conclude(world);
        } else {
            self.chronicler.watch(world);
            if world.tick().is_multiple_of(locked(findings).snapshot_period_ticks) {
                let snapshot = world.snapshot();
                locked(findings).keep(world.tick(), snapshot);
            }
        }
        if done || world.tick().is_multiple_of(TICKS_PER_SECOND) {
            let survey = Survey { reached: world.tick(), done, story: self.chronicler.story(), fault: stepped.err() };
            locked(findings).survey = Arc::new(survey);
        }
        !done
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
