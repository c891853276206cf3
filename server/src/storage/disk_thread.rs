//! One thread for the slow disk work of the whole process, so that no tick waits for it.

use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use crate::lock::locked;

const PERIOD: Duration = Duration::from_secs(1);

#[derive(PartialEq)]
pub(super) enum Progress {
    Done,
    Again,
}

type Job = Box<dyn FnMut() -> Progress + Send>;

static ADDED: Mutex<Vec<Job>> = Mutex::new(Vec::new());

/// Runs `job` once a second until it is done.
pub(super) fn repeat(job: impl FnMut() -> Progress + Send + 'static) {
    static START: Once = Once::new();
    locked(&ADDED).push(Box::new(job));
    START.call_once(|| {
        if let Err(error) = std::thread::Builder::new().name("disk".into()).spawn(run) {
            tracing::error!("cannot start the thread that syncs files: {error}");
        }
    });
}

fn run() {
    let mut jobs = Vec::new();
    loop {
        let began = Instant::now();
        jobs.append(&mut locked(&ADDED));
        jobs.retain_mut(|job| job() == Progress::Again);
        std::thread::sleep(PERIOD.saturating_sub(began.elapsed()));
    }
}
