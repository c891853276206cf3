//! The table of colonies, in a lobby and in a skirmish's set-up.

use antfront_client_core::device_speed;
use antfront_format::protocol::{Holder, Lobby, LobbyEdit, Member, MemberId, Request, Seat, Terms};
use antfront_sim::bots::Strategy;
use antfront_sim::{ColonyId, MAX_COLONIES, Percent, TeamId};
use bevy_egui::egui::{self, Align, Color32, CursorIcon, Label, Margin, RichText, Sense, Ui, Vec2};

use super::drop_down::{DropDown, Entry};
use super::rows;
use crate::model::words::{bot_name, capitalised};
use crate::model::{Form, Layout};
use crate::theme::{self, Icon};

const INCOMES: [u16; 9] = [50, 75, 90, 100, 110, 125, 150, 200, 300];

pub struct Seats<'a> {
    pub lobby: &'a Lobby,
    pub terms: &'a Terms,
    pub me: Option<MemberId>,
    /// Whether other people can come: seats may then be open, and people are ready or not.
    pub online: bool,
}

/// The entries of a list of bots, the three levels first.
pub fn bot_entries<T>(value: impl Fn(Strategy) -> T) -> impl Iterator<Item = Entry<T>> {
    let mut strategies = Strategy::ALL;
    strategies.sort_by_key(|strategy| !strategy.name().starts_with("adaptive"));
    strategies.into_iter().map(move |bot| Entry { about: bot.about().into(), ..Entry::new(value(bot), bot_name(bot)) })
}

impl Seats<'_> {
    /// Adds what the player asked for to `asked`.
    pub fn show(&self, ui: &mut Ui, asked: &mut Vec<Request>) {
        theme::caption(ui, "Colonies");
        // Incomes stay out of the way until the owner asks for them, and show to all once one is uneven.
        let asked_for = ui.id().with("incomes");
        let is_uneven = self.terms.handicaps.iter().any(|&income| income != Percent::EVEN);
        let has_incomes = is_uneven || (self.is_owner() && ui.data(|data| data.get_temp::<()>(asked_for).is_some()));
        let is_narrow = Layout::of(ui).form != Form::Desktop;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if Layout::of(ui).is_phone() {
                ui.spacing_mut().item_spacing.x = 5.0;
            }
            for (seat, colony) in self.lobby.seats.iter().zip((0..).map(ColonyId)) {
                theme::well().inner_margin(Margin { left: 6, right: 4, top: 3, bottom: 3 }).show(ui, |ui| {
                    let income = self.terms.handicaps.get(colony.index()).copied().filter(|_| has_incomes);
                    ui.push_id(colony.0, |ui| {
                        rows::from_right(ui, 32.0, |ui| {
                            self.row(ui, colony, seat, income.filter(|_| !is_narrow), asked)
                        });
                        if let Some(income) = income.filter(|_| is_narrow) {
                            ui.horizontal(|ui| self.income(ui, colony, income, asked));
                        }
                    });
                });
            }
        });
        ui.horizontal(|ui| {
            let has_room = self.lobby.seats.len() < usize::from(self.terms.most_seats);
            if self.is_owner() && has_room && theme::small_button(ui, "Add a colony").clicked() {
                asked.push(Request::Edit(LobbyEdit::AddSeat));
            }
            let may_set = self.is_owner() && !has_incomes && !self.terms.handicaps.is_empty();
            if may_set && theme::small_button(ui, "Handicaps").clicked() {
                ui.data_mut(|data| data.insert_temp(asked_for, ()));
            }
        });
        if let Some(setup) = &self.terms.setup
            && let Some(smaller) = device_speed::smaller_size_needed(setup)
        {
            let warning = format!(
                "This device is too slow for a {} match, and would fall behind. It can play a {smaller} one.",
                setup.size
            );
            ui.colored_label(theme::WARN, warning);
        }
    }

    fn income(&self, ui: &mut Ui, colony: ColonyId, income: Percent, asked: &mut Vec<Request>) {
        let label = |income: Percent| format!("Income {income}");
        if !self.is_owner() {
            theme::tag(ui, &label(income), if income == Percent::EVEN { theme::MUTED } else { theme::WARN });
            return;
        }
        let entry = |income| Entry::new(Request::Edit(LobbyEdit::Handicap(colony, income)), label(income));
        let (name, width) = (&format!("income of colony {}", colony.number()), 138.0);
        let list = DropDown { name, title: "Income", width, current: &label(income) };
        asked.extend(list.show(ui, INCOMES.map(Percent).map(entry)));
    }

    fn is_owner(&self) -> bool {
        self.me.is_some() && self.lobby.owner == self.me
    }

    fn row(&self, ui: &mut Ui, colony: ColonyId, seat: &Seat, income: Option<Percent>, asked: &mut Vec<Request>) {
        if let Some((_, name)) = self.terms.rival().filter(|&(rival, _)| rival == colony) {
            return rival(ui, colony, name);
        }
        let is_phone = Layout::of(ui).is_phone();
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
                ui.allocate_space(Vec2::splat(theme::least_control(ui).max(32.0)));
            } else if theme::icon_button(ui, Icon::Close, &name).clicked() {
                asked.push(removal);
            }
        }
        if self.terms.challenge.is_none() {
            self.team(ui, colony, seat.team, is_mine, asked);
        }
        if let Some(income) = income {
            self.income(ui, colony, income, asked);
        }
        // A phone has no room beside the owner's list, so there it is one of the entries.
        let offers_seat = seat.holder == Holder::Open && !(is_phone && self.is_owner());
        if offers_seat && theme::small_button(ui, "Sit here").clicked() {
            asked.push(Request::Sit(colony));
        }
        if let Some((label, colour)) = person.filter(|_| self.online && !is_phone).map(readiness) {
            theme::tag(ui, label, colour);
        }
        ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
            if is_mine || (self.is_owner() && person.is_none()) {
                self.colour_button(ui, colony, asked);
            } else {
                theme::marking(ui, colony);
            }
            match person {
                Some(person) if is_phone && self.online => self.name_over_state(ui, person),
                Some(person) => self.name(ui, person),
                None => self.filler(ui, colony, seat, asked),
            }
        });
    }

    /// Each click gives the next colour that no other person wears.
    fn colour_button(&self, ui: &mut Ui, colony: ColonyId, asked: &mut Vec<Request>) {
        let (rect, button) = ui.allocate_exact_size(Vec2::splat(theme::least_control(ui).max(30.0)), Sense::click());
        ui.painter().rect_filled(rect.shrink(1.0), 6, if button.hovered() { theme::HOVER } else { theme::RAISED });
        theme::paint_marking(ui.painter(), rect.center(), 8.0, colony);
        theme::paint_focus(ui, &button);
        theme::landmark(&button, &format!("colour of colony {}", colony.number()));
        let colours = self.terms.colours;
        let seat_with = |colour| self.lobby.seats.get(colours.wearer(colour)?.index());
        let later = (1..MAX_COLONIES).map(|step| ((colours.of(colony) + step) % MAX_COLONIES) as u8);
        let mut free = later.filter(|&it| seat_with(it).is_none_or(|seat| !matches!(seat.holder, Holder::Person(_))));
        if button.on_hover_cursor(CursorIcon::PointingHand).on_hover_text("Change the colour").clicked() {
            asked.extend(free.next().map(|colour| Request::Edit(LobbyEdit::Colour(colony, colour))));
        }
    }

    fn team(&self, ui: &mut Ui, colony: ColonyId, team: TeamId, is_mine: bool, asked: &mut Vec<Request>) {
        let label = |team: TeamId| format!("Team {}", team.0);
        let width = if Layout::of(ui).is_phone() { 90.0 } else { 98.0 };
        if !is_mine && !self.is_owner() {
            ui.add_sized([width, 30.0], Label::new(RichText::new(label(team)).color(theme::MUTED)));
            return;
        }
        let teams = (1..=self.lobby.seats.len() as u8).map(TeamId);
        let entries = teams.map(|team| Entry::new(Request::Edit(LobbyEdit::Team(colony, team)), label(team)));
        let name = &format!("team of colony {}", colony.number());
        asked.extend(DropDown { name, title: "Team", width, current: &label(team) }.show(ui, entries));
    }

    fn role(&self, person: &Member) -> &'static str {
        match (Some(person.id) == self.me, self.online && self.lobby.owner == Some(person.id)) {
            (true, true) => "you, host",
            (true, false) => "you",
            (false, true) => "host",
            (false, false) => "",
        }
    }

    fn name(&self, ui: &mut Ui, person: &Member) {
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - if self.online { 72.0 } else { 36.0 });
            ui.add(Label::new(RichText::new(&person.name).font(theme::bold(16.0))).truncate());
        });
        theme::note(ui, self.role(person));
    }

    fn name_over_state(&self, ui: &mut Ui, person: &Member) {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(2.0);
            ui.add(Label::new(RichText::new(&person.name).font(theme::bold(16.0))).truncate());
            ui.horizontal(|ui| {
                let (state, colour) = readiness(person);
                ui.label(RichText::new(state).font(theme::bold(13.0)).color(colour));
                ui.add_space(4.0);
                let role = RichText::new(self.role(person)).font(theme::body(13.0)).color(theme::MUTED);
                ui.add(Label::new(role).truncate());
            });
        });
    }

    /// What holds a seat that no person has.
    fn filler(&self, ui: &mut Ui, colony: ColonyId, seat: &Seat, asked: &mut Vec<Request>) {
        const OPEN: &str = "Open seat";
        let is_phone = Layout::of(ui).is_phone();
        let bot = match seat.holder {
            Holder::Bot(strategy) => Some(strategy),
            _ => None,
        };
        let current = &bot.map_or(OPEN.into(), bot_name);
        if self.is_owner() {
            let give_to = |bot| Request::Edit(LobbyEdit::Bot(colony, bot));
            let sit = (is_phone && bot.is_none()).then(|| Entry::new(Request::Sit(colony), "Sit here"));
            let open = self.online.then(|| Entry::new(give_to(None), OPEN));
            let entries = open.into_iter().chain(sit).chain(bot_entries(|bot| give_to(Some(bot))));
            let name = &format!("holder of colony {}", colony.number());
            let width = if is_phone { ui.available_width() } else { 150.0 };
            asked.extend(DropDown { name, title: "Who plays", width, current }.show(ui, entries));
        } else {
            let colour = if bot.is_some() { theme::TEXT } else { theme::MUTED };
            ui.add(Label::new(RichText::new(current).color(colour)).truncate());
        }
        if let Some(strategy) = bot.filter(|_| !is_phone) {
            let about = RichText::new(capitalised(strategy.about())).font(theme::body(13.0)).color(theme::MUTED);
            ui.add(Label::new(about).truncate());
        }
    }
}

/// That of a challenge, which nobody can change.
fn rival(ui: &mut Ui, colony: ColonyId, name: &str) {
    ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
        theme::marking(ui, colony);
        ui.label(RichText::new(name).font(theme::bold(16.0)));
        theme::note(ui, "against you all");
    });
}

fn readiness(person: &Member) -> (&'static str, Color32) {
    match (person.connected, person.ready) {
        (false, _) => ("Away", theme::BAD),
        (true, true) => ("Ready", theme::GOOD),
        (true, false) => ("Not ready", theme::MUTED),
    }
}
