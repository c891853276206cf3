//! What a whole screen is laid out on: a card on a desktop, and the whole of a phone.

use bevy_egui::egui::{self, Align, Color32, Context, Frame, Rect, Response, Sense, Ui, UiBuilder, Vec2, vec2};

use super::dialog::{is_escaped, modal};
use crate::model::{FINGERTIP, Form, Layout};
use crate::theme;

/// A desktop card's own margins, and a gap to the edge of the window.
const SURROUND: f32 = 72.0;
/// Between the parts of a phone's page.
const GAP: f32 = 8.0;

/// A title, a body that scrolls if it must, and a row of buttons.
pub struct Page<'a> {
    title: &'a str,
    title_colour: Color32,
    back: &'a str,
    size: Vec2,
}

/// The places on a page that its screen fills.
pub struct Parts<'a> {
    /// Beside the title, filled from the right. On an upright phone it is a row under the title.
    pub header: &'a mut Ui,
    pub body: &'a mut Ui,
    /// Filled from the right. On an upright phone it is filled from the bottom up.
    pub footer: &'a mut Ui,
}

#[derive(PartialEq)]
pub enum Exit {
    Button,
    Escape,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

/// How much an upright page's header and footer held in the last frame.
#[derive(Clone, Copy, Default)]
struct Heights {
    header: f32,
    footer: f32,
}

fn rightward() -> egui::Layout {
    egui::Layout::left_to_right(Align::Center)
}

fn leftward() -> egui::Layout {
    egui::Layout::right_to_left(Align::Center)
}

fn part(ui: &mut Ui, name: &str, rect: Rect, layout: egui::Layout) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout))
}

impl<'a> Page<'a> {
    /// `back` labels the button that leads away. `size` is a desktop's, inside the margins.
    pub fn new(title: &'a str, back: &'a str, size: Vec2) -> Self {
        Self { title, title_colour: theme::TEXT, back, size }
    }

    pub fn tinted(self, title_colour: Color32) -> Self {
        Self { title_colour, ..self }
    }

    pub fn show(self, ctx: &Context, fill: impl FnOnce(Parts)) -> Option<Exit> {
        let layout = Layout::of(ctx);
        // A tablet has more room than the page has use for.
        let size = match layout.form {
            Form::Desktop => self.size.min(layout.safe.size() - Vec2::splat(SURROUND)),
            Form::Upright => vec2(560.0, 960.0).min(layout.safe.size() - vec2(24.0, 20.0)),
            Form::Sideways => vec2(940.0, 640.0).min(layout.safe.size() - vec2(28.0, 12.0)),
        };
        let card = modal(ctx, self.title);
        let card = if layout.is_phone() { card.frame(Frame::NONE).backdrop_color(theme::PANEL) } else { card };
        let shown = card.show(ctx, |ui| {
            let (whole, _) = ui.allocate_exact_size(size.max(Vec2::splat(200.0)), Sense::hover());
            match layout.form {
                Form::Desktop => self.lay_across(ui, whole, [40.0, 12.0, 16.0, 38.0], fill),
                Form::Sideways => self.lay_across(ui, whole, [FINGERTIP, 6.0, 6.0, FINGERTIP], fill),
                Form::Upright => self.lay_upright(ui, whole, fill),
            }
        });
        if shown.inner { Some(Exit::Button) } else { is_escaped(&shown).then_some(Exit::Escape) }
    }

    /// The heights are of the top row, the gaps above and below the body, and the bottom row.
    fn lay_across(&self, ui: &mut Ui, whole: Rect, heights: [f32; 4], fill: impl FnOnce(Parts)) -> bool {
        /// Kept clear for the button that leads away.
        const BACK_WIDTH: f32 = 150.0;
        let [top, above, below, bottom] = heights;
        let (top, bottom) = (whole.with_max_y(whole.top() + top), whole.with_min_y(whole.bottom() - bottom));
        let middle = whole.with_min_y(top.bottom() + above).with_max_y(bottom.top() - below);
        let mut heading = part(ui, "title", top, rightward());
        theme::title(&mut heading, self.title, self.title_colour);
        let header = &mut part(ui, "header", top.with_min_x(heading.min_rect().right() + 24.0), leftward());
        let footer = &mut part(ui, "footer", bottom.with_min_x(bottom.left() + BACK_WIDTH), leftward());
        scroll(ui, middle, |body| fill(Parts { header, body, footer }));
        theme::button(&mut part(ui, "back", bottom, rightward()), self.back).clicked()
    }

    fn lay_upright(&self, ui: &mut Ui, whole: Rect, fill: impl FnOnce(Parts)) -> bool {
        let id = ui.id();
        let last: Heights = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let top = whole.with_max_y(whole.top() + FINGERTIP);
        let rest = whole.with_min_y(top.bottom() + GAP);
        theme::title(&mut part(ui, "title", top, rightward()), self.title, self.title_colour);
        let header = &mut part(ui, "header", rest, egui::Layout::top_down(Align::Min));
        let footer = &mut part(ui, "footer", rest, egui::Layout::bottom_up(Align::Center));
        let middle = rest.with_min_y(rest.top() + last.header).with_max_y(rest.bottom() - last.footer);
        scroll(ui, middle, |body| fill(Parts { header, body, footer }));
        let heights =
            Heights { header: header.cursor().top() - rest.top(), footer: rest.bottom() - footer.cursor().bottom() };
        ui.data_mut(|data| data.insert_temp(id, heights));
        theme::small_button(&mut part(ui, "back", top, leftward()), self.back).clicked()
    }
}

fn scroll(ui: &mut Ui, rect: Rect, fill: impl FnOnce(&mut Ui)) {
    let mut body = part(ui, "body", rect, egui::Layout::top_down(Align::Min));
    theme::scroll_area(ui).auto_shrink(false).show(&mut body, fill);
}

fn is_upright(ui: &Ui) -> bool {
    Layout::of(ui).form == Form::Upright
}

/// A row in the header: `width` wide, or on an upright phone as wide as the page.
pub fn in_header(header: &mut Ui, width: f32, fill: impl FnOnce(&mut Ui)) {
    let width = if is_upright(header) { header.available_width() } else { width.min(header.available_width()) };
    header.allocate_ui(vec2(width, theme::control_height(header)), fill);
}

/// The footer's first button, which an upright phone has under the thumb.
pub fn main_button(footer: &mut Ui, label: &str, primary: bool) -> Response {
    match (is_upright(footer), primary) {
        (true, _) => theme::wide_button(footer, label, primary),
        (false, true) => theme::primary_button(footer, label),
        (false, false) => theme::button(footer, label),
    }
}

/// The footer's other buttons, for those labels that are given. Says which was clicked.
pub fn other_buttons<const N: usize>(footer: &mut Ui, labels: [Option<&str>; N]) -> [bool; N] {
    let count = labels.iter().flatten().count() as f32;
    if !is_upright(footer) || count == 0.0 {
        let button = if Layout::of(footer).is_phone() { theme::small_button } else { theme::button };
        return labels.map(|label| label.is_some_and(|label| button(footer, label).clicked()));
    }
    let (row, _) = footer.allocate_exact_size(vec2(footer.available_width(), FINGERTIP), Sense::hover());
    let mut cell = row.with_min_x(row.right() - (row.width() + GAP) / count + GAP);
    labels.map(|label| {
        label.is_some_and(|label| {
            let ui = &mut part(footer, label, cell, egui::Layout::top_down(Align::Min));
            cell = cell.translate(vec2(-cell.width() - GAP, 0.0));
            theme::wide_button(ui, label, false).clicked()
        })
    })
}

/// Two columns, the right one `right_width` wide. An upright phone has one under the other.
pub fn columns(ui: &mut Ui, right_width: f32, mut fill: impl FnMut(&mut Ui, Side)) {
    let whole = ui.available_rect_before_wrap();
    let (gutter, right_width) = match Layout::of(ui).form {
        Form::Desktop => (28.0, right_width),
        Form::Sideways => (18.0, right_width.min(0.48 * whole.width())),
        Form::Upright => {
            fill(ui, Side::Left);
            ui.add_space(4.0);
            return fill(ui, Side::Right);
        }
    };
    let split = whole.right() - right_width;
    let mut left = ui.new_child(UiBuilder::new().id_salt("left").max_rect(whole.with_max_x(split - gutter)));
    let mut right = ui.new_child(UiBuilder::new().id_salt("right").max_rect(whole.with_min_x(split)));
    fill(&mut left, Side::Left);
    fill(&mut right, Side::Right);
    ui.allocate_space(vec2(whole.width(), left.min_rect().height().max(right.min_rect().height())));
}
