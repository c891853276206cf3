//! Fonts, frames, and the style of egui's own widgets.

use std::sync::Arc;

use bevy_egui::egui::containers::scroll_area::ScrollSource;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::style::{HandleShape, ScrollStyle, WidgetVisuals};
use bevy_egui::egui::{
    Color32, Context, CornerRadius, CursorIcon, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Frame, Id,
    Margin, ScrollArea, Shadow, Stroke, Style, TextStyle, Theme, vec2,
};
use epaint_default_fonts::NOTO_EMOJI_REGULAR;

use super::palette::*;

pub(super) const CORNER: u8 = 6;
pub(super) const CONTROL_HEIGHT: f32 = 34.0;

const BODY: &str = "body";
const BOLD: &str = "bold";
const DISPLAY: &str = "display";
/// As egui names it.
const EMOJI: &str = "NotoEmoji-Regular";

pub fn body(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// The serif face of titles.
pub fn display(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(DISPLAY.into()))
}

#[derive(Clone, Copy)]
struct LeastControl(f32);

/// The least width and height of a control: a fingertip's on a phone, and 0 on a desktop.
pub fn least_control(ctx: &Context) -> f32 {
    ctx.data(|data| data.get_temp(Id::NULL)).map_or(0.0, |LeastControl(least)| least)
}

pub fn set_least_control(ctx: &Context, least: f32) {
    if least != least_control(ctx) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, LeastControl(least)));
        ctx.all_styles_mut(|style| style.spacing.scroll = scroll_bar(least > 0.0));
    }
}

/// The height of a field, or of a row of choices.
pub fn control_height(ctx: &Context) -> f32 {
    CONTROL_HEIGHT.max(least_control(ctx))
}

/// On a phone its contents are dragged, and its bar only shows that there is more.
pub fn scroll_area(ctx: &Context) -> ScrollArea {
    let dragged = ScrollSource { scroll_bar: false, ..ScrollSource::ALL };
    ScrollArea::vertical().scroll_source(if least_control(ctx) > 0.0 { dragged } else { ScrollSource::default() })
}

fn scroll_bar(is_phone: bool) -> ScrollStyle {
    let (bar_width, bar_inner_margin) = if is_phone { (3.0, 4.0) } else { (6.0, 8.0) };
    ScrollStyle { bar_width, bar_inner_margin, ..ScrollStyle::solid() }
}

/// The card that holds a screen or a dialog.
pub fn panel() -> Frame {
    let shadow = Shadow { offset: [0, 8], blur: 28, spread: 0, color: Color32::from_black_alpha(150) };
    Frame::new().fill(PANEL).stroke(Stroke::new(1.0, EDGE)).corner_radius(12).inner_margin(24).shadow(shadow)
}

/// A small card over the field.
pub fn hud_panel() -> Frame {
    let shadow = Shadow { offset: [0, 2], blur: 8, spread: 0, color: Color32::from_black_alpha(110) };
    panel().corner_radius(8).inner_margin(Margin::symmetric(10, 8)).shadow(shadow)
}

/// A sunken area inside a card, for lists and graphs.
pub fn well() -> Frame {
    Frame::new().fill(SOIL).corner_radius(8).inner_margin(10)
}

/// Takes effect from the next frame.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(Theme::Dark);
    ctx.all_styles_mut(restyle);
    // The scale is a setting, and `+` and `-` zoom the field.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

/// For the letters that no built-in font has. Takes effect from the next frame.
pub fn add_fallback_font(ctx: &Context, name: &str, font: FontData) {
    let families = [body(1.0), bold(1.0), display(1.0)]
        .map(|FontId { family, .. }| InsertFontFamily { family, priority: FontPriority::Lowest });
    ctx.add_font(FontInsert::new(name, font, families.into()));
}

fn fonts() -> FontDefinitions {
    let faces: [(_, &[u8]); 3] = [
        (BODY, include_bytes!("../../fonts/Lato-Medium.ttf")),
        (BOLD, include_bytes!("../../fonts/Lato-Heavy.ttf")),
        (DISPLAY, include_bytes!("../../fonts/Vollkorn-ExtraBold-Latin.ttf")),
    ];
    let mut fonts = FontDefinitions::default();
    // egui's own fonts come last, for the emoji in names and chat. The page downloads only this one of them.
    let mut fallbacks = fonts.families[&FontFamily::Proportional].clone();
    if fallbacks.is_empty() {
        let smaller = FontTweak { scale: 0.81, ..FontTweak::default() };
        fonts.font_data.insert(EMOJI.into(), Arc::new(FontData::from_static(NOTO_EMOJI_REGULAR).tweak(smaller)));
        fallbacks.push(EMOJI.into());
    }
    for (name, bytes) in faces {
        // Both families sit high in their lines, which shows wherever text is centred.
        let lowered = FontTweak { y_offset_factor: 0.06, ..FontTweak::default() };
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes).tweak(lowered)));
        let family = if name == BODY { FontFamily::Proportional } else { FontFamily::Name(name.into()) };
        // The titles' face has only Latin letters.
        let own = [name].into_iter().chain((name == DISPLAY).then_some(BOLD));
        fonts.families.insert(family, own.map(String::from).chain(fallbacks.clone()).collect());
    }
    fonts
}

fn restyle(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, body(13.0)),
        (TextStyle::Body, body(16.0)),
        (TextStyle::Button, body(16.0)),
        (TextStyle::Heading, display(24.0)),
        (TextStyle::Monospace, FontId::monospace(14.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(10.0, 5.0);
    spacing.interact_size.y = 22.0;
    spacing.slider_rail_height = 6.0;
    spacing.combo_height = 400.0;
    spacing.tooltip_width = 340.0;
    spacing.menu_margin = Margin::same(8);
    spacing.scroll = scroll_bar(false);

    let visuals = &mut style.visuals;
    let look = |fill, edge| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, edge),
        corner_radius: CornerRadius::same(CORNER),
        fg_stroke: Stroke::new(1.5, TEXT),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive = look(PANEL, RAISED);
    visuals.widgets.inactive = look(RAISED, EDGE);
    visuals.widgets.hovered = look(HOVER, MUTED);
    visuals.widgets.active = look(HOVER, ACCENT);
    visuals.widgets.open = look(HOVER, ACCENT);
    visuals.selection.bg_fill = Color32::from_rgb(0x7d, 0x57, 0x1a);
    visuals.selection.stroke = Stroke::new(1.5, Color32::from_rgb(0xff, 0xd9, 0x8a));
    visuals.weak_text_color = Some(MUTED.gamma_multiply(0.75));
    visuals.extreme_bg_color = SOIL;
    visuals.window_fill = PANEL;
    visuals.panel_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, EDGE);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.text_cursor.stroke = Stroke::new(2.0, ACCENT);
    visuals.warn_fg_color = WARN;
    visuals.error_fg_color = BAD;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    visuals.interact_cursor = Some(CursorIcon::PointingHand);
    visuals.disabled_alpha = 0.4;
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::RawInput;

    use super::*;

    #[test]
    fn every_face_draws_accents_greek_and_cyrillic() {
        let ctx = Context::default();
        install(&ctx);
        let mut output = ctx.run_ui(RawInput::default(), |ui| {
            for font in [body(16.0), bold(16.0), display(16.0)] {
                assert!(ui.fonts_mut(|fonts| fonts.has_glyphs(&font, "ZoëŁukaszNguyễnΜυρμήγκιМуравейїґ×¼…")));
            }
        });
        output.textures_delta.clear();
    }
}
