//! `antfront tournament`: plays bots against each other, to show whether the game is balanced.

pub mod game;
mod table;

use std::path::PathBuf;

use antfront_sim::bots::Strategy;
use antfront_sim::{MAX_COLONIES, MapKind, MapPlan, Percent, Size};

use self::game::Fixture;
use super::{batch, input, output};
use crate::failure::Failure;

const MAX_BOTS: usize = 20;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The bots, each of which plays every other. A bot named alone plays itself [default: the baselines and styles]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    bots: Vec<Strategy>,
    /// Play only the games of this bot against each of the others
    #[arg(long, value_name = "NAME")]
    challenger: Option<Strategy>,
    /// Games for each pair, with sides swapped each game
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// Colonies in a game, each for itself. With more than 2, the bots take the seats in turn, and move up one each
    /// game
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=MAX_COLONIES as i64))]
    seats: u8,
    /// One of the maps that `antfront maps` lists, a file, or all for each in turn [default: meadow, passes and pond
    /// in turn]
    #[arg(long, value_name = "NAME-OR-FILE")]
    map: Option<String>,
    /// How many ants there are: normal, large or vast
    #[arg(long, default_value_t)]
    size: Size,
    /// Each seat's income. 100 is even. It stays with the seat when the bots change sides
    #[arg(long, value_name = "PERCENT,…", value_delimiter = ',', value_parser = Percent::handicap)]
    handicap: Vec<Percent>,
    /// The first game's seed. Each further game of a pair adds 1
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A balance table to use in place of the default
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Keep each game's replay in this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Print one JSON object for each game, in place of the table
    #[arg(long)]
    json: bool,
}

/// Those that are played in turn.
fn maps(word: Option<&str>) -> Result<Vec<MapPlan>, Failure> {
    Ok(match word {
        None => MapKind::ALL.map(MapPlan::from).into(),
        Some(word) if word.trim().eq_ignore_ascii_case("all") => MapPlan::built_in().into(),
        Some(word) => vec![input::chosen(word, MapPlan::from_file)?],
    })
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.bots.len() > MAX_BOTS {
        return Err(Failure::input(format!("--bots names {} bots, and the limit is {MAX_BOTS}", args.bots.len())));
    }
    if args.handicap.len() > usize::from(args.seats) {
        return Err(Failure::input(format!(
            "--handicap names {} incomes for {} seats",
            args.handicap.len(),
            args.seats
        )));
    }
    let (rules, maps) = (input::rules(args.rules.as_deref())?, maps(args.map.as_deref())?);
    if let Some(folder) = &args.record {
        let cannot = |error| Failure::input(format!("cannot create {}: {error}", folder.display()));
        std::fs::create_dir_all(folder).map_err(cannot)?;
    }
    let (line_ups, seats) = (line_ups(&args), u32::from(args.seats));

    let play = |index: u32| {
        let (bots, round) = (&line_ups[(index / args.games) as usize], index % args.games);
        let fixture = Fixture {
            bots: bots.iter().copied().cycle().skip(round as usize % bots.len()).take(seats as usize).collect(),
            map: &maps[(round / seats) as usize % maps.len()],
            size: args.size,
            handicaps: &args.handicap,
            seed: args.seed.wrapping_add(round.into()),
        };
        fixture.play(&rules, args.record.as_deref())
    };
    let mut games = Vec::new();
    batch::run_in_order(line_ups.len() as u32 * args.games, "games", play, |game| {
        if args.json {
            return output::json(&game);
        }
        games.push(game);
        Ok(())
    })?;
    if args.json { Ok(()) } else { output::line(table::summary(&games)) }
}

/// The bots that meet: each pair in duels, and all of them otherwise.
fn line_ups(args: &Args) -> Vec<Vec<Strategy>> {
    let bots = if args.bots.is_empty() { &Strategy::ALL[..7] } else { &args.bots };
    match (args.challenger, bots) {
        _ if args.seats > 2 => vec![args.challenger.iter().chain(bots).copied().collect()],
        (Some(challenger), _) => bots.iter().map(|&bot| vec![challenger, bot]).collect(),
        (None, &[alone]) => vec![vec![alone]],
        (None, _) => {
            let later = |index: usize| bots[index + 1..].iter().map(move |&other| vec![bots[index], other]);
            (0..bots.len()).flat_map(later).collect()
        }
    }
}
