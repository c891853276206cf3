//! A small card over everything else.

use bevy_egui::egui::{Align2, Color32, Context, Id, Key, Modal, ModalResponse, Modifiers, Ui};

use crate::model::{Form, Layout};
use crate::theme;

const PHONE_MARGIN: f32 = 14.0;
/// Between a phone's dialog and the edge of the screen.
const PHONE_GAP: f32 = 8.0;
/// Room for two columns of buttons.
const SIDEWAYS_WIDTH: f32 = 480.0;

/// It is as tall as what it holds. Says whether it was dismissed: by `Esc`, or on a phone by a tap beside it.
pub fn show(ctx: &Context, title: &str, width: f32, fill: impl FnOnce(&mut Ui)) -> bool {
    let layout = Layout::of(ctx);
    let contents = |ui: &mut Ui| {
        ui.vertical_centered(|ui| theme::title(ui, title, theme::TEXT));
        fill(ui);
    };
    if !layout.is_phone() {
        return is_escaped(&modal(ctx, title).show(ctx, |ui| {
            ui.set_width(width);
            contents(ui);
        }));
    }
    let room = layout.safe.shrink(PHONE_MARGIN + PHONE_GAP).size().max([1.0, 1.0].into());
    let width = if layout.form == Form::Sideways { width.max(SIDEWAYS_WIDTH) } else { width };
    let shown = modal(ctx, title).frame(theme::panel().inner_margin(PHONE_MARGIN)).show(ctx, |ui| {
        ui.set_width(width.min(room.x));
        theme::scroll_area(ui).max_height(room.y).min_scrolled_height(room.y).show(ui, contents);
    });
    is_escaped(&shown) || shown.backdrop_response.clicked()
}

/// Holds wide buttons. A phone on its side has them two abreast.
pub fn buttons(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    if Layout::of(ui).form == Form::Sideways {
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = theme::control_height(ui);
            ui.horizontal_wrapped(fill);
        });
    } else {
        fill(ui);
    }
}

/// A question that must be answered before something that cannot be undone. None until it is.
pub fn ask(ctx: &Context, title: &str, question: &str) -> Option<bool> {
    let mut answer = None;
    let dismissed = show(ctx, title, 340.0, |ui| {
        ui.vertical_centered(|ui| ui.label(question));
        ui.columns_const(|[no, yes]| {
            let (no, yes) = (theme::wide_button(no, "No", false), theme::wide_button(yes, "Yes", true));
            answer = (no.clicked() || yes.clicked()).then_some(yes.clicked());
        });
    });
    answer.or(dismissed.then_some(false))
}

/// In the middle of the part of the screen that is clear of notches.
pub(super) fn modal(ctx: &Context, title: &str) -> Modal {
    let (id, layout) = (Id::new(("card", title)), Layout::of(ctx));
    let area = Modal::default_area(id).anchor(Align2::CENTER_CENTER, layout.safe.center() - layout.screen.center());
    let shade = Color32::from_black_alpha(if layout.is_phone() { 170 } else { 110 });
    Modal::new(id).area(area).frame(theme::panel()).backdrop_color(shade)
}

pub(super) fn is_escaped<T>(shown: &ModalResponse<T>) -> bool {
    shown.is_top_modal && !shown.any_popup_open && take_escape(&shown.response.ctx)
}

/// Whether `Esc` was pressed, which only the first to ask is told.
pub fn take_escape(ctx: &Context) -> bool {
    ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}
