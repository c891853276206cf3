//! Each of some players against each other.

use std::fmt;

use antfront_sim::{TeamId, Trait};

use crate::{Game, Player, Series, Tally, Venue, percent};

pub struct League {
    players: Vec<Player>,
    maps: Vec<String>,
    /// By the players' places in the list.
    pairs: Vec<([usize; 2], Series)>,
}

impl League {
    /// With `challenger`, only the pairs of the first player. Every pair has seeds of its own.
    pub fn play(venue: &Venue, players: &[Player], games: u32, challenger: bool) -> Self {
        let firsts = 0..if challenger { 1 } else { players.len() };
        let pairs = firsts.flat_map(|first| (first + 1..players.len()).map(move |second| [first, second]));
        let series = |(pair @ [first, second], index): ([usize; 2], u32)| {
            (pair, venue.after(index * games).duels(players[first], players[second], games))
        };
        let maps = venue.maps().iter().map(|map| map.name().into()).collect();
        Self { players: players.to_vec(), maps, pairs: pairs.zip(0..).map(series).collect() }
    }

    pub fn games(&self) -> Vec<Game> {
        self.pairs.iter().flat_map(|(_, series)| series.0.iter().copied()).collect()
    }

    pub fn on_map(&self, map: usize) -> Self {
        let pairs = self.pairs.iter().map(|(pair, series)| (*pair, series.on_map(map))).collect();
        Self { players: self.players.clone(), maps: self.maps.clone(), pairs }
    }

    /// The games that were won by digging this trait first, and those in which a rival dug another first.
    pub fn score_of_trait(&self, first: Trait) -> (usize, usize) {
        let seat_of = |game: &Game| match game.first_traits {
            [Some(one), Some(other)] if one != other => [one, other].iter().position(|&dug| dug == first),
            _ => None,
        };
        let games = self.games();
        let won = games.iter().filter_map(|game| Some(game.winner == Some(TeamId(seat_of(game)? as u8 + 1))));
        won.fold((0, 0), |(wins, games), is_won| (wins + usize::from(is_won), games + 1))
    }

    /// The games that `player` won against those of whom `counts` holds, and the games that they played.
    pub fn score(&self, player: usize, counts: impl Fn(usize) -> bool) -> (usize, usize) {
        let of_pair = |&([first, second], ref series): &([usize; 2], Series)| match player {
            _ if player == first && counts(second) => (series.wins(), series.0.len()),
            _ if player == second && counts(first) => (series.losses(), series.0.len()),
            _ => (0, 0),
        };
        self.pairs.iter().map(of_pair).fold((0, 0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1))
    }
}

/// A row for each player, with the percentage that it won against each and against all. Then each pair's pace,
/// each map's wins and pace, and the wins of each trait that was dug first.
impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cell = |(wins, games)| if games == 0 { "-".to_owned() } else { percent(wins, games).to_string() };
        for (row, player) in self.players.iter().enumerate() {
            for column in 0..self.players.len() {
                write!(f, "{:>4}", cell(self.score(row, |other| other == column)))?;
            }
            writeln!(f, " |{:>4}  {}. {player}", cell(self.score(row, |_| true)), row + 1)?;
        }
        for ([first, second], series) in &self.pairs {
            writeln!(f, "{} v {}: {}", first + 1, second + 1, Tally::of(&series.0))?;
        }
        for (map, name) in self.maps.iter().enumerate() {
            let there = self.on_map(map);
            let cells: Vec<String> = (0..self.players.len()).map(|row| cell(there.score(row, |_| true))).collect();
            writeln!(f, "{name}: {}; {}", cells.join(" "), Tally::of(&there.games()))?;
        }
        let traits: Vec<String> = Trait::all().map(|it| format!("{it} {}", cell(self.score_of_trait(it)))).collect();
        writeln!(f, "Dug first: {}", traits.join(", "))?;
        write!(f, "All: {}", Tally::of(&self.games()))
    }
}
