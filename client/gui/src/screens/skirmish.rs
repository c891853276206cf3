//! Setting up a match against bots.

use antfront_format::protocol::{Holder, Lobby, LobbyEdit, Member, MemberId, Request, Seat, clean_name};
use antfront_server::config::Config;
use antfront_sim::bots::Strategy;
use antfront_sim::{MAX_COLONIES, MapKind, Rules, TeamId};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::vec2;

use super::menu::Menu;
use crate::widgets::castes;
use crate::widgets::map_picker::MapPicker;
use crate::widgets::page::{self, Page, Parts};
use crate::widgets::rows::speed_row;
use crate::widgets::seats::Seats;
use crate::screens::session::Session;
use crate::model::{Gui, Screen, Stage};
use crate::{random_seed, theme};

const ME: MemberId = MemberId(0);

#[derive(Resource)]
pub struct SkirmishForm;

impl Screen for SkirmishForm {}

/// The set-up is a lobby with one person in it. It outlives the screen, so the next skirmish starts from it.
struct Plan {
    lobby: Lobby,
    speed: f64,
}

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(resource_exists::<SkirmishForm>));
}

fn draw(mut gui: Gui, mut plan: Local<Plan>, mut picker: Local<MapPicker>) {
    plan.lobby.members[0].name = clean_name(&gui.settings.name);
    let mut asked = Vec::new();
    let mut start = false;
    let page = Page::new("Skirmish", "Back", vec2(940.0, 540.0));
    let exit = page.show(&gui.ctx(), |Parts { header, body, footer }| {
        header.allocate_ui(vec2(330.0, 34.0), |ui| speed_row(ui, &mut plan.speed));
        page::columns(body, 330.0, |left, right| {
            Seats { lobby: &plan.lobby, me: Some(ME), online: false }.show(left, &mut asked);
            if let room @ 0.0.. = left.available_height() - castes::HEIGHT {
                left.add_space(room);
                castes::show(left);
            }
            picker.show(right, &plan.lobby, true, &mut asked);
        });
        let has_rival = plan.lobby.seats.iter().any(|seat| seat.team != plan.lobby.seats[0].team);
        start = footer.add_enabled_ui(has_rival, |ui| theme::primary_button(ui, "Start").clicked()).inner;
    });
    for request in asked {
        if let Request::Edit(edit) = request {
            plan.edit(edit);
        }
    }
    if start {
        gui.open_or_warn(Session::skirmish(plan.config(), &gui.settings.name, &gui.home));
    } else if exit.is_some() {
        gui.open(Menu::new(&gui.home));
    }
}

impl Default for Plan {
    fn default() -> Self {
        let lobby = Lobby {
            code: default(),
            owner: Some(ME),
            members: vec![Member { id: ME, name: String::new(), ready: true, connected: true }],
            seats: vec![
                Seat { team: TeamId(1), holder: Holder::Person(ME) },
                Seat { team: TeamId(2), holder: Holder::Bot(Strategy::AdaptiveEasy) },
            ],
            map: MapKind::Meadow,
            seed: random_seed(),
            time_limit_seconds: Rules::default().time_limit_seconds,
            playing: false,
        };
        Self { lobby, speed: 1.0 }
    }
}

impl Plan {
    fn edit(&mut self, edit: LobbyEdit) {
        let lobby = &mut self.lobby;
        match edit {
            LobbyEdit::Map(map) => lobby.map = map,
            LobbyEdit::Seed(seed) => lobby.seed = seed,
            LobbyEdit::TimeLimit(seconds) => lobby.time_limit_seconds = seconds,
            LobbyEdit::AddSeat => {
                let free_team = (1..=MAX_COLONIES as u8).map(TeamId).find(|team| !lobby.teams().contains(team));
                lobby.seats.extend(free_team.map(|team| Seat { team, holder: Holder::Bot(Strategy::AdaptiveEasy) }));
            }
            LobbyEdit::RemoveSeat(colony) => drop(lobby.seats.remove(colony.index())),
            LobbyEdit::Bot(colony, bot) => lobby.seats[colony.index()].holder = bot.map_or(Holder::Open, Holder::Bot),
            LobbyEdit::Team(colony, team) => lobby.seats[colony.index()].team = team,
        }
    }

    fn config(&self) -> Config {
        let bots = self.lobby.seats.iter().filter_map(|seat| match seat.holder {
            Holder::Bot(strategy) => Some(strategy),
            _ => None,
        });
        Config {
            bots: bots.collect(),
            teams: self.lobby.seats.iter().map(|seat| seat.team.0).collect(),
            map: self.lobby.map,
            seed: Some(self.lobby.seed),
            rules: Rules { time_limit_seconds: self.lobby.time_limit_seconds, ..default() },
            speed: self.speed,
            ..default()
        }
    }
}
