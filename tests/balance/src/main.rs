//! The program behind `scripts/balance`.

use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;

use antfront_balance::{Group, League, Player, Search, Tally, Vary, Venue, percent};
use antfront_sim::text_file::TextFile;
use antfront_sim::{MAX_COLONIES, Rules, TeamId};
use clap::{Parser, Subcommand, ValueEnum, value_parser};

/// A player is a bot, `drip`, `spreader` or `wall`, with any changes after colons: `pulser:wave=900:flicks`.
#[derive(Parser)]
#[command(name = "balance")]
struct Cli {
    /// Tries another balance table
    #[arg(long, global = true, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The first seed
    #[arg(long, global = true, default_value_t = 1)]
    seed: u32,
    /// Games for each figure or pair
    #[arg(long, global = true, default_value_t = 102, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Measures the targets of docs/balance.md, and fails if one is missed
    Targets {
        /// Only these
        #[arg(value_enum)]
        groups: Vec<Group>,
    },
    /// Plays each of these against each other
    Duels {
        #[arg(num_args = 2.., required = true)]
        players: Vec<Player>,
        /// Only the first against each of the others
        #[arg(long)]
        challenger: bool,
    },
    /// Plays these in one free-for-all, always in the same seats
    Seats {
        #[arg(num_args = 2..=MAX_COLONIES, required = true)]
        players: Vec<Player>,
    },
    /// Breeds bots to beat these, and then plays the best on fresh seeds
    Search {
        #[arg(default_value = "adaptive-hard")]
        targets: Vec<Player>,
        #[arg(long, value_enum, default_value_t = Vary::All)]
        vary: Vary,
        #[arg(long, default_value_t = 12, value_parser = value_parser!(u32).range(1..=1000))]
        generations: u32,
        #[arg(long, default_value_t = 24, value_parser = value_parser!(u32).range(2..=1000))]
        candidates: u32,
    },
}

fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn run(Cli { rules, seed, games, task }: Cli) -> Result<ExitCode, Box<dyn std::error::Error>> {
    let rules = match rules {
        Some(path) => {
            let file = File::open(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
            Rules::from_file(&TextFile::read(path.display(), file)?)?
        }
        None => Rules::default(),
    };
    let venue = Venue { rules, first_seed: seed.into(), rounds_played: 0 };
    match task {
        Task::Targets { groups } => {
            let groups = if groups.is_empty() { Group::value_variants() } else { &groups };
            let figures = groups.iter().flat_map(|group| group.measure(&venue, games));
            let missed = figures.inspect(|figure| println!("{figure}")).filter(|figure| !figure.is_met()).count();
            return Ok(ExitCode::from(u8::from(missed > 0)));
        }
        Task::Duels { players, challenger } => println!("{}", League::play(&venue, &players, games, challenger)),
        Task::Seats { players } => {
            if players.len() > 2 && players.iter().any(|player| player.recipe().is_none()) {
                return Err("`drip`, `spreader` and `wall` play only duels".into());
            }
            let games = venue.free_for_all(&players, games);
            let wins = |seat: usize| games.iter().filter(|game| game.winner == Some(TeamId(seat as u8))).count();
            println!("Wins by seat: {:?}\n{}", Vec::from_iter((1..=players.len()).map(wins)), Tally::of(&games));
        }
        Task::Search { targets, vary, generations, candidates } => {
            let search = Search { venue, targets, vary, candidates: candidates as usize };
            search_and_confirm(&search, generations, games);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn search_and_confirm(search: &Search, generations: u32, games: u32) {
    let survivors = search.run(generations as usize, |generation, living| {
        eprintln!("Generation {}: the best has won {} of {}", generation + 1, living[0].wins, living[0].games);
    });
    for candidate in survivors.iter().take(5) {
        println!("{} of {}: {}", candidate.wins, candidate.games, candidate.player);
    }
    // The games that chose it flatter it.
    let fresh = search.venue.after(2 * generations * search.candidates as u32);
    let players: Vec<Player> = [survivors[0].player].into_iter().chain(search.targets.iter().copied()).collect();
    let (wins, games) = League::play(&fresh, &players, games, true).score(0, |_| true);
    println!("The first won {}% of {games} games on fresh seeds", percent(wins, games));
}
