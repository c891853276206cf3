//! Long work, done a slice in each frame. A slice uses every thread that there is, and a browser has one.

use std::time::Duration;

use rayon::prelude::*;
use web_time::Instant;

const SHORTEST_SLICE: Duration = Duration::from_millis(80);
const LONGEST_SLICE: Duration = Duration::from_millis(400);

/// Numbered tasks, and how far they have got.
pub struct Job {
    tasks: usize,
    done: usize,
    stopped_at: Option<Instant>,
}

impl Job {
    pub fn new(tasks: usize) -> Self {
        Self { tasks, done: 0, stopped_at: None }
    }

    pub fn is_done(&self) -> bool {
        self.done == self.tasks
    }

    /// Runs the next tasks, and returns their results in order.
    pub fn advance<T: Send>(&mut self, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
        // Where frames are slow, short slices would spend most of the wait on drawing.
        let slice = self.stopped_at.map_or(SHORTEST_SLICE, |stopped| stopped.elapsed() * 3);
        let results = self.advance_for(slice.clamp(SHORTEST_SLICE, LONGEST_SLICE), task);
        self.stopped_at = Some(Instant::now());
        results
    }

    /// Always runs one task, and starts no other after `slice`.
    fn advance_for<T: Send>(&mut self, slice: Duration, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let (first, started) = (self.done, Instant::now());
        let due = (first..self.tasks).take_while(|&index| index == first || started.elapsed() < slice);
        let mut results: Vec<_> = due.fuse().par_bridge().map(|index| (index, task(index))).collect();
        results.sort_unstable_by_key(|&(index, _)| index);
        self.done += results.len();
        results.into_iter().map(|(_, result)| result).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_stops_when_its_time_is_up_and_goes_on_from_there() {
        let mut job = Job::new(4);
        assert_eq!(job.advance_for(Duration::ZERO, |task| task * 10), [0]);
        assert!(!job.is_done());
        assert_eq!(job.advance_for(Duration::MAX, |task| task * 10), [10, 20, 30]);
        assert!(job.is_done());
    }
}
