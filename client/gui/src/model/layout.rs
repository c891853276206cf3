//! How the window is shared out between the field, its panels and the screen over them.

use bevy::prelude::{App, Deref, DerefMut, IntoScheduleConfigs, Res, ResMut, Resource, Single, Update, Window};
use bevy_egui::EguiContext;
use bevy_egui::egui::{Align2, Context, Id, Pos2, Rect, Vec2, vec2};

use super::Stage;
use super::scene::{Role, Scene};
use super::settings::Settings;
use crate::theme;

/// A desktop's screens are laid out for this many points, and scaled to fill a window of any size.
pub const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);
/// A smaller window has a phone's layout. In logical pixels.
const LEAST_DESKTOP: Vec2 = vec2(800.0, 450.0);
/// The least width and height of anything that a finger presses.
pub const FINGERTIP: f32 = 44.0;

/// The sizes of the panels round the field, in points.
const DESKTOP_BAR: f32 = 44.0;
const DESKTOP_NEST: f32 = 190.0;
const SIDEWAYS_BAR: f32 = 52.0;
const SIDEWAYS_NEST: f32 = 142.0;
const UPRIGHT_BAR: f32 = 96.0;
const UPRIGHT_NEST: f32 = 162.0;
/// The buttons under a player's chambers.
const UPRIGHT_FEED_ROW: f32 = 48.0;
/// Over the foot of a phone's field lies a row with the news and the minimap.
const NEWS_ROW: f32 = 64.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Device>().init_resource::<Touched>().init_resource::<Layout>();
    app.add_systems(Update, arrange.after(Stage::Feed).before(Stage::Field));
}

/// What only the shell knows of the screen.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Device {
    pub insets: Insets,
    /// Whether it is worked mainly by touch, as a phone or a tablet is.
    pub finger: bool,
}

/// What notches and rounded corners take from each edge, in logical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Insets {
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    pub left: f32,
}

/// Whether a finger has been used since the mouse last was.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Touched(bool);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Desktop,
    Upright,
    Sideways,
}

impl Form {
    /// For a window of `size` logical pixels. A tablet has a phone's layout, since it has a phone's fingers.
    pub fn of(size: Vec2, device: &Device) -> Self {
        if size.x >= LEAST_DESKTOP.x && size.y >= LEAST_DESKTOP.y && !device.finger {
            Self::Desktop
        } else if size.x > size.y {
            Self::Sideways
        } else {
            Self::Upright
        }
    }
}

/// Rectangles are in points. On a phone, a point is one logical pixel.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub form: Form,
    /// Whether the pointer is a finger, which cannot hover and has no keys.
    pub finger: bool,
    pub screen: Rect,
    /// Clear of notches.
    pub safe: Rect,
    /// Where the ground is seen.
    pub field: Rect,
    /// The part of the field that has no controls: the place for cards, banners and chat.
    pub free: Rect,
    /// The part of `free` that [`Scene::card`] leaves, in which the camera frames its shots.
    pub stage: Rect,
    pub menu_button: Rect,
    pub chat_button: Rect,
    /// The room that [`Scene::footer`] asked for.
    pub footer: Rect,
    /// The room that [`Scene::sidebar`] asked for.
    pub sidebar: Rect,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(Form::Desktop, DESIGN_SIZE, Insets::default(), &Scene::default())
    }
}

impl Layout {
    /// `size` and `insets` are in points.
    pub fn new(form: Form, size: Vec2, insets: Insets, scene: &Scene) -> Self {
        let screen = Rect::from_min_size(Pos2::ZERO, size);
        let safe = not_empty(Rect {
            min: screen.min + vec2(insets.left, insets.top),
            max: screen.max - vec2(insets.right, insets.bottom),
        });
        let footer = safe.with_min_y(safe.bottom() - scene.footer);
        let sidebar = match form {
            Form::Upright => safe.with_min_y(safe.bottom() - scene.sidebar),
            Form::Desktop | Form::Sideways => safe.with_min_x(safe.right() - scene.sidebar),
        };
        let between = |bar: f32, nest: f32| screen.with_min_y(safe.top() + bar).with_max_y(footer.top() - nest);
        let field = not_empty(match form {
            Form::Upright if scene.sidebar > 0.0 => screen.with_max_y(sidebar.top()),
            _ if scene.sidebar > 0.0 => screen.with_max_x(sidebar.left()),
            _ if !scene.has_panels() => screen,
            Form::Desktop => between(DESKTOP_BAR, DESKTOP_NEST),
            Form::Upright if scene.role == Role::Watcher => between(UPRIGHT_BAR, UPRIGHT_NEST),
            Form::Upright => between(UPRIGHT_BAR, UPRIGHT_NEST + UPRIGHT_FEED_ROW),
            Form::Sideways => Rect::from_x_y_ranges(
                safe.x_range().shrink(SIDEWAYS_NEST),
                safe.top() + SIDEWAYS_BAR..=if scene.footer > 0.0 { footer.top() } else { screen.bottom() },
            ),
        });
        let mut free = field.intersect(safe);
        let (menu_button, chat_button) = if form == Form::Desktop {
            let button = |align: Align2, at| align.anchor_size(at, Vec2::splat(32.0));
            let chat = button(Align2::LEFT_BOTTOM, free.left_bottom() + vec2(10.0, -10.0));
            (button(Align2::RIGHT_TOP, safe.right_top() + vec2(-6.0, 6.0)), chat)
        } else {
            free.max.y -= if scene.has_panels() { NEWS_ROW } else { 0.0 };
            let menu = Align2::RIGHT_TOP.anchor_size(safe.right_top() + vec2(-4.0, 2.0), Vec2::splat(FINGERTIP));
            (menu, menu.translate(vec2(-FINGERTIP - 4.0, 0.0)))
        };
        let free = not_empty(free);
        let stage = not_empty(free.with_min_y(free.top() + if form == Form::Desktop { 0.0 } else { scene.card }));
        Self { form, finger: false, screen, safe, field, free, stage, menu_button, chat_button, footer, sidebar }
    }

    /// This frame's layout, for a widget that has no resources at hand.
    pub fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    /// Makes this the answer of [`Layout::of`].
    pub fn share(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
    }

    pub fn is_phone(&self) -> bool {
        self.form != Form::Desktop
    }

    /// The least width and height of a control.
    pub fn least_control(&self) -> f32 {
        if self.is_phone() { FINGERTIP } else { 0.0 }
    }
}

/// Panels can be larger than a window that has been shrunk to almost nothing.
fn not_empty(rect: Rect) -> Rect {
    Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(1.0)))
}

fn arrange(
    mut context: Single<&mut EguiContext>,
    window: Single<&Window>,
    (device, touched): (Res<Device>, Res<Touched>),
    settings: Res<Settings>,
    scene: Res<Scene>,
    mut layout: ResMut<Layout>,
) {
    let (ctx, size) = (context.get_mut(), vec2(window.width(), window.height()));
    // A minimised window has no size.
    if size.min_elem() < 1.0 {
        return;
    }
    let form = Form::of(size, &device);
    let fit = (size / DESIGN_SIZE).min_elem() * settings.ui_scale;
    // In steps, since each new scale draws the fonts again.
    let zoom = if form == Form::Desktop { (fit * 20.0 + 0.01).floor() / 20.0 } else { 1.0 };
    ctx.set_zoom_factor(zoom);
    let Insets { top, right, bottom, left } = device.insets;
    let insets = Insets { top: top / zoom, right: right / zoom, bottom: bottom / zoom, left: left / zoom };
    *layout = Layout { finger: device.finger || **touched, ..Layout::new(form, size / zoom, insets, &scene) };
    layout.share(ctx);
    theme::wear_colours(ctx, scene.colours);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_follows_the_size_and_a_tablet_has_a_phones() {
        let form = |width, height, finger| Form::of(vec2(width, height), &Device { finger, ..Device::default() });
        assert_eq!(form(800.0, 450.0, false), Form::Desktop);
        assert_eq!(form(390.0, 844.0, false), Form::Upright);
        assert_eq!(form(956.0, 440.0, false), Form::Sideways);
        assert_eq!(form(1180.0, 820.0, true), Form::Sideways);
    }
}
