//! The program behind `scripts/balance`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use antfront_balance::{Group, League, Player, Search, Tally, Vary, Venue, percent, solution};
use antfront_sim::challenge::ChallengePlan;
use antfront_sim::text_file::{TextFile, named_or_file};
use antfront_sim::{MAX_COLONIES, MapPlan, Rules, Setup, Size, TeamId, Trait};
use clap::{Parser, Subcommand, ValueEnum, value_parser};

/// A player is a bot, `drip`, `spreader` or `wall`, with any changes after colons: `pulser:wave=900:flicks`.
#[derive(Parser)]
#[command(name = "balance")]
struct Cli {
    /// Tries another balance table
    #[arg(long, global = true, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Plays only this map, by its name or its file. Give it again for more
    #[arg(long, global = true, value_name = "NAME-OR-FILE")]
    map: Vec<String>,
    /// Offers these traits whatever the seed
    #[arg(long, global = true, value_name = "NAME,…", value_delimiter = ',')]
    traits: Vec<Trait>,
    /// The size of each match
    #[arg(long, global = true, default_value_t = Size::Normal)]
    size: Size,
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
    /// Plays a challenge with a list of commands, and with each single order. With players, plays those instead
    Challenge {
        #[arg(value_name = "NAME-OR-FILE")]
        challenge: String,
        players: Vec<Player>,
        /// A file with a command on each line, as in tests/balance/solutions
        #[arg(long, value_name = "FILE")]
        commands: Vec<PathBuf>,
    },
    /// Prints the commands that a player gives in a challenge, as a list for `challenge --commands`
    Record {
        #[arg(value_name = "NAME-OR-FILE")]
        challenge: String,
        player: Player,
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

type Failure = Box<dyn std::error::Error>;

fn open(path: &Path) -> Result<TextFile, Failure> {
    let file = File::open(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(TextFile::read(path.display(), file)?)
}

fn run(Cli { rules, map, traits, size, seed, games, task }: Cli) -> Result<ExitCode, Failure> {
    let rules = match rules {
        Some(path) => Rules::from_file(&open(&path)?)?,
        None => Rules::default(),
    };
    let maps = map.iter().map(|map| Ok(named_or_file(map, |path| File::open(path), MapPlan::from_file)?.0));
    let maps = maps.collect::<Result<_, Failure>>()?;
    let venue = Venue { rules, first_seed: seed.into(), maps, traits, size, ..Venue::default() };
    for map in venue.maps() {
        Setup::generate(venue.rules.clone(), map, (1..=MAX_COLONIES as u8).map(TeamId).collect(), 0)?.at_size(size)?;
    }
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
        Task::Challenge { challenge, players, commands } => {
            let (plan, _) = named_or_file(&challenge, |path| File::open(path), ChallengePlan::from_file)?;
            try_challenge(Venue { challenge: Some(plan.clone()), ..venue }, &plan, &players, &commands, games)?;
        }
        Task::Record { challenge, player } => {
            let (plan, _) = named_or_file(&challenge, |path| File::open(path), ChallengePlan::from_file)?;
            print!("{}", solution::record(&plan, player));
        }
        Task::Search { targets, vary, generations, candidates } => {
            let search = Search { venue, targets, vary, candidates: candidates as usize };
            search_and_confirm(&search, generations, games);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn try_challenge(
    venue: Venue,
    plan: &ChallengePlan,
    players: &[Player],
    lists: &[PathBuf],
    games: u32,
) -> Result<(), Failure> {
    plan.setup(players.len().max(1), 0)?;
    if !players.is_empty() {
        let standings = venue.free_for_all(players, games).into_iter().filter_map(|game| game.standing);
        let mut scores: Vec<u32> = standings.map(|standing| standing.score).collect();
        scores.sort_unstable();
        println!("Scores: {scores:?}");
        return Ok(());
    }
    for path in lists {
        let commands = solution::read(open(path)?.text()).map_err(|cause| format!("{}, {cause}", path.display()))?;
        println!("{}: {}", path.display(), solution::play(plan, &commands));
    }
    for (command, attempt) in solution::single_orders(plan).iter().take(3) {
        println!("Only \"{command}\": {attempt}");
    }
    Ok(())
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
