//! The main menu.

use antfront_client_core::{JoinOptions, unfinished_match};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{
    Align2, Area, Color32, Context, CursorIcon, Id, LayerId, Painter, Pos2, Rect, Sense, StrokeKind, Ui, pos2, vec2,
};

use crate::model::shell::Machine;
use crate::model::{Dialog, Experiment, Form, Gui, Layout, Resuming, Screen, Stage, forget};
use crate::theme;
use crate::widgets::dialog;

const LEFT: f32 = 72.0;
const VERSION: &str = concat!("Version ", env!("CARGO_PKG_VERSION"));

#[derive(Resource)]
struct Menu {
    /// A seat left by a crash, by quitting in the middle of a match, or by stopping it for another day.
    unfinished: Option<JoinOptions>,
}

#[derive(Clone, Copy)]
enum Choice {
    Rejoin,
    Go(Screen),
    Settings,
    Quit,
}

/// What it does, its label, and a few words about it.
type Entry = (Choice, &'static str, &'static str);

pub fn plugin(app: &mut App) {
    let shown = in_state(Screen::Menu).and_then(resource_equals(Dialog::None));
    app.add_systems(OnEnter(Screen::Menu), enter)
        .add_systems(OnExit(Screen::Menu), forget::<Menu>)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(shown));
}

fn enter(mut commands: Commands, machine: Res<Machine>) {
    commands.insert_resource(Menu { unfinished: unfinished_match(&*machine.store()) });
}

fn entries(gui: &Gui, menu: &Menu) -> Vec<Entry> {
    let is_installed = gui.machine.computer().is_some();
    let entries = [
        menu.unfinished.as_ref().map(|_| (Choice::Rejoin, "Rejoin", "Take your seat again")),
        Some((Choice::Go(Screen::Skirmish), "Skirmish", "Play against bots")),
        Some((Choice::Go(Screen::Challenges), "Challenges", "Earn medals")),
        is_installed.then_some((Choice::Go(Screen::Host), "Host a game", "Invite your friends")),
        Some(if is_installed {
            (Choice::Go(Screen::HostOnServer), "Host on a server", "With no open port")
        } else {
            (Choice::Go(Screen::HostOnServer), "Start a match", "Invite your friends")
        }),
        Some((
            Choice::Go(Screen::Join),
            "Join a game",
            if is_installed { "Paste an invite" } else { "Play with friends" },
        )),
        Some((Choice::Go(Screen::Tutorial), "Tutorial", "Learn in two minutes")),
        Some((Choice::Go(Screen::Replays), "Replays", "Watch past matches")),
        Some((Choice::Go(Screen::Lab), "Swarm lab", "Switch the ants' rules")),
        Some((Choice::Settings, "Settings", if gui.layout.finger { "Name and sound" } else { "Name, sound and keys" })),
        is_installed.then_some((Choice::Quit, "Quit", "")),
    ];
    entries.into_iter().flatten().collect()
}

fn draw(mut gui: Gui, menu: Res<Menu>, mut exit: MessageWriter<AppExit>) {
    let (ctx, entries) = (gui.ctx(), entries(&gui, &menu));
    let chosen = if gui.layout.is_phone() { on_phone(&ctx, &gui.layout, &entries) } else { on_desktop(&ctx, &entries) };
    match chosen {
        Some(Choice::Rejoin) => {
            if let Some(seat) = menu.unfinished.clone() {
                rejoin(&mut gui, seat);
            }
        }
        Some(Choice::Go(Screen::Lab)) => gui.go_or_warn(Screen::Lab, Experiment::example("clash", 1)),
        Some(Choice::Go(screen)) => gui.go(screen),
        Some(Choice::Settings) => *gui.dialog = Dialog::Settings,
        Some(Choice::Quit) => drop(exit.write(AppExit::Success)),
        None => {}
    }
    if !gui.settings.tutorial_offered {
        offer_tutorial(&mut gui);
    }
}

fn rejoin(gui: &mut Gui, seat: JoinOptions) {
    if gui.machine.computer().is_some_and(|computer| computer.hosted(&seat)) {
        gui.settings.name.clone_from(&seat.name);
        gui.go_with(Screen::Host, Resuming(seat));
    } else {
        gui.join(seat);
    }
}

fn on_desktop(ctx: &Context, entries: &[Entry]) -> Option<Choice> {
    /// Where the shade has each strength. Light is blended linearly, so it takes nearly all to hide a bright ant.
    const SHADE: [(f32, f32); 6] =
        [(0.0, 0.99), (430.0, 0.975), (490.0, 0.9), (560.0, 0.68), (650.0, 0.3), (760.0, 0.0)];
    let screen = ctx.content_rect();
    let top = (screen.center().y - 290.0).max(10.0);
    let painter = ctx.layer_painter(LayerId::background());
    for ((left, from), (right, to)) in SHADE.into_iter().zip(SHADE.into_iter().skip(1)) {
        let [from, to] = [from, to].map(|strength| theme::SOIL.gamma_multiply(strength));
        theme::paint_fade(&painter, screen.with_min_x(left).with_max_x(right), from, to);
    }
    theme::paint_logo(&painter, pos2(LEFT, top), 1.0);
    paint_version(&painter, pos2(LEFT, screen.bottom() - 16.0), Align2::LEFT_BOTTOM);

    let height = ((screen.bottom() - top - 190.0) / entries.len() as f32).min(50.0);
    let list = Area::new(Id::new("main menu")).fixed_pos(pos2(LEFT - 16.0, top + 150.0)).show(ctx, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        entries.iter().fold(None, |chosen, entry| line(ui, height, entry).or(chosen))
    });
    list.inner
}

fn line(ui: &mut Ui, height: f32, &(choice, label, about): &Entry) -> Option<Choice> {
    let (rect, response) = ui.allocate_exact_size(vec2(400.0, height), Sense::click());
    let lit = ui.ctx().animate_bool_responsive(response.id, response.hovered() || response.has_focus());
    let painter = ui.painter();
    let band = rect.shrink2(vec2(0.0, 3.0));
    theme::paint_fade(painter, band, theme::ACCENT.gamma_multiply(0.25 * lit), Color32::TRANSPARENT);
    painter.rect_filled(band.with_max_x(band.left() + 3.0), 0, theme::ACCENT.gamma_multiply(lit));
    let (at, ink) = (rect.left_center() + vec2(18.0 + 6.0 * lit, 1.0), theme::TEXT.lerp_to_gamma(theme::ACCENT, lit));
    painter.text(at, Align2::LEFT_CENTER, label, theme::display(26.0), ink);
    let small_ink = theme::MUTED.lerp_to_gamma(theme::TEXT, lit);
    painter.text(rect.left_center() + vec2(242.0, 2.0), Align2::LEFT_CENTER, about, theme::body(15.0), small_ink);
    theme::landmark(&response, label);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(choice)
}

/// Tiles, two abreast, under the thumbs: below the logo, or to its right.
fn on_phone(ctx: &Context, layout: &Layout, entries: &[Entry]) -> Option<Choice> {
    const GAP: f32 = 8.0;
    let room =
        Rect::from_center_size(layout.safe.center(), (layout.safe.size() - vec2(28.0, 24.0)).min(vec2(900.0, 860.0)));
    let rows = entries.len().div_ceil(2) as f32;
    let upright = layout.form == Form::Upright;
    let most = if upright { room.size() - vec2(0.0, 150.0) } else { vec2(room.width() * 0.56, room.height()) };
    let pitch =
        vec2((most.x.min(460.0) + GAP) / 2.0, ((most.y + GAP) / rows).clamp(layout.least_control() + GAP, 76.0));
    let align = if upright { Align2::CENTER_BOTTOM } else { Align2::RIGHT_CENTER };
    let grid = align.align_size_within_rect(vec2(2.0 * pitch.x - GAP, rows * pitch.y - GAP), room);
    let head = if upright { room.with_max_y(grid.top()) } else { room.with_max_x(grid.left() - 16.0) };

    let painter = ctx.layer_painter(LayerId::background());
    painter.rect_filled(layout.screen, 0, theme::SOIL.gamma_multiply(0.94));
    let scale = (head.width() / theme::LOGO_SIZE.x).clamp(0.4, 1.0);
    let logo = Rect::from_center_size(head.center() - vec2(0.0, 12.0), theme::LOGO_SIZE * scale);
    theme::paint_logo(&painter, logo.min + vec2(6.0, 0.0) * scale, scale);
    paint_version(&painter, logo.center_bottom() + vec2(0.0, 6.0), Align2::CENTER_TOP);

    let tiles = Area::new(Id::new("main menu")).fixed_pos(grid.min).constrain(false).show(ctx, |ui| {
        ui.set_min_size(grid.size());
        entries.iter().enumerate().fold(None, |chosen, (place, entry)| {
            // Of an odd number, the first has a row to itself.
            let (is_odd, cell) = (entries.len() % 2 == 1, place + usize::from(place > 0) * (entries.len() % 2));
            let width = if is_odd && place == 0 { grid.width() } else { pitch.x - GAP };
            let corner = grid.min + pitch * vec2((cell % 2) as f32, (cell / 2) as f32);
            tile(ui, Rect::from_min_size(corner, vec2(width, pitch.y - GAP)), entry, place == 0).or(chosen)
        })
    });
    tiles.inner
}

fn tile(ui: &Ui, rect: Rect, &(choice, label, about): &Entry, is_first: bool) -> Option<Choice> {
    let response = ui.interact(rect, ui.id().with(label), Sense::click());
    let fill = if response.is_pointer_button_down_on() || response.hovered() { theme::RAISED } else { theme::PANEL };
    let (edge, ink) = if is_first { (theme::ACCENT, theme::ACCENT) } else { (theme::EDGE, theme::TEXT) };
    let painter = ui.painter();
    painter.rect(rect, 10, fill, (1.0, edge), StrokeKind::Inside);
    let lift = if about.is_empty() { -2.0 } else { 7.0 };
    painter.text(rect.center() - vec2(0.0, lift), Align2::CENTER_CENTER, label, theme::display(21.0), ink);
    painter.text(rect.center() + vec2(0.0, 13.0), Align2::CENTER_CENTER, about, theme::body(13.0), theme::MUTED);
    theme::paint_focus(ui, &response);
    theme::landmark(&response, label);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(choice)
}

fn paint_version(painter: &Painter, at: Pos2, align: Align2) {
    painter.text(at, align, VERSION, theme::body(13.0), theme::MUTED);
}

fn offer_tutorial(gui: &mut Gui) {
    let dismissed = dialog::show(&gui.ctx(), "Welcome to the nest", 400.0, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(
                "You never steer an ant. You choose when each chamber's door opens, and where the workers forage. \
                 The tutorial shows how, in two minutes of play.",
            );
        });
        ui.add_space(10.0);
        dialog::buttons(ui, |ui| {
            if theme::wide_button(ui, "Play the tutorial", true).clicked() {
                gui.go(Screen::Tutorial);
                gui.settings.tutorial_offered = true;
            }
            gui.settings.tutorial_offered |= theme::wide_button(ui, "Not now", false).clicked();
        });
    });
    gui.settings.tutorial_offered |= dismissed;
}
