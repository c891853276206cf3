//! A strip at the top of the field that leaves it playable.

use bevy_egui::egui::{Align2, Area, Context, Id, Margin, RichText, Ui, vec2};

use crate::model::Layout;
use crate::theme;

const PHONE_WIDTH: f32 = 300.0;

/// A heading, and then `contents`: in a row on a desktop, and in a column on a phone.
pub fn show(ctx: &Context, heading: &str, contents: impl FnOnce(&mut Ui)) {
    let layout = Layout::of(ctx);
    let area = Area::new(Id::new(("banner", heading))).pivot(Align2::CENTER_TOP);
    let heading = RichText::new(heading).font(theme::display(22.0)).color(theme::ACCENT);
    let drop = if layout.is_phone() { 8.0 } else { 14.0 };
    // With no panels, as after a match, it stays where it was under them.
    let top = layout.free.top().max(layout.menu_button.bottom() + 6.0);
    let top = theme::find_landmark(ctx, "race").map_or(top, |plate| plate.bottom()) + drop;
    area.fixed_pos(layout.free.center_top() + vec2(0.0, top - layout.free.top())).show(ctx, |ui| {
        theme::hud_panel().inner_margin(Margin::symmetric(18, 8)).show(ui, |ui| {
            if layout.is_phone() {
                ui.set_width(PHONE_WIDTH.min(layout.free.width() - 52.0).max(100.0));
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.vertical_centered(|ui| {
                    ui.label(heading);
                    contents(ui);
                });
            } else {
                ui.spacing_mut().interact_size.y = 30.0;
                ui.horizontal(|ui| {
                    ui.label(heading);
                    ui.add_space(6.0);
                    contents(ui);
                });
            }
        });
    });
}
