//! Chat: a log in the lobby and the results, and lines that fade over the field.

use std::collections::VecDeque;
use std::time::Duration;

use antfront_format::protocol::{Audience, ChatLine, MAX_CHAT_CHARS, Request};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align2, Area, Context, Id, Label, Margin, TextFormat, Ui, vec2};

use crate::model::{Gui, Layout, Party};
use crate::theme::{self, Icon, TextField, TextKind};
use crate::widgets::{dialog, rows};

const FIELD_WIDTH: f32 = 360.0;
const RECENT_LINES: usize = 6;
const RECENT_LINES_ON_A_PHONE: usize = 3;
const LINE_LIFE: Duration = Duration::from_secs(12);
const AUDIENCES: [(Audience, &str); 2] = [(Audience::All, "To everyone"), (Audience::Team, "To your team")];

#[derive(Default)]
pub struct ChatBox {
    draft: String,
    /// Whom the player is writing to, while the box over the field is open.
    writing_to: Option<Audience>,
    wants_focus: bool,
    /// Lines over the field, each with the time that it has left.
    recent: VecDeque<(ChatLine, Duration)>,
    /// People's lines since any were last on screen.
    unread: usize,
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
        self.unread += usize::from(line.from.is_some());
        self.recent.push_back((line, LINE_LIFE));
    }

    pub fn age(&mut self, elapsed: Duration) {
        self.recent.retain_mut(|(_, left)| {
            *left = left.saturating_sub(elapsed);
            !left.is_zero()
        });
    }

    /// For a phone, where the chat has a tab of its own.
    pub fn tab_label(&self) -> String {
        if self.unread == 0 { "Chat".into() } else { format!("Chat ({})", self.unread) }
    }

    /// The log and a line to type in, filling the height that is left.
    pub fn in_card(&mut self, ui: &mut Ui, party: &Party) {
        self.unread = 0;
        let log_in_well = |ui: &mut Ui, spare: f32| {
            let height = (ui.available_height() - spare).max(36.0);
            theme::well().show(ui, |ui| log(ui, &party.view.chat, height));
        };
        let entered = if Layout::of(ui).is_phone() {
            // On top, where the soft keyboard does not hide it.
            let entered = self.input(ui, ui.available_width(), party, Audience::All);
            log_in_well(ui, 26.0);
            entered
        } else {
            theme::caption(ui, "Chat");
            log_in_well(ui, 66.0);
            self.input(ui, ui.available_width(), party, Audience::All)
        };
        self.wants_focus |= entered;
    }

    pub fn over_field(&mut self, gui: &mut Gui, party: &Party) {
        let (ctx, layout) = (gui.ctx(), *gui.layout);
        self.unread = 0;
        if self.writing_to.is_some() && dialog::take_escape(&ctx) {
            self.writing_to = None;
        }
        if let Some(audience) = self.writing_to {
            return self.open_box(&ctx, &layout, party, audience);
        }
        let button = Area::new(Id::new("chat button")).fixed_pos(layout.chat_button.min);
        if button.show(&ctx, |ui| theme::icon_button(ui, Icon::Chat, "Chat").clicked()).inner {
            self.open(Audience::All);
        }
        let (lift, most) = if layout.is_phone() { (6.0, RECENT_LINES_ON_A_PHONE) } else { (50.0, RECENT_LINES) };
        let lines = Area::new(Id::new("chat lines")).pivot(Align2::LEFT_BOTTOM).interactable(false);
        lines.fixed_pos(layout.free.left_bottom() + vec2(10.0, -lift)).show(&ctx, |ui| {
            ui.set_width(FIELD_WIDTH.min(layout.free.width() - 20.0).max(100.0));
            ui.spacing_mut().item_spacing.y = 3.0;
            for (line, left) in self.recent.iter().skip(self.recent.len().saturating_sub(most)) {
                ui.set_opacity(left.as_secs_f32().min(1.0));
                let strip = theme::well().fill(theme::SOIL.gamma_multiply(0.97)).inner_margin(Margin::symmetric(9, 4));
                strip.show(ui, |ui| say(ui, line));
            }
        });
    }

    fn open_box(&mut self, ctx: &Context, layout: &Layout, party: &Party, mut audience: Audience) {
        let area = Area::new(Id::new("chat box"));
        let area = if layout.is_phone() {
            area.pivot(Align2::CENTER_TOP).fixed_pos(layout.free.center_top() + vec2(0.0, 6.0))
        } else {
            area.pivot(Align2::LEFT_BOTTOM).fixed_pos(layout.free.left_bottom() + vec2(10.0, -10.0))
        };
        let opening = self.wants_focus;
        let mut is_done = false;
        let contents = |ui: &mut Ui| {
            ui.set_width(FIELD_WIDTH.min(layout.free.width() - 36.0).max(100.0));
            if layout.is_phone() {
                ui.horizontal(|ui| {
                    is_done |= self.input(ui, rows::beside_icon(ui), party, audience);
                    is_done |= theme::icon_button(ui, Icon::Close, "Close the chat").clicked();
                });
                theme::choice(ui, &mut audience, &AUDIENCES);
                log(ui, &party.view.chat, (layout.free.height() - 150.0).clamp(40.0, 130.0));
            } else {
                log(ui, &party.view.chat, 130.0);
                theme::choice(ui, &mut audience, &AUDIENCES);
                is_done |= self.input(ui, ui.available_width(), party, audience);
            }
        };
        let shown = area.show(ctx, |ui| theme::hud_panel().show(ui, contents));
        if self.writing_to != Some(audience) {
            self.open(audience);
        } else if is_done || (!opening && shown.response.clicked_elsewhere()) {
            self.writing_to = None;
        }
    }

    /// The line to type in. Says whether Enter was pressed in it.
    fn input(&mut self, ui: &mut Ui, width: f32, party: &Party, audience: Audience) -> bool {
        let takes_focus = !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus);
        let field = TextField::new("chat field", &mut self.draft, TextKind::Words).max_chars(MAX_CHAT_CHARS);
        let entered = field.hint("Say something").focus(takes_focus).show(ui, width).submitted;
        if entered {
            let text = std::mem::take(&mut self.draft);
            if !text.trim().is_empty() {
                party.ask(Request::Chat { text, audience });
            }
        }
        entered
    }
}

fn log(ui: &mut Ui, lines: &[ChatLine], height: f32) {
    let area = theme::scroll_area(ui).id_salt("chat log").max_height(height).min_scrolled_height(height);
    area.auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        lines.iter().for_each(|line| say(ui, line));
    });
}

fn say(ui: &mut Ui, line: &ChatLine) {
    let worn = line.colony.map_or(theme::MUTED, |colony| theme::worn_by(ui, colony));
    let mut job = LayoutJob::default();
    let mut add = |text: &str, font, colour| job.append(text, 0.0, TextFormat::simple(font, colour));
    if line.audience == Audience::Team {
        add("Team · ", theme::bold(15.0), theme::GOOD);
    }
    match &line.from {
        Some(name) => {
            // Lightened, since the darkest colony's colour is hard to read as text.
            let colour = worn.lerp_to_gamma(theme::TEXT, 0.25);
            add(&format!("{name}: "), theme::bold(15.0), colour);
            add(&line.text, theme::body(15.0), theme::TEXT);
        }
        None => add(&line.text, theme::body(14.0), theme::MUTED),
    }
    ui.add(Label::new(job).wrap());
}
