//! `antfront simulate`: runs a scenario with no window.

mod picture;

use std::path::PathBuf;

use antfront_sim::clock::Clock;
use antfront_sim::{Switch, TeamId, TickInputs, World};
use indicatif::ProgressBar;
use serde::Serialize;

use super::trace::Trace;
use super::{batch, input, output};
use crate::failure::Failure;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// A scenario file, or the name of a built-in example such as `clash`
    scenario: PathBuf,
    /// The first run's seed. Each further run adds 1
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many times to run it
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// Rules to turn off: spread, jitter, prespread, relay, feel, director
    #[arg(long, value_name = "RULE,…", value_delimiter = ',')]
    off: Vec<Switch>,
    /// A balance table to use in place of the default
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Write every ant's place and state to this file
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Ticks between the trace's frames
    #[arg(long, value_name = "TICKS", default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
    /// Draw the last tick, with the trails that led to it
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    /// Stop at this time (or after this many seconds), if the scenario has not ended by then
    #[arg(long, value_name = "M:SS")]
    until: Option<Clock>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Run {
    seed: u64,
    ticks: u32,
    winner: Option<TeamId>,
    survivors: Vec<u32>,
    hash: String,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.runs > 1 && (args.trace.is_some() || args.picture.is_some()) {
        return Err(Failure::input(
            "--trace and --picture take a single run. Leave out --runs, and pick one by --seed",
        ));
    }
    let scenario = input::scenario(&args.scenario)?;
    let mut rules = input::rules(args.rules.as_deref())?;
    args.off.iter().for_each(|&rule| rules.swarm.set(rule, false));
    let start = |run: u32| {
        let world = scenario.world(rules.clone(), args.seed.wrapping_add(run.into()));
        world.map_err(|error| Failure::input(format!("{}: {error}", args.scenario.display())))
    };
    if args.runs == 1 {
        return report(&args, &watch(&args, start(0)?)?);
    }
    let play = |run: u32| {
        let mut world = start(run)?;
        while is_running(&args, &world) {
            world.step(&TickInputs::default());
        }
        Ok(Run::of(&world))
    };
    batch::run_in_order(args.runs, "runs", play, |run| report(&args, &run))
}

fn is_running(args: &Args, world: &World) -> bool {
    world.outcome().is_none() && args.until.is_none_or(|Clock(tick)| world.tick() < tick)
}

/// A single run, with its trace and picture.
fn watch(args: &Args, mut world: World) -> Result<Run, Failure> {
    let mut trace = args.trace.as_deref().map(Trace::create).transpose()?;
    let mut picture = args.picture.as_deref().map(picture::Picture::create).transpose()?;
    let progress: ProgressBar = output::progress(world.last_tick().into(), "ticks");
    loop {
        if let Some(trace) = trace.as_mut().filter(|_| world.tick().is_multiple_of(args.every)) {
            trace.write_frame(&world)?;
        }
        if let Some(picture) = &mut picture {
            picture.follow(&world);
        }
        if !is_running(args, &world) {
            break;
        }
        world.step(&TickInputs::default());
        progress.inc(1);
    }
    progress.finish_and_clear();
    trace.map(Trace::finish).transpose()?;
    picture.map(|picture| picture.finish(&world)).transpose()?;
    Ok(Run::of(&world))
}

impl Run {
    fn of(world: &World) -> Self {
        Self {
            seed: world.setup().seed,
            ticks: world.tick(),
            winner: world.outcome().and_then(|outcome| outcome.winner),
            survivors: world.survivors(),
            hash: world.hash().to_string(),
        }
    }
}

fn report(args: &Args, run: &Run) -> Result<(), Failure> {
    if args.json {
        return output::json(run);
    }
    let result = run.winner.map_or("no winner".into(), |team| format!("team {team} wins"));
    let Run { seed, ticks, survivors, hash, .. } = run;
    output::line(format_args!("seed {seed}: {result} at {}, survivors {survivors:?}, hash {hash}", Clock(*ticks)))
}
