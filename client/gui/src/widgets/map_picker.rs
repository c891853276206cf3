//! What a lobby will play: a map with its size, seed and time limit, or a challenge. It comes with a preview.

use antfront_format::protocol::{Choice, Lobby, LobbyEdit, Request, Terms};
use antfront_sim::clock::Clock;
use antfront_sim::{Caste, Setup, SiteKind, TICKS_PER_SECOND};
use bevy_egui::egui::{Label, RichText, Sense, Ui, vec2};

use super::challenge;
use super::drop_down::{DropDown, Entry};
use super::rows::{beside_icon, row};
use crate::hud::paint_map;
use crate::model::random_seed;
use crate::model::words::{capitalised, list, trait_name};
use crate::theme::{self, Icon, TextField, TextKind};

const TIME_LIMITS_MINUTES: [u32; 8] = [1, 3, 5, 10, 15, 20, 30, 60];

#[derive(Default)]
pub struct MapPicker {
    /// The seed as it is being typed, which may not be a number yet.
    seed_text: String,
}

pub fn preview(ui: &mut Ui, terms: &Terms, height: f32) {
    theme::well().inner_margin(6).show(ui, |ui| match &terms.setup {
        Some(setup) => {
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height - 12.0), Sense::hover());
            paint_map(ui.painter(), rect, &setup.map);
        }
        None => {
            let warning = RichText::new("A match needs at least two teams.").color(theme::WARN);
            ui.add_sized([ui.available_width(), height - 12.0], Label::new(warning));
        }
    });
}

impl MapPicker {
    /// Adds what the player asked for to `asked`.
    pub fn show(&mut self, ui: &mut Ui, lobby: &Lobby, terms: &Terms, editable: bool, asked: &mut Vec<Request>) {
        preview(ui, terms, (ui.available_height() - 258.0).clamp(84.0, 240.0));
        self.choices(ui, lobby, terms, editable, asked);
    }

    pub fn choices(&mut self, ui: &mut Ui, lobby: &Lobby, terms: &Terms, editable: bool, asked: &mut Vec<Request>) {
        let chosen = match terms.challenge {
            Some(place) => terms.challenges.get(usize::from(place)),
            None => terms.maps.get(usize::from(terms.map)),
        };
        let Some(chosen) = chosen else { return };
        let (name, limit) = (capitalised(&chosen.name), time_limit_name(lobby.time_limit_seconds));
        let size = terms.sizes.get(usize::from(terms.size));
        match (editable, terms.challenge) {
            (true, _) => pick(ui, terms, &name, asked),
            (false, Some(_)) => _ = ui.label(format!("Challenge: {name}")),
            (false, None) => {
                let size = size.filter(|_| terms.size > 0).map_or(String::new(), |size| format!(", {}", size.name));
                ui.label(format!("{name}{size}, seed {}, {limit}", lobby.seed));
            }
        }
        if let Some(played) = terms.setup.as_ref().and_then(|setup| setup.challenge.as_ref()) {
            challenge::medals(ui, played, None);
            return challenge::brief(ui, played);
        }
        theme::note(ui, &about(chosen, terms.setup.as_ref()));
        if editable {
            if let Some(size) = size {
                pick_size(ui, terms, &capitalised(&size.name), asked);
            }
            let seed = row(ui, "Seed", |ui| self.seed(ui, lobby.seed));
            asked.extend(seed.map(|seed| Request::Edit(LobbyEdit::Seed(seed))));
            row(ui, "Time limit", |ui| {
                let entry =
                    |seconds| Entry::new(Request::Edit(LobbyEdit::TimeLimit(seconds)), time_limit_name(seconds));
                let list = DropDown {
                    name: "time limit list",
                    title: "Time limit",
                    width: ui.available_width(),
                    current: &limit,
                };
                asked.extend(list.show(ui, TIME_LIMITS_MINUTES.map(|minutes| entry(minutes * 60))));
            });
        }
    }

    fn seed(&mut self, ui: &mut Ui, seed: u64) -> Option<u64> {
        let field = TextField::new("seed field", &mut self.seed_text, TextKind::Digits).max_chars(20);
        let field = field.show(ui, beside_icon(ui));
        self.seed_text.retain(|letter| letter.is_ascii_digit());
        let typed = self.seed_text.parse().ok().filter(|&typed| field.lost_focus && typed != seed);
        if !field.has_focus {
            self.seed_text = seed.to_string();
        }
        theme::icon_button(ui, Icon::Dice, "Another map").clicked().then(random_seed).or(typed)
    }
}

/// One list has the maps, and then the challenges: those for several players first, since this is a lobby.
fn pick(ui: &mut Ui, terms: &Terms, current: &str, asked: &mut Vec<Request>) {
    let entry =
        |choice: &Choice, edits| Entry { about: choice.about.clone(), ..Entry::new(edits, capitalised(&choice.name)) };
    let give_up = terms.challenge.map(|_| LobbyEdit::Challenge(None));
    let maps = terms.maps.iter().zip(0..).map(|(map, place)| entry(map, [give_up, Some(Terms::pick_map(place))]));
    let challenge = |(it, place): (&Choice, u8)| entry(it, [Some(LobbyEdit::Challenge(Some(place))), None]);
    let mut challenges: Vec<_> = terms.challenges.iter().zip(0..).map(challenge).collect();
    challenges.sort_by_key(|entry| entry.about.ends_with("alone"));

    let title = if terms.challenges.is_empty() { "Map" } else { "Play" };
    row(ui, title, |ui| {
        let list = DropDown { name: "map list", title, width: ui.available_width(), current };
        asked.extend(list.show(ui, maps.chain(challenges)).into_iter().flatten().flatten().map(Request::Edit));
    });
}

fn pick_size(ui: &mut Ui, terms: &Terms, current: &str, asked: &mut Vec<Request>) {
    let entry = |(size, place): (&Choice, u8)| Entry {
        about: size.about.clone(),
        ..Entry::new(Request::Edit(LobbyEdit::Size(place)), capitalised(&size.name))
    };
    row(ui, "Size", |ui| {
        let list = DropDown { name: "size list", title: "Size", width: ui.available_width(), current };
        asked.extend(list.show(ui, terms.sizes.iter().zip(0..).map(entry)));
    });
}

/// With the traits that the seed offers, if there is digging.
fn about(map: &Choice, setup: Option<&Setup>) -> String {
    let has_heap = |setup: &&Setup| setup.map.sites.iter().any(|site| matches!(site.kind, SiteKind::Dig { .. }));
    let traits = setup.filter(has_heap).filter(|setup| setup.rules.digging.chambers > 0).map(|setup| {
        format!("Traits: {}.", list(&Caste::ALL.map(|caste| trait_name(setup.offer.to(caste)).to_lowercase())))
    });
    let about = (!map.about.is_empty()).then(|| crate::model::words::sentence(&map.about));
    about.into_iter().chain(traits).collect::<Vec<_>>().join(" ")
}

fn time_limit_name(seconds: u32) -> String {
    match (seconds / 60, seconds % 60) {
        (1, 0) => "1 minute".into(),
        (minutes, 0) => format!("{minutes} minutes"),
        _ => Clock(seconds * TICKS_PER_SECOND).to_string(),
    }
}
