//! One thread for the slow disk work of the whole process, so that no tick waits for it.

use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use super::locked;

const PERIOD: Duration = Duration::from_secs(1);

#[derive(PartialEq)]
pub(super) enum Chore {
    Done,
    Again,
}

type Work = Box<dyn FnMut() -> Chore + Send>;

static ADDED: Mutex<Vec<Work>> = Mutex::new(Vec::new());

/// Runs `work` once a second until it is done.
pub(super) fn add(work: impl FnMut() -> Chore + Send + 'static) {
    static START: Once = Once::new();
    locked(&ADDED).push(Box::new(work));
    START.call_once(|| {
        if let Err(error) = std::thread::Builder::new().name("disk".into()).spawn(run) {
            tracing::error!("cannot start the thread that syncs files: {error}");
        }
    });
}

fn run() {
    let mut chores = Vec::new();
    loop {
        let began = Instant::now();
        chores.append(&mut locked(&ADDED));
        chores.retain_mut(|work| work() == Chore::Again);
        std::thread::sleep(PERIOD.saturating_sub(began.elapsed()));
    }
}
