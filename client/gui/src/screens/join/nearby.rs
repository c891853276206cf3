//! The list of games on this network.

use antfront_format::protocol::Invite;
use bevy_egui::egui::{self, Align, Label, Ui};

use crate::model::shell::{Computer, NearbyGame, NearbySearch};
use crate::model::{Layout, words};
use crate::theme;
use crate::widgets::rows;

/// The search starts when the list is first shown.
#[derive(Default)]
pub struct Nearby(Option<Result<Box<dyn NearbySearch>, String>>);

impl Nearby {
    /// Returns the invite of the game that was picked.
    pub fn show(&mut self, ui: &mut Ui, computer: &dyn Computer, looking: &mut bool) -> Option<String> {
        if !*looking {
            theme::switch(ui, looking, "Look for nearby games");
            return None;
        }
        match self.0.get_or_insert_with(|| computer.search_nearby()).as_ref().map(|search| search.games()) {
            Err(problem) => theme::note(ui, &words::sentence(problem)),
            Ok(games) if games.is_empty() => {
                ui.horizontal(|ui| {
                    theme::spinner(ui);
                    theme::note(ui, "Looking. A game hosted nearby will appear here.");
                });
            }
            Ok(games) => {
                return games.into_iter().fold(None, |picked, game| row(ui, &game).then_some(game.invite).or(picked));
            }
        }
        None
    }
}

fn row(ui: &mut Ui, game: &NearbyGame) -> bool {
    rows::from_right(ui, 30.0, |ui| {
        let clicked = theme::small_button(ui, "Join this").clicked();
        if game.has_password {
            theme::tag(ui, "Password", theme::WARN);
        }
        if let Some(invite) = game.invite.parse::<Invite>().ok().filter(|_| !Layout::of(ui).is_phone()) {
            theme::note(ui, &invite.address());
        }
        ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(&game.name).truncate()));
        clicked
    })
}
