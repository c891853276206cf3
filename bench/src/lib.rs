//! What the benchmarks share.

use std::path::Path;
use std::time::Instant;

use antfront_tests::programs::Running;

/// How long some work takes.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed().as_secs_f64()
}

/// What a program has taken so far. It is read from /proc, so it needs Linux.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub memory_mb: f64,
    pub threads: f64,
    pub files: usize,
    pub cpu_seconds: f64,
}

impl Usage {
    pub fn of(program: &Running) -> Self {
        let folder = Path::new("/proc").join(program.id().to_string());
        let [status, stat] = ["status", "stat"].map(|name| std::fs::read_to_string(folder.join(name)).unwrap());
        let field =
            |name| status.split(name).nth(1).unwrap().split_whitespace().next().unwrap().parse::<f64>().unwrap();
        let hundredths: f64 = stat.split(' ').skip(13).take(2).map(|time| time.parse::<f64>().unwrap()).sum();
        let files = folder.join("fd").read_dir().unwrap().count();
        Self { memory_mb: field("VmRSS:") / 1024.0, threads: field("Threads:"), files, cpu_seconds: hundredths / 100.0 }
    }
}
