//! The result of a challenge: the medal, which is kept, and how it compares with the player's best.

use antfront_client_core::store::Store;
use antfront_client_core::{Best, Control, GameView, Medals};
use antfront_format::replay::End;
use antfront_sim::challenge::{Measure, Medal, PLAYERS};
use antfront_sim::clock::Clock;
use bevy_egui::egui::Ui;

use crate::theme;
use crate::widgets::challenge;

pub fn earned(game: &GameView) -> Option<Medal> {
    game.world.standing()?.medal
}

/// Gives the best from before. A watcher earns nothing, and nor does a player who had left it to a bot.
pub fn keep(game: &GameView, store: &dyn Store) -> Result<Option<Best>, String> {
    let has_played = game.colony.is_some_and(|colony| game.players[colony.index()].control == Control::Person);
    if has_played { Medals::record(store, &game.world) } else { Ok(None) }
}

/// None unless a challenge was played out.
pub fn how_it_ended(game: &GameView, end: End) -> Option<String> {
    let (played, standing) = game.world.challenge().zip(game.world.standing()).filter(|_| end.by.is_played_out())?;
    let (time, score) = (Clock(end.tick), played.measure.in_words(standing.score));
    let is_alive = game.world.colonies().iter().any(|colony| colony.team == PLAYERS && colony.is_alive());
    Some(match (end.winner == Some(PLAYERS), played.measure) {
        (true, Measure::Time) => format!("{}: done at {time}.", played.title),
        (true, _) => format!("{}: done at {time}, with {score}.", played.title),
        (false, Measure::Waves) => format!("{}: the last queen fell at {time}, after {score}.", played.title),
        (false, _) if is_alive => {
            format!("{}: time ran out, at {} of {}.", played.title, standing.progress, played.amount)
        }
        (false, _) => format!("{}: the last queen fell at {time}.", played.title),
    })
}

pub fn card(ui: &mut Ui, game: &GameView, best_before: Option<Best>) {
    let Some(played) = game.world.challenge() else { return };
    theme::caption(ui, "Medals");
    challenge::medals(ui, played, earned(game));
    if let Some(best) = best_before {
        theme::note(ui, &format!("Your best before: {}.", challenge::best_in_words(played, best)));
    }
    if earned(game) < Some(Medal::Gold) {
        theme::note(ui, &played.brief);
    }
}
