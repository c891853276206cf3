//! What a server's front page lists: matches to join or watch, and results with their replays.

use antfront_format::protocol::{FrontPage, Invite, ListedMatch, ListedResult, ReplayLink, Wishes};
use antfront_sim::TICKS_PER_SECOND;
use antfront_sim::clock::Clock;
use bevy_egui::egui::{self, Align, Label, RichText, Ui};

use crate::model::shell::{Awaited, Shell};
use crate::model::words;
use crate::theme;
use crate::widgets::rows;

const REFRESH_SECONDS: f64 = 4.0;

pub struct Listed {
    /// With no match code.
    pub server: Invite,
    page: Option<Result<FrontPage, String>>,
    asking: Option<Awaited<FrontPage>>,
    next_asking: f64,
}

pub enum Picked {
    Match(Invite),
    Replay(ReplayLink),
}

impl Listed {
    pub fn on(server: Invite) -> Self {
        let server = Invite { code: None, wishes: Wishes::default(), ..server };
        Self { server, page: None, asking: None, next_asking: 0.0 }
    }

    pub fn has_answered(&self) -> bool {
        matches!(self.page, Some(Ok(_)))
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &dyn Shell) -> Option<Picked> {
        self.refresh(ui.input(|input| input.time), shell);
        let page = match &self.page {
            Some(Ok(page)) => page,
            Some(Err(cause)) => {
                theme::note(ui, &words::sentence(&format!("{} gives no list: {cause}", self.server.address())));
                return None;
            }
            None => {
                theme::spinner(ui);
                return None;
            }
        };
        ui.label(RichText::new(if page.name.is_empty() { self.server.address() } else { page.name.clone() }).strong());
        if !page.welcome.is_empty() {
            theme::note(ui, &page.welcome);
        }
        if page.matches.is_empty() {
            theme::note(ui, "No match is listed now.");
        }
        let mut picked = page.matches.iter().fold(None, |picked, listed| self.match_row(ui, listed).or(picked));
        if !page.results.is_empty() {
            theme::caption(ui, "Recent results");
            picked = page.results.iter().fold(picked, |picked, result| self.result_row(ui, result).or(picked));
        }
        picked
    }

    fn refresh(&mut self, now: f64, shell: &dyn Shell) {
        if let Some(answer) = self.asking.take_if(|answer| answer.get().is_some()) {
            (self.page, self.next_asking) = (answer.get().cloned(), now + REFRESH_SECONDS);
        } else if self.asking.is_none() && now >= self.next_asking {
            self.asking = Some(shell.front_page(&self.server));
        }
    }

    fn match_row(&self, ui: &mut Ui, listed: &ListedMatch) -> Option<Picked> {
        let state = match (listed.seconds, listed.open_seats) {
            (Some(seconds), _) => format!("playing, {}", clock(seconds)),
            (None, 0) => "full".into(),
            (None, 1) => "1 seat free".into(),
            (None, seats) => format!("{seats} seats free"),
        };
        let title = if listed.players.is_empty() { listed.code.to_string() } else { words::list(&listed.players) };
        let facts = format!("{} · {state}{}", listed.map, if listed.has_password { " · password" } else { "" });
        let wishes = Wishes { watch: listed.open_seats == 0, ..Wishes::default() };
        row(ui, &title, &facts, Some(if wishes.watch { "Watch this" } else { "Join this" }))
            .then(|| Picked::Match(Invite { code: Some(listed.code.clone()), wishes, ..self.server.clone() }))
    }

    fn result_row(&self, ui: &mut Ui, result: &ListedResult) -> Option<Picked> {
        let title = match &result.winners[..] {
            [] => format!("{}: no winner", words::list(&result.others)),
            winners => format!("{} beat {}", words::list(winners), words::list(&result.others)),
        };
        let facts = format!("{} · {}", result.map, clock(result.seconds));
        let is_picked = row(ui, &title, &facts, result.replay.map(|_| "Replay"));
        result.replay.filter(|_| is_picked).map(|key| Picked::Replay(ReplayLink::new(&self.server, key)))
    }
}

fn clock(seconds: u32) -> Clock {
    Clock(seconds.saturating_mul(TICKS_PER_SECOND))
}

/// Says whether its button was pressed.
fn row(ui: &mut Ui, title: &str, facts: &str, button: Option<&str>) -> bool {
    rows::from_right(ui, 40.0, |ui| {
        let clicked = button.is_some_and(|label| theme::small_button(ui, label).clicked());
        ui.with_layout(egui::Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(title).truncate());
            ui.add(Label::new(RichText::new(facts).font(theme::body(14.0)).color(theme::MUTED)).truncate());
        });
        clicked
    })
}
