//! Runs independent games on every core, and reports them in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;

use super::output;
use crate::failure::Failure;

/// Stops at the first failure.
pub fn run_in_order<T: Send>(
    count: u32,
    unit: &'static str,
    play: impl Fn(u32) -> Result<T, Failure> + Sync,
    mut report: impl FnMut(T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let progress = output::progress(count.into(), unit);
    let next = AtomicU32::new(0);
    let outcome = std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..rayon::current_num_threads() {
            let (sender, next, play) = (sender.clone(), &next, &play);
            scope.spawn(move || {
                let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                indexes.take_while(|&index| index < count).try_for_each(|index| sender.send((index, play(index))).ok())
            });
        }
        drop(sender);
        let (mut early, mut reported) = (BTreeMap::new(), 0);
        for (index, result) in results {
            progress.inc(1);
            early.insert(index, result);
            while let Some(result) = early.remove(&reported) {
                progress.suspend(|| report(result?))?;
                reported += 1;
            }
        }
        Ok(())
    });
    progress.finish_and_clear();
    outcome
}
