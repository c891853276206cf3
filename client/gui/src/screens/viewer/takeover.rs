//! "Play from here": take one colony at the moment shown, against bots or friends.

use antfront_sim::bots::Strategy;
use antfront_sim::clock::Clock;
use antfront_sim::{ColonyId, World};

use super::{Panel, Viewer};
use crate::model::words::bot_name;
use crate::model::{Gui, Party, Screen, ToHost};
use crate::theme;
use crate::widgets::dialog;
use crate::widgets::drop_down::{DropDown, Entry};
use crate::widgets::rows::row;
use crate::widgets::seats::bot_entries;

#[derive(Clone, Copy)]
pub struct Takeover {
    colony: ColonyId,
    /// With none, friends take the other colonies.
    bots: Option<Strategy>,
}

impl Takeover {
    /// Offers the colony whose nest is `shown`, if it lives. Nothing is offered while other people are waiting,
    /// or in a challenge, whose medal must be earned from the start.
    pub fn offer(world: &World, shown: ColonyId, party: Option<&Party>) -> Option<Self> {
        let is_possible =
            world.outcome().is_none() && world.challenge().is_none() && !party.is_some_and(Party::has_company);
        let colony = living(world).min_by_key(|&colony| colony != shown)?;
        is_possible.then_some(Self { colony, bots: Some(Strategy::Adaptive) })
    }
}

fn living(world: &World) -> impl Iterator<Item = ColonyId> {
    world.colonies().iter().zip((0..).map(ColonyId)).filter(|(colony, _)| colony.is_alive()).map(|(_, id)| id)
}

pub fn show(gui: &mut Gui, viewer: &mut Viewer, mut choice: Takeover) {
    const FRIENDS: &str = "Friends";
    let can_host = gui.machine.computer().is_some();
    let (mut start, mut cancel) = (false, false);
    let dismissed = dialog::show(&gui.ctx(), "Play from here", 380.0, |ui| {
        let time = Clock(viewer.playback.tick());
        theme::note(ui, &format!("A new match starts from {time}. You take one colony, and others take the rest."));
        row(ui, "Your colony", |ui| {
            let name = |colony: ColonyId| &viewer.names[colony.index()];
            let entry = |colony| Entry { marking: Some(colony), ..Entry::new(colony, name(colony)) };
            let (width, current) = (ui.available_width(), name(choice.colony));
            let list = DropDown { name: "colony list", title: "Your colony", width, current };
            choice.colony = list.show(ui, living(viewer.playback.world()).map(entry)).unwrap_or(choice.colony);
        });
        row(ui, "The others", |ui| {
            let (width, current) = (ui.available_width(), &choice.bots.map_or(FRIENDS.into(), bot_name));
            let list = DropDown { name: "bot list", title: "The others", width, current };
            let friends = can_host.then(|| Entry::new(None, FRIENDS));
            choice.bots = list.show(ui, friends.into_iter().chain(bot_entries(Some))).unwrap_or(choice.bots);
        });
        ui.add_space(6.0);
        dialog::buttons(ui, |ui| {
            start = theme::wide_button(ui, "Start", true).clicked();
            cancel = theme::wide_button(ui, "Cancel", false).clicked();
        });
    });
    viewer.panel = (!dismissed && !cancel).then_some(Panel::Takeover(choice));
    if start {
        let settings = viewer.playback.play_from_here(choice.colony, choice.bots);
        if choice.bots.is_none() {
            return gui.go_with(Screen::Host, ToHost(settings));
        }
        gui.play_alone(settings);
    }
}
