//! The targets for digging, handicaps and Survival.

use antfront_sim::bots::{Recipe, Strategy};
use antfront_sim::challenge::PLAYERS;
use antfront_sim::{Caste, Percent, Trait};

use crate::figure::{Figure, duel};
use crate::{League, Player, Venue, percent};

const HARD: Recipe = Strategy::AdaptiveHard.recipe();

pub(crate) fn digging(venue: &Venue, games: u32) -> Vec<Figure> {
    // A mix in which every caste has a part. A trait is offered in half of its caste's games, against four others.
    let digging_first = |chamber| Player::Bot(Recipe { first_chamber: Some(chamber), mix: [40, 17, 28, 15], ..HARD });
    let league = League::play(venue, &Caste::ALL.map(digging_first), (games / 2).next_multiple_of(2), false);
    let of_trait = |gift: Trait| {
        let (wins, played) = league.score_of_trait(gift);
        Figure::percent(format_args!("{gift}, dug first, wins of {played} games"), percent(wins, played), 35..=65)
    };
    let mut figures: Vec<Figure> = Trait::all().map(of_trait).collect();
    figures.push(duel(venue, games, [Recipe { chambers: 0, ..HARD }, HARD].map(Player::Bot), 0..=39));
    figures.push(duel(
        venue,
        games,
        [Recipe { dig_seconds: 0, ..HARD }, Strategy::Rusher.recipe()].map(Player::Bot),
        0..=40,
    ));
    figures
}

pub(crate) fn terms(venue: &Venue, games: u32) -> Vec<Figure> {
    let hard = Player::Bot(HARD);
    let wins = Venue { handicap: Percent(150), ..venue.clone() }.duels(hard, hard, games).percent();
    let survival = Venue { challenge: "survival".parse().ok(), ..venue.clone() };
    let finished = survival.free_for_all(&[hard; 2], games).iter().filter(|game| game.winner == Some(PLAYERS)).count();
    let standings = survival.free_for_all(&[Player::Wall], games).into_iter().filter_map(|game| game.standing);
    let last_wave = standings.map(|standing| standing.score as usize + 1).max().unwrap_or(0);
    vec![
        Figure::percent(format_args!("{hard} at 150% beats itself"), wins, 75..=100),
        Figure::percent(format_args!("two of {hard} finish Survival"), percent(finished, games as usize), 20..=70),
        Figure::count("the last wave of Survival that wall falls to", last_wave, 1..=6),
    ]
}
