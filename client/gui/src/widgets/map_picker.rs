//! The map, its seed and the time limit, with a preview.

use antfront_format::protocol::{Lobby, LobbyEdit, Request};
use antfront_sim::clock::Clock;
use antfront_sim::{MapKind, Rules, Setup, TICKS_PER_SECOND, TeamId};
use bevy_egui::egui::{Label, RichText, Sense, Ui, vec2};

use super::drop_down::{DropDown, Entry};
use super::rows::{beside_icon, row};
use crate::hud::paint_map;
use crate::model::random_seed;
use crate::model::words::capitalised;
use crate::theme::{self, Icon, TextField, TextKind};

const TIME_LIMITS_MINUTES: [u32; 8] = [1, 3, 5, 10, 15, 20, 30, 60];

type PreviewKey = (MapKind, u64, Vec<TeamId>);

#[derive(Default)]
pub struct MapPicker {
    /// The last map made, and what it was made from.
    preview: Option<(PreviewKey, Option<Setup>)>,
    /// The seed as it is being typed, which may not be a number yet.
    seed_text: String,
}

impl MapPicker {
    /// Adds what the player asked for to `asked`.
    pub fn show(&mut self, ui: &mut Ui, lobby: &Lobby, editable: bool, asked: &mut Vec<Request>) {
        theme::caption(ui, "Map");
        self.preview(ui, lobby, (ui.available_height() - 170.0).clamp(130.0, 240.0));
        self.choices(ui, lobby, editable, asked);
    }

    pub fn choices(&mut self, ui: &mut Ui, lobby: &Lobby, editable: bool, asked: &mut Vec<Request>) {
        let limit = time_limit_name(lobby.time_limit_seconds);
        if !editable {
            ui.label(format!("{}, seed {}, {limit}", capitalised(lobby.map.name()), lobby.seed));
            theme::note(ui, about(lobby.map));
            return;
        }
        let mut map = lobby.map;
        if theme::choice(ui, &mut map, &MapKind::ALL.map(|kind| (kind, capitalised(kind.name())))) {
            asked.push(Request::Edit(LobbyEdit::Map(map)));
        }
        theme::note(ui, about(lobby.map));
        let seed = row(ui, "Seed", |ui| self.seed(ui, lobby.seed));
        asked.extend(seed.map(|seed| Request::Edit(LobbyEdit::Seed(seed))));
        row(ui, "Time limit", |ui| {
            let entry = |seconds| Entry::new(Request::Edit(LobbyEdit::TimeLimit(seconds)), time_limit_name(seconds));
            let list =
                DropDown { name: "time limit list", title: "Time limit", width: ui.available_width(), current: &limit };
            asked.extend(list.show(ui, TIME_LIMITS_MINUTES.map(|minutes| entry(minutes * 60))));
        });
    }

    pub fn preview(&mut self, ui: &mut Ui, lobby: &Lobby, height: f32) {
        let wanted = (lobby.map, lobby.seed, lobby.teams());
        self.preview.take_if(|(made_from, _)| *made_from != wanted);
        let (_, setup) = self.preview.get_or_insert_with(|| {
            let setup = Setup::generate(Rules::default(), lobby.map, lobby.teams(), lobby.seed);
            (wanted, setup.ok())
        });
        theme::well().inner_margin(6).show(ui, |ui| match setup {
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

fn about(map: MapKind) -> &'static str {
    match map {
        MapKind::Meadow => "Open ground, with room to wrap round an army.",
        MapKind::Passes => "Stones funnel armies through narrow gaps.",
        MapKind::Pond => "Water in the middle, and two ways round it.",
    }
}

fn time_limit_name(seconds: u32) -> String {
    match (seconds / 60, seconds % 60) {
        (1, 0) => "1 minute".into(),
        (minutes, 0) => format!("{minutes} minutes"),
        _ => Clock(seconds * TICKS_PER_SECOND).to_string(),
    }
}
