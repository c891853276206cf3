//! Each of some players against each other.

use std::fmt;

use crate::{Game, Player, Series, Tally, Venue, percent};

pub struct League {
    players: Vec<Player>,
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
        Self { players: players.to_vec(), pairs: pairs.zip(0..).map(series).collect() }
    }

    pub fn games(&self) -> Vec<Game> {
        self.pairs.iter().flat_map(|(_, series)| series.0.iter().copied()).collect()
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

/// A row for each player, with the percentage that it won against each and against all. Then each pair's pace.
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
        write!(f, "All: {}", Tally::of(&self.games()))
    }
}
