//! What the end of a match means for this player.

use antfront_client_core::{Control, GameView};
use antfront_format::replay::{End, EndReason};
use antfront_sim::TeamId;
use antfront_sim::clock::Clock;
use bevy_egui::egui::Color32;

use super::players::names;
use crate::model::words;
use crate::theme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Victory,
    Draw,
    Defeat,
    /// The player only watched, or the match was stopped.
    Over,
}

impl Outcome {
    pub fn of(game: &GameView, end: End) -> Self {
        let my_team = game.colony.map(|colony| game.players[colony.index()].team);
        Self::judge(my_team, end.winner, &tied_teams(game, end))
    }

    fn judge(my_team: Option<TeamId>, winner: Option<TeamId>, tied: &[TeamId]) -> Self {
        match (winner, my_team) {
            (None, _) if tied.is_empty() => Self::Over,
            (None, None) => Self::Draw,
            (None, Some(mine)) if tied.contains(&mine) => Self::Draw,
            (Some(_), None) => Self::Over,
            _ if winner == my_team => Self::Victory,
            _ => Self::Defeat,
        }
    }

    pub fn title(self) -> (&'static str, Color32) {
        match self {
            Self::Victory => ("Victory", theme::ACCENT),
            Self::Draw => ("Draw", theme::TEXT),
            Self::Defeat => ("Defeat", theme::BAD),
            Self::Over => ("Match over", theme::TEXT),
        }
    }
}

/// Those that share first place in a match that was played out and has no winner.
pub fn tied_teams(game: &GameView, end: End) -> Vec<TeamId> {
    let was_played_out = end.by.is_played_out() || end.by == EndReason::Resignation;
    if end.winner.is_some() || !was_played_out {
        return Vec::new();
    }
    game.world.leaders(|colony| game.players[colony.index()].control != Control::Resigned)
}

fn team_name(game: &GameView, team: TeamId) -> String {
    let members = game.players.iter().zip(names(game)).filter(|(player, _)| player.team == team);
    match &members.collect::<Vec<_>>()[..] {
        [(_, alone)] => alone.clone(),
        _ => format!("Team {}", team.0),
    }
}

pub fn how_it_ended(game: &GameView, end: End) -> String {
    if let Some(of_challenge) = super::medal::how_it_ended(game, end) {
        return of_challenge;
    }
    let (time, winner) = (Clock(end.tick), end.winner.map(|team| team_name(game, team)));
    let tied: Vec<_> = tied_teams(game, end).into_iter().map(|team| team_name(game, team)).collect();
    match (end.by, winner) {
        (EndReason::Queen, Some(winner)) => format!("{winner} had the last queen alive, at {time}."),
        (EndReason::Harvest, Some(winner)) => format!("{winner} had the larger harvest, at {time}."),
        (EndReason::Countdown, Some(winner)) => format!("{winner} held the lead through the countdown, at {time}."),
        (EndReason::Goal, Some(winner)) => format!("{winner} won, at {time}."),
        (EndReason::Resignation, Some(winner)) => format!("{winner} won by resignation, at {time}."),
        (EndReason::Host, _) => format!("The host ended the match at {time}."),
        (EndReason::Abandoned, _) => format!("Every player had left by {time}."),
        (EndReason::Fault, _) => format!("A fault in the server stopped the match at {time}."),
        (_, None) if tied.is_empty() => format!("Nobody was ahead at {time}."),
        (_, None) => format!("{} tied, at {time}.", words::list(&tied)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_a_draw_only_for_those_who_are_in_it() {
        let tied = [TeamId(2), TeamId(3)];
        assert_eq!(Outcome::judge(Some(TeamId(1)), None, &tied), Outcome::Defeat);
        assert_eq!(Outcome::judge(Some(TeamId(2)), None, &tied), Outcome::Draw);
        assert_eq!(Outcome::judge(None, None, &tied), Outcome::Draw);
        assert_eq!(Outcome::judge(Some(TeamId(1)), None, &[]), Outcome::Over);
    }
}
