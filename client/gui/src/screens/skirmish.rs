//! Setting up a match against bots.

use std::sync::Arc;

use antfront_format::protocol::{Holder, Lobby, LobbyEdit, Member, MemberId, Request, Terms, clean_name};
use antfront_server_core::{HostSettings, Seating};
use antfront_sim::bots::Strategy;
use antfront_sim::{ColonyId, RULES_REVISION};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::vec2;

use crate::model::{Gui, Screen, Stage, random_seed};
use crate::theme;
use crate::widgets::castes;
use crate::widgets::map_picker::MapPicker;
use crate::widgets::page::{self, Page, Parts, Side};
use crate::widgets::rows::speed_row;
use crate::widgets::seats::Seats;

const ME: MemberId = MemberId(0);
const FIRST_BOT: Strategy = Strategy::AdaptiveEasy;

/// It outlives the screen, so the next skirmish starts from it.
struct Plan {
    seating: Seating,
    /// Those of `seating`.
    terms: Arc<Terms>,
    speed: f64,
}

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(in_state(Screen::Skirmish)));
}

fn draw(mut gui: Gui, mut plan: Local<Plan>, mut picker: Local<MapPicker>) {
    let (lobby, is_phone) = (&plan.as_lobby(&gui.settings.name), gui.layout.is_phone());
    let (terms, mut asked) = (&plan.terms.clone(), Vec::new());
    let mut start = false;
    theme::wear_colours(&gui.ctx(), terms.colours);
    let page = Page::new("Skirmish", "Back", vec2(940.0, 540.0));
    let exit = page.show(&gui.ctx(), |Parts { header, body, footer }| {
        page::in_header(header, 330.0, |ui| speed_row(ui, &mut plan.speed));
        page::columns(body, 330.0, |ui, side| {
            if side == Side::Right {
                return picker.show(ui, lobby, terms, true, &mut asked);
            }
            Seats { lobby, terms, me: Some(ME), online: false }.show(ui, &mut asked);
            let room = ui.available_height() - castes::HEIGHT;
            if room >= 0.0 && !is_phone {
                ui.add_space(room);
                castes::show(ui);
            }
        });
        if is_phone {
            castes::show(body);
        }
        let has_rival = lobby.seats.iter().any(|seat| seat.team != lobby.seats[0].team);
        start = footer.add_enabled_ui(has_rival, |ui| page::main_button(ui, "Start", true).clicked()).inner;
    });
    for request in asked {
        if let Request::Edit(edit) = request
            && let Err(refusal) = plan.edit(edit)
        {
            gui.notices.warn(refusal);
        }
    }
    if start {
        gui.play_alone(HostSettings { speed: plan.speed, ..plan.seating.to_settings() });
    } else if exit.is_some() {
        gui.go(Screen::Menu);
    }
}

/// Challenges have a screen of their own.
fn terms_of(seating: &Seating) -> Arc<Terms> {
    Arc::new(Terms { challenges: Vec::new(), ..seating.terms(&default(), RULES_REVISION) })
}

impl Default for Plan {
    fn default() -> Self {
        let settings = HostSettings { players: 1, bots: vec![FIRST_BOT], ..default() };
        let mut seating = Seating::new(&settings, random_seed());
        seating.seats[0].holder = Holder::Person(ME);
        Self { terms: terms_of(&seating), seating, speed: 1.0 }
    }
}

impl Plan {
    /// Nobody can come to take a new seat, so a bot does.
    fn edit(&mut self, edit: LobbyEdit) -> Result<(), &'static str> {
        let next_seat = ColonyId(self.seating.seats.len() as u8);
        self.seating.edit(edit, &default())?;
        if edit == LobbyEdit::AddSeat {
            self.seating.edit(LobbyEdit::Bot(next_seat, Some(FIRST_BOT)), &default())?;
        }
        self.terms = terms_of(&self.seating);
        Ok(())
    }

    /// A lobby with one person in it.
    fn as_lobby(&self, name: &str) -> Lobby {
        Lobby {
            code: default(),
            owner: Some(ME),
            members: vec![Member { id: ME, name: clean_name(name), ready: true, connected: true }],
            seats: self.seating.seats.clone(),
            map: self.seating.map.kind().unwrap_or_default(),
            seed: self.seating.seed,
            time_limit_seconds: self.seating.time_limit_seconds,
            playing: false,
        }
    }
}
