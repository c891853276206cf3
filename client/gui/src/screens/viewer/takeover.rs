//! "Play from here": take one colony at the moment shown, against bots.

use antfront_sim::bots::Strategy;
use antfront_sim::clock::Clock;
use antfront_sim::{ColonyId, World};

use super::Viewer;
use crate::widgets::page;
use crate::widgets::seats::bot_list;
use crate::screens::session::Session;
use crate::model::Gui;
use crate::theme;
use crate::model::words::bot_name;

#[derive(Clone, Copy)]
pub struct Takeover {
    colony: ColonyId,
    bots: Strategy,
}

impl Takeover {
    /// Offers the colony whose nest is `shown`, if it lives.
    pub fn new(world: &World, shown: ColonyId) -> Self {
        Self { colony: living(world).min_by_key(|&colony| colony != shown).unwrap_or(shown), bots: Strategy::Adaptive }
    }
}

fn living(world: &World) -> impl Iterator<Item = ColonyId> {
    world.colonies().iter().zip((0..).map(ColonyId)).filter(|(colony, _)| colony.is_alive()).map(|(_, id)| id)
}

pub fn is_possible(viewer: &Viewer) -> bool {
    viewer.playback.world().outcome().is_none() && !viewer.holds_a_game()
}

pub fn show(gui: &mut Gui, viewer: &mut Viewer) {
    let Some(mut choice) = viewer.takeover else { return };
    let (mut start, mut cancel) = (false, false);
    let escaped = page::dialog(&gui.ctx(), "Play from here", 380.0, |ui| {
        let time = Clock(viewer.playback.tick());
        theme::note(ui, &format!("A new match starts from {time}. You take one colony, and bots take the others."));
        page::row(ui, "Your colony", |ui| {
            theme::drop_down(ui, "colony list", ui.available_width(), &viewer.names[choice.colony.index()], |ui| {
                for colony in living(viewer.playback.world()) {
                    ui.horizontal(|ui| {
                        theme::marking(ui, colony);
                        ui.selectable_value(&mut choice.colony, colony, &viewer.names[colony.index()]);
                    });
                }
            });
        });
        page::row(ui, "The others", |ui| {
            theme::drop_down(ui, "bot list", ui.available_width(), &bot_name(choice.bots), |ui| {
                choice.bots = bot_list(ui, Some(choice.bots)).unwrap_or(choice.bots);
            });
        });
        ui.add_space(6.0);
        start = theme::wide_button(ui, "Start", true).clicked();
        cancel = theme::wide_button(ui, "Cancel", false).clicked();
    });
    viewer.takeover = (!escaped && !cancel).then_some(choice);
    if start {
        let config = viewer.playback.play_from_here(choice.colony, choice.bots);
        gui.open_or_warn(Session::skirmish(config, &gui.settings.name, &gui.home));
    }
}
