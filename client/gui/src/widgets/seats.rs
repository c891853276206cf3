//! The table of colonies, in a lobby and in a skirmish's set-up.

use antfront_format::protocol::{Holder, Lobby, LobbyEdit, Member, MemberId, Request, Seat};
use antfront_sim::bots::Strategy;
use antfront_sim::{ColonyId, MAX_COLONIES, TeamId};
use bevy_egui::egui::{Align, Label, Layout, Margin, RichText, Ui, vec2};

use crate::theme::{self, Icon};
use crate::model::words::{bot_name, capitalised};

pub struct Seats<'a> {
    pub lobby: &'a Lobby,
    pub me: Option<MemberId>,
    /// Whether other people can come: seats may then be open, and people are ready or not.
    pub online: bool,
}

/// The entries of a list of bots, the three levels first. Returns the one clicked.
pub fn bot_list(ui: &mut Ui, chosen: Option<Strategy>) -> Option<Strategy> {
    let mut strategies = Strategy::ALL;
    strategies.sort_by_key(|strategy| !strategy.name().starts_with("adaptive"));
    let mut clicked = None;
    for strategy in strategies {
        if ui.selectable_label(chosen == Some(strategy), bot_name(strategy)).on_hover_text(strategy.about()).clicked() {
            clicked = Some(strategy);
        }
    }
    clicked
}

impl Seats<'_> {
    /// Adds what the player asked for to `asked`.
    pub fn show(&self, ui: &mut Ui, asked: &mut Vec<Request>) {
        theme::caption(ui, "Colonies");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (seat, colony) in self.lobby.seats.iter().zip((0..).map(ColonyId)) {
                let row = theme::well().inner_margin(Margin { left: 12, right: 4, top: 3, bottom: 3 });
                row.show(ui, |ui| {
                    let size = vec2(ui.available_width(), 32.0);
                    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                        ui.push_id(colony.0, |ui| self.row(ui, colony, seat, asked));
                    });
                });
            }
        });
        if self.is_owner() && self.lobby.seats.len() < MAX_COLONIES && theme::small_button(ui, "Add a colony").clicked()
        {
            asked.push(Request::Edit(LobbyEdit::AddSeat));
        }
    }

    fn is_owner(&self) -> bool {
        self.me.is_some() && self.lobby.owner == self.me
    }

    /// Laid out from the right, so that a long name is what gets cut.
    fn row(&self, ui: &mut Ui, colony: ColonyId, seat: &Seat, asked: &mut Vec<Request>) {
        let person = match seat.holder {
            Holder::Person(id) => self.lobby.member(id),
            _ => None,
        };
        let is_mine = person.is_some_and(|person| Some(person.id) == self.me);
        if self.is_owner() {
            let (removal, name) = match person {
                Some(person) => (Request::Kick(person.id), format!("Kick {}", person.name)),
                None => (Request::Edit(LobbyEdit::RemoveSeat(colony)), format!("Remove colony {}", colony.number())),
            };
            if is_mine || (person.is_none() && self.lobby.seats.len() <= 2) {
                ui.allocate_space(vec2(32.0, 32.0));
            } else if theme::icon_button(ui, Icon::Close, &name).clicked() {
                asked.push(removal);
            }
        }
        self.team(ui, colony, seat.team, is_mine, asked);
        match person {
            Some(person) if self.online => readiness(ui, person),
            None if seat.holder == Holder::Open && theme::small_button(ui, "Sit here").clicked() => {
                asked.push(Request::Sit(colony));
            }
            _ => {}
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            theme::marking(ui, colony);
            match person {
                Some(person) => self.name(ui, person),
                None => self.filler(ui, colony, seat, asked),
            }
        });
    }

    fn team(&self, ui: &mut Ui, colony: ColonyId, team: TeamId, is_mine: bool, asked: &mut Vec<Request>) {
        let name = |team: TeamId| format!("Team {}", team.0);
        if !is_mine && !self.is_owner() {
            ui.add_sized([98.0, 30.0], Label::new(RichText::new(name(team)).color(theme::MUTED)));
            return;
        }
        theme::drop_down(ui, &format!("team of colony {}", colony.number()), 98.0, &name(team), |ui| {
            for option in (1..=self.lobby.seats.len() as u8).map(TeamId) {
                if ui.selectable_label(option == team, name(option)).clicked() {
                    asked.push(Request::Edit(LobbyEdit::Team(colony, option)));
                }
            }
        });
    }

    fn name(&self, ui: &mut Ui, person: &Member) {
        let owns = self.online && self.lobby.owner == Some(person.id);
        let role = match (Some(person.id) == self.me, owns) {
            (true, true) => "you, host",
            (true, false) => "you",
            (false, true) => "host",
            (false, false) => "",
        };
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - 72.0);
            ui.add(Label::new(RichText::new(&person.name).font(theme::bold(16.0))).truncate());
        });
        theme::note(ui, role);
    }

    /// What holds a seat that no person has.
    fn filler(&self, ui: &mut Ui, colony: ColonyId, seat: &Seat, asked: &mut Vec<Request>) {
        const OPEN: &str = "Open seat";
        let bot = match seat.holder {
            Holder::Bot(strategy) => Some(strategy),
            _ => None,
        };
        let name = bot.map_or(OPEN.into(), bot_name);
        if self.is_owner() {
            theme::drop_down(ui, &format!("holder of colony {}", colony.number()), 150.0, &name, |ui| {
                if self.online && ui.selectable_label(bot.is_none(), OPEN).clicked() {
                    asked.push(Request::Edit(LobbyEdit::Bot(colony, None)));
                }
                asked.extend(bot_list(ui, bot).map(|strategy| Request::Edit(LobbyEdit::Bot(colony, Some(strategy)))));
            });
        } else {
            ui.colored_label(if bot.is_some() { theme::TEXT } else { theme::MUTED }, name);
        }
        if let Some(strategy) = bot {
            let about = RichText::new(capitalised(strategy.about())).font(theme::body(13.0)).color(theme::MUTED);
            ui.add(Label::new(about).truncate());
        }
    }
}

fn readiness(ui: &mut Ui, person: &Member) {
    match (person.connected, person.ready) {
        (false, _) => theme::tag(ui, "Away", theme::BAD),
        (true, true) => theme::tag(ui, "Ready", theme::GOOD),
        (true, false) => theme::tag(ui, "Not ready", theme::MUTED),
    };
}
