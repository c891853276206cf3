//! What every part of the interface is drawn with.

use antfront_sim::{ColonyId, PerCaste, Prospects, World};
use bevy_egui::egui::{Color32, CursorIcon, Id, Rect, Response, Sense, StrokeKind, Ui};

use super::controls::Controls;
use super::mix::has_enough_workers;
use super::touch::Gestures;
use crate::field::Grain;
use crate::model::Layout;
use crate::theme;

pub struct Hud<'a, 'w> {
    pub ui: &'a Ui,
    pub world: &'a World,
    pub controls: &'a mut Controls<'w>,
    pub layout: Layout,
    pub gestures: Gestures,
    pub grain: &'a Grain,
    /// Real time, which goes on in a pause.
    pub seconds: f32,
    /// Of the nest that is shown.
    pub gathering: Gathering,
}

/// What takes a count of every ant, and so is worked out once a frame.
#[derive(Default)]
pub struct Gathering {
    pub prospects: Prospects,
    /// The food on its way to each chamber.
    pub coming: PerCaste<u32>,
    pub has_enough_workers: bool,
}

impl Gathering {
    pub fn of(world: &World, colony: ColonyId) -> Self {
        Self {
            prospects: world.prospects(colony),
            coming: world.food_on_its_way(colony),
            has_enough_workers: has_enough_workers(world, colony, &world.committed_food(colony)),
        }
    }
}

impl Hud<'_, '_> {
    /// Swings between 0 and 1, unless the player has asked for stillness.
    pub fn pulse(&self) -> f32 {
        if self.controls.settings.reduced_motion { 1.0 } else { 0.5 + 0.5 * (self.seconds * 6.0).sin() }
    }

    /// The game time that ants fidget by. It stays at 0 if the player has asked for stillness.
    pub fn fidget_seconds(&self) -> f32 {
        if self.controls.settings.reduced_motion { 0.0 } else { self.controls.scene.seconds() }
    }

    pub fn colour(&self, colony: ColonyId) -> Color32 {
        self.controls.scene.colour(colony)
    }

    /// Whether the player can give orders to `colony`.
    pub fn commands(&self, colony: ColonyId) -> bool {
        self.controls.commander().is_some_and(|(_, player)| player == colony)
    }

    pub fn queen_share(&self, colony: ColonyId) -> f32 {
        self.world.colony(colony).queen_health as f32 / self.world.rules().raid.queen_health.max(1) as f32
    }

    pub fn tip(&self, rect: Rect, text: &str) {
        if !self.layout.finger {
            let id = Id::new(("tip", rect.left() as i32, rect.top() as i32));
            self.ui.interact(rect, id, Sense::hover()).on_hover_text(text);
        }
    }

    /// Makes `rect` clickable, and known by `name` to the tutorial.
    pub fn button(&self, rect: Rect, name: &str) -> Response {
        self.control(rect, name, Sense::CLICK)
    }

    pub fn control(&self, rect: Rect, name: &str, sense: Sense) -> Response {
        theme::landmark_at(self.ui.ctx(), name, rect);
        self.ui.interact(rect, Id::new(name), sense).on_hover_cursor(CursorIcon::PointingHand)
    }

    /// The back of a tray of destinations. It keeps clicks and drags from the field behind it.
    pub fn tray(&self, rect: Rect, corner: u8) {
        self.ui.painter().rect(rect, corner, theme::BAR, (1.0, theme::ACCENT), StrokeKind::Inside);
        self.ui.interact(rect, Id::new("tray"), Sense::CLICK | Sense::DRAG);
        theme::place_at(self.ui.ctx(), "destinations", rect);
    }

    /// Whether it was clicked, or tapped by one thumb while the other was busy.
    pub fn is_tapped(&self, response: &Response) -> bool {
        response.clicked() || self.gestures.other_taps.iter().any(|&tap| response.rect.contains(tap))
    }
}
