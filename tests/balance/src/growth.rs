//! The targets for digging, handicaps and Survival.

use antfront_sim::bots::{Recipe, Strategy};
use antfront_sim::challenge::PLAYERS;
use antfront_sim::{Caste, Percent, Trait};

use crate::figure::{Figure, duel};
use crate::{League, Player, Venue, percent};

const HARD: Recipe = Strategy::AdaptiveHard.recipe();

/// Every caste has a part in it.
const EVEN_MIX: [u32; 4] = [40, 17, 28, 15];

pub(crate) fn traits(venue: &Venue, games: u32) -> Vec<Figure> {
    // The mix hardly answers the rival's, so that the trait decides. A trait is offered in half of its caste's games, against four others.
    let digging_first =
        |chamber| Player::Bot(Recipe { first_chamber: Some(chamber), mix: EVEN_MIX, answers: 12, ..HARD });
    let league = League::play(venue, &Caste::ALL.map(digging_first), (games / 2).next_multiple_of(2), false);
    let of_trait = |gift: Trait| {
        let (wins, played) = league.score_of_trait(gift);
        Figure::percent(format_args!("{gift}, dug first, wins of {played} games"), percent(wins, played), 35..=65)
    };
    Trait::all().map(of_trait).collect()
}

pub(crate) fn digging(venue: &Venue, games: u32) -> Vec<Figure> {
    let (never, at_once) = (Recipe { chambers: 0, ..HARD }, Recipe { dig_seconds: 0, ..HARD });
    let mut figures = vec![
        duel(venue, games, [never, HARD].map(Player::Bot), 0..=39),
        duel(venue, games, [at_once, Strategy::Rusher.recipe()].map(Player::Bot), 0..=40),
    ];
    // One army, with one trait or the other, against a rival of spitters and a rival of soldiers.
    let venue = Venue { traits: vec![Trait::LongShot, Trait::DoorHead], ..venue.clone() };
    let with = |chamber, mix| {
        Player::Bot(Recipe { chambers: 1, first_chamber: Some(chamber), mix, ..Strategy::Pulser.recipe() })
    };
    for (mostly, mix, [better, worse]) in [
        (Caste::Spitter, [45, 0, 55, 0], [Trait::LongShot, Trait::DoorHead]),
        (Caste::Soldier, [85, 0, 15, 0], [Trait::DoorHead, Trait::LongShot]),
    ] {
        let wins = |gift: Trait| venue.duels(with(gift.caste(), EVEN_MIX), with(mostly, mix), games / 2).percent();
        let (more, fewer) = (wins(better), wins(worse));
        let name = format_args!("more wins against {mostly}s with {better} than the {fewer}% with {worse}");
        figures.push(Figure::percent(name, more.saturating_sub(fewer), 10..=100));
    }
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
