//! Chat: a log in the lobby and the results, and lines that fade over the field.

use std::collections::VecDeque;
use std::time::Duration;

use antfront_format::protocol::{Audience, ChatLine, MAX_CHAT_CHARS, Request};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align2, Area, Id, Key, Label, Margin, Response, ScrollArea, TextEdit, TextFormat, Ui, vec2};

use super::Session;
use crate::widgets::page;
use crate::model::Gui;
use crate::theme::{self, Icon};

const FIELD_WIDTH: f32 = 360.0;
const RECENT_LINES: usize = 6;
const LINE_LIFE: Duration = Duration::from_secs(12);

#[derive(Default)]
pub struct ChatBox {
    draft: String,
    /// Whom the player is writing to, while the box over the field is open.
    writing_to: Option<Audience>,
    wants_focus: bool,
    /// Lines over the field, each with the time that it has left.
    recent: VecDeque<(ChatLine, Duration)>,
}

impl ChatBox {
    pub fn open(&mut self, audience: Audience) {
        self.writing_to = Some(audience);
        self.wants_focus = true;
    }

    pub fn hear(&mut self, line: ChatLine) {
        if self.recent.len() == RECENT_LINES {
            self.recent.pop_front();
        }
        self.recent.push_back((line, LINE_LIFE));
    }

    pub fn age(&mut self, elapsed: Duration) {
        self.recent.retain_mut(|(_, left)| {
            *left = left.saturating_sub(elapsed);
            !left.is_zero()
        });
    }
}

/// The log and a line to type in, filling the height that is left.
pub fn in_card(ui: &mut Ui, session: &mut Session) {
    theme::caption(ui, "Chat");
    let height = (ui.available_height() - 66.0).max(36.0);
    theme::well().show(ui, |ui| log(ui, &session.view.chat, height));
    let (field, entered) = input(ui, session, Audience::All);
    if entered {
        field.request_focus();
    }
}

/// `floor` is the height of the panels under the field.
pub fn over_field(gui: &mut Gui, session: &mut Session, floor: f32) {
    let ctx = gui.ctx();
    if session.chat.writing_to.is_some() && page::take_escape(&ctx) {
        session.chat.writing_to = None;
    }
    let corner = |name, lift: f32| Area::new(Id::new(name)).anchor(Align2::LEFT_BOTTOM, vec2(10.0, -floor - lift));
    if let Some(audience) = session.chat.writing_to {
        corner("chat box", 10.0).show(&ctx, |ui| theme::hud_panel().show(ui, |ui| open_box(ui, session, audience)));
        return;
    }
    if corner("chat button", 10.0).show(&ctx, |ui| theme::icon_button(ui, Icon::Chat, "Chat").clicked()).inner {
        session.chat.open(Audience::All);
    }
    corner("chat lines", 50.0).interactable(false).show(&ctx, |ui| {
        ui.set_width(FIELD_WIDTH);
        ui.spacing_mut().item_spacing.y = 3.0;
        for (line, left) in &session.chat.recent {
            ui.set_opacity(left.as_secs_f32().min(1.0));
            let strip = theme::well().fill(theme::SOIL.gamma_multiply(0.97)).inner_margin(Margin::symmetric(9, 4));
            strip.show(ui, |ui| say(ui, line));
        }
    });
}

fn open_box(ui: &mut Ui, session: &mut Session, mut audience: Audience) {
    ui.set_width(FIELD_WIDTH);
    log(ui, &session.view.chat, 130.0);
    if theme::choice(ui, &mut audience, &[(Audience::All, "To everyone"), (Audience::Team, "To your team")]) {
        session.chat.open(audience);
    }
    let (field, entered) = input(ui, session, audience);
    let clicked_outside =
        ui.input(|input| input.pointer.any_click()) && !ui.rect_contains_pointer(ui.min_rect().expand(10.0));
    if session.chat.wants_focus {
        session.chat.wants_focus = ui.is_sizing_pass();
        field.request_focus();
    } else if entered || clicked_outside {
        session.chat.writing_to = None;
    }
}

fn log(ui: &mut Ui, lines: &[ChatLine], height: f32) {
    let area = ScrollArea::vertical().id_salt("chat log").max_height(height).min_scrolled_height(height);
    area.auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        lines.iter().for_each(|line| say(ui, line));
    });
}

/// The line to type in, and whether Enter was pressed in it.
fn input(ui: &mut Ui, session: &mut Session, audience: Audience) -> (Response, bool) {
    let edit = TextEdit::singleline(&mut session.chat.draft).char_limit(MAX_CHAT_CHARS).hint_text("Say something");
    let field = theme::text_field(ui, "chat field", ui.available_width(), edit);
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if entered {
        let text = std::mem::take(&mut session.chat.draft);
        session.ask((!text.trim().is_empty()).then_some(Request::Chat { text, audience }));
    }
    (field, entered)
}

fn say(ui: &mut Ui, line: &ChatLine) {
    let mut job = LayoutJob::default();
    let mut add = |text: &str, font, colour| job.append(text, 0.0, TextFormat::simple(font, colour));
    if line.audience == Audience::Team {
        add("Team · ", theme::bold(15.0), theme::GOOD);
    }
    match &line.from {
        Some(name) => {
            // Lightened, since the darkest colony's colour is hard to read as text.
            let colour = line.colony.map_or(theme::MUTED, theme::colony_colour).lerp_to_gamma(theme::TEXT, 0.25);
            add(&format!("{name}: "), theme::bold(15.0), colour);
            add(&line.text, theme::body(15.0), theme::TEXT);
        }
        None => add(&line.text, theme::body(14.0), theme::MUTED),
    }
    ui.add(Label::new(job).wrap());
}
