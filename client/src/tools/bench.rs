//! `antfront bench`: times the real tick on a field full of fighting ants.

use std::path::PathBuf;
use std::time::Instant;

use antfront_sim::scenario::{self, MAX_LOAD_ANTS};
use antfront_sim::{AntState, Caste, Kernels, TICKS_PER_SECOND, TickInputs};
use serde::Serialize;

use super::output;
use super::trace::Trace;
use crate::failure::Failure;

const WARM_UP_TICKS: u32 = 60;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// How many soldiers fight
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(2..=i64::from(MAX_LOAD_ANTS)))]
    ants: u32,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Use the plain code in place of the CPU's vector instructions
    #[arg(long)]
    scalar: bool,
    /// Use these vector instructions, such as avx2, in place of the best that the CPU has
    #[arg(long, value_name = "NAME", conflicts_with = "scalar", value_parser = kernels)]
    simd: Option<Kernels>,
    /// How many ticks to time, after 60 that are not
    #[arg(long, default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    ticks: u32,
    /// Write the last tick as a trace
    #[arg(long, value_name = "FILE.csv")]
    positions: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Timing {
    ants: u32,
    threads: usize,
    simd: &'static str,
    ns_per_ant_tick: f64,
    biting_share: f64,
    hash: String,
}

fn kernels(name: &str) -> Result<Kernels, String> {
    let names = || Vec::from_iter(Kernels::all().map(Kernels::name)).join(", ");
    Kernels::all().find(|it| it.name().eq_ignore_ascii_case(name)).ok_or_else(|| format!("this CPU has {}", names()))
}

pub fn run(args: Args) -> Result<(), Failure> {
    let trace = args.positions.as_deref().map(Trace::create).transpose()?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into()).build();
    let pool = pool.map_err(|error| Failure::job(format!("cannot start the threads: {error}. Ask for fewer")))?;
    let kernels = if args.scalar { Kernels::PLAIN } else { args.simd.unwrap_or_else(Kernels::best) };
    let mut world = scenario::melee(args.ants, &[Caste::Soldier]);
    world.use_kernels(kernels);

    let progress = output::progress((WARM_UP_TICKS + args.ticks).into(), "ticks");
    let mut time = |ticks: u32| {
        let start = Instant::now();
        for _ in 0..ticks {
            world.step(&TickInputs::default());
            progress.inc(1);
        }
        start.elapsed()
    };
    let elapsed = pool.install(|| {
        time(WARM_UP_TICKS);
        time(args.ticks)
    });
    progress.finish_and_clear();
    if let Some(mut trace) = trace {
        trace.write_frame(&world)?;
        trace.finish()?;
    }

    let biting = world.ants().iter().filter(|ant| ant.state == AntState::Bite).count();
    let timing = Timing {
        ants: args.ants,
        threads: pool.current_num_threads(),
        simd: kernels.name(),
        ns_per_ant_tick: elapsed.as_nanos() as f64 / f64::from(args.ants) / f64::from(args.ticks),
        biting_share: biting as f64 / f64::from(args.ants),
        hash: world.hash().to_string(),
    };
    if args.json {
        return output::json(&timing);
    }
    let Timing { ants, threads, simd, ns_per_ant_tick, biting_share, hash } = timing;
    let ticks_per_second = 1e9 / ns_per_ant_tick / f64::from(ants);
    output::line(format_args!(
        "{ants} ants, {threads} thread(s), {simd}: {ns_per_ant_tick:.1} ns per ant-tick, {ticks_per_second:.1} ticks a \
         second ({:.1} × real time), {:.1}% biting, hash {hash}",
        ticks_per_second / f64::from(TICKS_PER_SECOND),
        100.0 * biting_share,
    ))
}
