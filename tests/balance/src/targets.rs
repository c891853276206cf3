//! The figures that the rules must reach, each with the games that measure it.

use std::collections::BTreeSet;

use antfront_sim::bots::{Recipe, Strategy};
use antfront_sim::{TICKS_PER_SECOND, TeamId};

use crate::figure::{Figure, duel};
use crate::growth;
use crate::{League, Player, Tally, Venue, percent};

/// Figures that are measured together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Group {
    /// The five styles and `adaptive-hard`, each against each: who wins, and at what pace
    Styles,
    /// The tricks that beat revision 1
    Rivals,
    /// Whether quick hands win
    Reflexes,
    /// The levels of `adaptive`, and `open`
    Levels,
    /// Whether each caste has a use
    Castes,
    /// Equal bots in matches of 2, 3, 4 and 8
    Seats,
    /// Whether each trait is worth digging first
    Traits,
    /// Whether digging is worth its time, and the best trait depends on the rival
    Digging,
    /// A handicap, and Survival
    Terms,
}

impl Group {
    /// Each figure rests on at least this many games.
    pub fn measure(self, venue: &Venue, games: u32) -> Vec<Figure> {
        match self {
            Self::Styles => styles(venue, games),
            Self::Rivals => rivals(venue, games),
            Self::Reflexes => reflexes(venue, games),
            Self::Levels => levels(venue, games),
            Self::Castes => castes(venue, games),
            Self::Traits => growth::traits(venue, games),
            Self::Digging => growth::digging(venue, games),
            Self::Terms => growth::terms(venue, games),
            Self::Seats => [2, 3, 4, 8].into_iter().flat_map(|colonies| seats(venue, colonies, games)).collect(),
        }
    }
}

fn styles(venue: &Venue, games: u32) -> Vec<Figure> {
    let players: Vec<Player> = [Strategy::AdaptiveHard].into_iter().chain(Strategy::STYLES).map(Player::from).collect();
    let league =
        League::play(venue, &players, games.div_ceil(4).next_multiple_of(2 * venue.maps().len() as u32), false);
    eprintln!("{league}");
    let pace = Tally::of(&league.games());
    let mut figures = vec![
        Figure::seconds("the median duel", pace.median_seconds, 300..=600),
        Figure::percent("duels that end with a queen's death", pace.by_queen, 34..=100),
        Figure::percent("duels with a lead", pace.with_lead, 50..=100),
        Figure::percent("the median match that follows its lead", pace.median_tail, 0..=30),
        Figure::percent("leads that lose", pace.leads_lost, 10..=35),
        Figure::percent("duels in which a creature dies", pace.with_kill, 70..=100),
        Figure::percent("of those, duels that the first to kill one wins", pace.won_by_first_kill, 0..=70),
    ];
    let (wins, played) = league.score(0, |_| true);
    figures.push(Figure::percent(format_args!("{} beats the styles", players[0]), percent(wins, played), 60..=100));
    let best_on = |map: usize| (1..players.len()).max_by_key(|&style| league.on_map(map).score(style, |_| true).0);
    let best: BTreeSet<_> = (0..venue.maps().len()).map(best_on).collect();
    figures.push(Figure::count("styles that are the best on some map", best.len(), 2..=5));

    // The games that chose a counter flatter it, so it plays again on fresh seeds.
    let fresh = venue.after(league.games().len() as u32);
    for style in 1..players.len() {
        let wins = |&other: &usize| league.score(other, |loser| loser == style).0;
        let counter = (1..players.len()).max_by_key(wins).unwrap_or(style);
        figures.push(duel(&fresh, games, [players[counter], players[style]], 55..=100));
    }
    figures
}

fn rivals(venue: &Venue, games: u32) -> Vec<Figure> {
    let [hard, open] = [Strategy::AdaptiveHard, Strategy::Open].map(Player::from);
    let tricks = [Player::Drip(0), Player::Drip(30), Player::Drip(90), Player::Drip(200), Player::Spreader];
    let mut figures: Vec<Figure> = tricks.map(|trick| duel(venue, games, [trick, hard], 0..=40)).into();
    figures.extend([Player::Drip(30), Player::Spreader].map(|trick| duel(venue, games, [trick, open], 60..=100)));

    let sieges = venue.duels(hard, Player::Wall, games);
    let longest = sieges.0.iter().map(|game| game.ticks / TICKS_PER_SECOND).max().unwrap_or(0);
    figures.push(Figure::percent(format_args!("{hard} beats wall"), sieges.percent(), 100..=100));
    figures.push(Figure::seconds("the longest that wall lasts", longest as usize, 0..=480));
    figures
}

fn reflexes(venue: &Venue, games: u32) -> Vec<Figure> {
    let hard = Strategy::AdaptiveHard.recipe();
    let deciding_every = |reaction_ticks| Player::Bot(Recipe { reaction_ticks, ..hard });
    vec![
        duel(venue, games, [Player::Flicker(hard), Player::Bot(hard)], 0..=55),
        duel(venue, games, [5 * TICKS_PER_SECOND, TICKS_PER_SECOND / 2].map(deciding_every), 40..=100),
    ]
}

fn levels(venue: &Venue, games: u32) -> Vec<Figure> {
    let [easy, middle, hard] = [Strategy::AdaptiveEasy, Strategy::Adaptive, Strategy::AdaptiveHard].map(Player::from);
    let players: Vec<Player> = [Strategy::Open].into_iter().chain(Strategy::STYLES).map(Player::from).collect();
    let (wins, played) = League::play(venue, &players, games.div_ceil(5), true).score(0, |_| true);
    vec![
        duel(venue, games, [hard, middle], 70..=100),
        duel(venue, games, [middle, easy], 70..=100),
        Figure::percent(
            format_args!("a newcomer beats {easy}"),
            venue.duels(Player::NEWCOMER, easy, games).percent(),
            70..=100,
        ),
        Figure::percent("open beats the styles", percent(wins, played), 0..=24),
    ]
}

/// No mix is known to beat it by more than the noise. Soldiers, trap-jaws, spitters and majors.
const BEST_MIX: [u32; 4] = [40, 17, 28, 15];
/// Each caste is at least 15% of one of these.
const OTHER_MIXES: [[u32; 4]; 3] = [[55, 10, 25, 10], [35, 25, 28, 12], [38, 12, 28, 22]];

fn castes(venue: &Venue, games: u32) -> Vec<Figure> {
    let hatching = |mix| Player::Bot(Recipe { mix, ..Strategy::Pulser.recipe() });
    let figure = |mix: [u32; 4]| {
        let wins = venue.duels(hatching(mix), hatching(BEST_MIX), games).percent();
        Figure::percent(format_args!("the mix {mix:?} beats {BEST_MIX:?}"), wins, 45..=100)
    };
    OTHER_MIXES.map(figure).into()
}

fn seats(venue: &Venue, colonies: usize, games: u32) -> Vec<Figure> {
    let games = venue.free_for_all(&vec![Strategy::Pulser.into(); colonies], games);
    let winners: Vec<TeamId> = games.iter().filter_map(|game| game.winner).collect();
    // Three standard deviations, since 17 seats are looked at.
    let fair = 100.0 / colonies as f64;
    let noise = 3.0 * (fair * (100.0 - fair) / winners.len().max(1) as f64).sqrt();
    let seat = |seat: usize| {
        let wins = winners.iter().filter(|team| usize::from(team.0) == seat).count();
        let bounds = (fair - noise).ceil() as usize..=(fair + noise) as usize;
        Figure::percent(format_args!("seat {seat} of {colonies} wins"), percent(wins, winners.len()), bounds)
    };
    let median = Figure::seconds("the median free-for-all of four", Tally::of(&games).median_seconds, 0..=720);
    (1..=colonies).map(seat).chain((colonies == 4).then_some(median)).collect()
}
