//! The map, its seed and the time limit, with a preview.

use antfront_format::protocol::{Lobby, LobbyEdit, Request};
use antfront_sim::clock::Clock;
use antfront_sim::{MapKind, Rules, Setup, TICKS_PER_SECOND, TeamId};
use bevy_egui::egui::{Label, RichText, Sense, TextEdit, Ui, vec2};

use super::page;
use crate::field::paint_map;
use crate::random_seed;
use crate::theme::{self, Icon};
use crate::model::words::capitalised;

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
        self.preview(ui, lobby);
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
        let seed = page::row(ui, "Seed", |ui| self.seed(ui, lobby.seed));
        asked.extend(seed.map(|seed| Request::Edit(LobbyEdit::Seed(seed))));
        page::row(ui, "Time limit", |ui| {
            theme::drop_down(ui, "time limit list", ui.available_width(), &limit, |ui| {
                for seconds in TIME_LIMITS_MINUTES.map(|minutes| minutes * 60) {
                    if ui.selectable_label(seconds == lobby.time_limit_seconds, time_limit_name(seconds)).clicked() {
                        asked.push(Request::Edit(LobbyEdit::TimeLimit(seconds)));
                    }
                }
            });
        });
    }

    fn preview(&mut self, ui: &mut Ui, lobby: &Lobby) {
        let wanted = (lobby.map, lobby.seed, lobby.teams());
        self.preview.take_if(|(made_from, _)| *made_from != wanted);
        let (_, setup) = self.preview.get_or_insert_with(|| {
            let setup = Setup::generate(Rules::default(), lobby.map, lobby.teams(), lobby.seed);
            (wanted, setup.ok())
        });
        let height = (ui.available_height() - 170.0).clamp(130.0, 240.0);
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
        let edit = TextEdit::singleline(&mut self.seed_text).char_limit(20);
        let field = theme::text_field(ui, "seed field", ui.available_width() - 40.0, edit);
        self.seed_text.retain(|letter| letter.is_ascii_digit());
        let typed = self.seed_text.parse().ok().filter(|&typed| field.lost_focus() && typed != seed);
        if !field.has_focus() {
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
