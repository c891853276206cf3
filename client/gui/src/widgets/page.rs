//! The cards that screens are laid out on.

use bevy_egui::egui::{
    Align, Align2, Area, Color32, Context, Id, Key, Layout, Margin, Modal, ModalResponse, Modifiers, Rect, RichText,
    ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2,
};

use crate::field::TOP_BAR;
use crate::theme;
use crate::model::words::sentence;

const TITLE_HEIGHT: f32 = 52.0;
const FOOTER_HEIGHT: f32 = 54.0;
/// Kept clear for the button that leads away.
const BACK_WIDTH: f32 = 150.0;
/// The card's own margins, and a gap to the edge of the window.
const SURROUND: f32 = 72.0;

/// A card with a title, a body that scrolls if it must, and a row of buttons.
pub struct Page<'a> {
    title: &'a str,
    title_colour: Color32,
    back: &'a str,
    size: Vec2,
}

/// The places on a page that its screen fills.
pub struct Parts<'a> {
    /// Beside the title, filled from the right.
    pub header: &'a mut Ui,
    pub body: &'a mut Ui,
    /// Filled from the right.
    pub footer: &'a mut Ui,
}

#[derive(PartialEq)]
pub enum Exit {
    Button,
    Escape,
}

impl<'a> Page<'a> {
    /// `back` labels the button that leads away. `size` is inside the margins, and shrinks in a small window.
    pub fn new(title: &'a str, back: &'a str, size: Vec2) -> Self {
        Self { title, title_colour: theme::TEXT, back, size }
    }

    pub fn tinted(self, title_colour: Color32) -> Self {
        Self { title_colour, ..self }
    }

    pub fn show(self, ctx: &Context, fill: impl FnOnce(Parts)) -> Option<Exit> {
        let size = self.size.min(ctx.content_rect().size() - Vec2::splat(SURROUND));
        let shown = modal(self.title).show(ctx, |ui| {
            let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
            let top = whole.with_max_y(whole.top() + TITLE_HEIGHT - 12.0);
            let middle = whole.with_min_y(whole.top() + TITLE_HEIGHT).with_max_y(whole.bottom() - FOOTER_HEIGHT);
            let bottom = whole.with_min_y(middle.bottom() + 16.0);
            let (rightward, leftward) = (Layout::left_to_right(Align::Center), Layout::right_to_left(Align::Center));
            let mut part = |name: &str, rect: Rect, layout| {
                ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout))
            };

            let mut heading = part("title", top, rightward);
            theme::title(&mut heading, self.title, self.title_colour);
            let header = &mut part("header", top.with_min_x(heading.min_rect().right() + 24.0), leftward);
            let footer = &mut part("footer", bottom.with_min_x(bottom.left() + BACK_WIDTH), leftward);
            let mut body = part("body", middle, Layout::top_down(Align::Min));
            ScrollArea::vertical().auto_shrink(false).show(&mut body, |body| fill(Parts { header, body, footer }));
            theme::button(&mut part("back", bottom, rightward), self.back).clicked()
        });
        if shown.inner { Some(Exit::Button) } else { escaped(&shown).then_some(Exit::Escape) }
    }
}

/// A small card that is as tall as what it holds. Says whether `Esc` was pressed.
pub fn dialog(ctx: &Context, title: &str, width: f32, fill: impl FnOnce(&mut Ui)) -> bool {
    escaped(&modal(title).show(ctx, |ui| {
        ui.set_width(width);
        ui.vertical_centered(|ui| theme::title(ui, title, theme::TEXT));
        fill(ui);
    }))
}

fn modal(title: &str) -> Modal {
    Modal::new(Id::new(("card", title))).frame(theme::panel()).backdrop_color(Color32::from_black_alpha(110))
}

fn escaped<T>(shown: &ModalResponse<T>) -> bool {
    shown.is_top_modal && !shown.any_popup_open && take_escape(&shown.response.ctx)
}

/// Whether `Esc` was pressed, which only the first to ask is told.
pub fn take_escape(ctx: &Context) -> bool {
    ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}

/// Two columns, the right one `right_width` wide.
pub fn columns(ui: &mut Ui, right_width: f32, fill: impl FnOnce(&mut Ui, &mut Ui)) {
    const GUTTER: f32 = 28.0;
    let whole = ui.available_rect_before_wrap();
    let split = whole.right() - right_width;
    let mut left = ui.new_child(UiBuilder::new().id_salt("left").max_rect(whole.with_max_x(split - GUTTER)));
    let mut right = ui.new_child(UiBuilder::new().id_salt("right").max_rect(whole.with_min_x(split)));
    fill(&mut left, &mut right);
    ui.allocate_space(vec2(whole.width(), left.min_rect().height().max(right.min_rect().height())));
}

/// A line of a form: its label, then its control.
pub fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let line = Layout::left_to_right(Align::Center);
    let fill = |ui: &mut Ui| {
        let start = ui.cursor().left();
        ui.colored_label(theme::MUTED, label);
        ui.add_space((start + 108.0 - ui.cursor().left()).max(0.0));
        control(ui)
    };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 34.0), line, fill).inner
}

/// Why something failed, in a tinted box.
pub fn problem(ui: &mut Ui, text: &str) {
    theme::well().fill(theme::SOIL.lerp_to_gamma(theme::BAD, 0.14)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(sentence(text)).font(theme::body(15.0)).color(theme::BAD));
    });
}

/// A strip under the top bar that leaves the field playable: a heading, then a row of `contents`.
pub fn banner(ctx: &Context, heading: &str, contents: impl FnOnce(&mut Ui)) {
    Area::new(Id::new(("banner", heading))).anchor(Align2::CENTER_TOP, vec2(0.0, TOP_BAR + 14.0)).show(ctx, |ui| {
        theme::hud_panel().inner_margin(Margin::symmetric(18, 8)).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 30.0;
            ui.horizontal(|ui| {
                ui.label(RichText::new(heading).font(theme::display(22.0)).color(theme::ACCENT));
                ui.add_space(6.0);
                contents(ui);
            });
        });
    });
}
