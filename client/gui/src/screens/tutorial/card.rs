//! What the tutorial says, and the ring round the thing that it means.

use antfront_sim::{Caste, World};
use bevy_egui::egui::{
    self, Align, Area, Context, Id, LayerId, Order, RichText, Sense, Shape, StrokeKind, Ui, Vec2, vec2,
};

use super::course::{APHIDS, Course, Lesson, PLAYER, RAIDERS, RIVAL, Task, WAVE, soldiers};
use crate::model::settings::{Action, Settings};
use crate::model::{Form, Layout};
use crate::theme;

const LESSONS: u8 = Lesson::Done as u8;

/// Says how far down the field it reaches.
pub fn show(ctx: &Context, course: &Course, world: &World, settings: &Settings) -> f32 {
    let task = course.task(world);
    let (heading, text) = wording(course);
    let layout = Layout::of(ctx);
    let lesson = format!("Lesson {} of {LESSONS}", course.lesson as u8 + 1);
    let (inset, margin, width) = match layout.form {
        Form::Desktop => (12.0, 16.0, 300.0),
        Form::Upright | Form::Sideways => (6.0, 10.0, (layout.free.width() - 34.0).clamp(100.0, 440.0)),
    };
    // On a phone it covers much of the field, so touches pass through it.
    let card = Area::new(Id::new("lesson")).interactable(!layout.is_phone());
    let shown = card.fixed_pos(layout.free.min + vec2(inset, inset)).show(ctx, |ui| {
        theme::hud_panel().inner_margin(margin).show(ui, |ui| {
            ui.set_width(width);
            if layout.is_phone() {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.horizontal(|ui| {
                    ui.label(RichText::new(heading).font(theme::display(19.0)));
                    ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| theme::caption(ui, &lesson));
                });
                ui.label(RichText::new(text).font(theme::body(13.5)));
            } else {
                ui.spacing_mut().item_spacing.y = 6.0;
                theme::caption(ui, &lesson);
                ui.label(RichText::new(heading).font(theme::display(24.0)));
                ui.label(RichText::new(text).font(theme::body(15.0)));
            }
            match task {
                Some(task) if layout.is_phone() || layout.finger => {
                    ui.label(RichText::new(task.touch_words()).font(theme::bold(15.0)).color(theme::ACCENT));
                }
                Some(task) => instruction(ui, task, settings),
                None => progress(ui, course, world),
            }
        });
    });
    let aphids = format!("site {}", APHIDS.index());
    let landmark = match task {
        Some(Task::SendWorkers) => Some(aphids.as_str()),
        Some(Task::FeedSoldiers) => Some("feed soldier"),
        Some(Task::ShutDoor | Task::OpenDoor) => Some("door soldier"),
        None => (!world.colony(PLAYER).tunnel.is_empty()).then_some("tunnel"),
    };
    if let Some(landmark) = landmark {
        spotlight(ctx, landmark, shown.response.rect, settings.reduced_motion);
    }
    shown.response.rect.bottom() - layout.free.top()
}

fn wording(course: &Course) -> (&'static str, &'static str) {
    match course.lesson {
        Lesson::Gather => {
            ("Gather food", "Every ant hatches from food. The seeds by your nest are thin; aphids give far more.")
        }
        Lesson::Feed => {
            ("Feed a chamber", "There is nothing to build. Food turns into eggs in the chambers that you feed.")
        }
        Lesson::Hold => (
            "Hold a wave",
            "Behind a shut door, soldiers gather and rest. Those who leave together are a wave, and the larger it is, the harder each of them bites.",
        ),
        Lesson::Release => (
            "Release it",
            "Ants take their order at the door, and fight by themselves. With more castes, \"Send all\" opens every door at once.",
        ),
        Lesson::Defend if course.raid_began => {
            ("Beat a raid", "Here they come. Raiders must get past the ants inside before they can bite your queen.")
        }
        Lesson::Defend => (
            "Beat a raid",
            "Another nest is stirring. Ants that are out cannot be called back, so keep the new ones at home.",
        ),
        Lesson::Kill | Lesson::Done => {
            ("Kill the queen", "Each raider that gets down the tunnel bites her once, then walks home. Send everyone.")
        }
    }
}

fn instruction(ui: &mut Ui, task: Task, settings: &Settings) {
    let door = Action::Door(Caste::Soldier);
    let (text, keys) = match task {
        Task::SendWorkers => ("Click the aphids.", &[Action::NextChamber, Action::NextTarget, Action::Send][..]),
        Task::FeedSoldiers => ("Click Feed over the soldiers.", &[Action::Feed(Caste::Soldier)][..]),
        Task::ShutDoor => ("Shut the soldiers' door.", &[door][..]),
        Task::OpenDoor => ("Open the soldiers' door.", &[door][..]),
    };
    theme::well().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(text).font(theme::bold(16.0)).color(theme::ACCENT));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            let roles: &[_] = if keys.len() == 1 { &["Or press"] } else { &["Or select", "aim", "send"] };
            for (role, key) in roles.iter().zip(keys) {
                theme::note(ui, role);
                theme::key_cap(ui, &settings.keys.label(*key));
                ui.add_space(4.0);
            }
        });
    });
}

fn progress(ui: &mut Ui, course: &Course, world: &World) {
    let alive = |colony| world.figures(colony).ants[Caste::Soldier] as usize;
    let start = world.rules().colony.soldiers as usize;
    let full_health = world.rules().raid.queen_health as usize;
    let (label, done, goal) = match course.lesson {
        Lesson::Hold => ("Soldiers inside", soldiers(world, PLAYER).inside.len(), WAVE),
        Lesson::Release => ("Enemy soldiers killed", start.saturating_sub(alive(RIVAL)), start),
        Lesson::Defend => ("Raiders killed", start.saturating_sub(alive(RAIDERS)), start),
        Lesson::Kill => ("Wounds to the queen", full_health - world.colony(RIVAL).queen_health as usize, full_health),
        Lesson::Gather | Lesson::Feed | Lesson::Done => return,
    };
    theme::note(ui, &format!("{label}: {done} of {goal}"));
    let (gauge, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    theme::paint_gauge(ui.painter(), gauge, done as f32 / goal as f32, theme::GOOD);
}

fn spotlight(ctx: &Context, landmark: &str, card: egui::Rect, still: bool) {
    let Some(rect) = theme::find_landmark(ctx, landmark) else { return };
    let painter = ctx.layer_painter(LayerId::new(Order::Middle, Id::new("spotlight")));
    // A ring round all of a food site would cross its label.
    let rect = if landmark.starts_with("site") { rect.scale_from_center(0.8) } else { rect.expand(3.0) };
    for stroke in [(5.0, theme::SOIL.gamma_multiply(0.6)), (3.0, theme::TEXT)] {
        painter.rect_stroke(rect, rect.size().min_elem() / 2.0, stroke, StrokeKind::Outside);
    }
    let bob = if still { 0.0 } else { (ctx.input(|input| input.time) * 5.0).sin() as f32 };
    // From above, unless it would cover the card's words there.
    let is_under_card = card.expand(14.0).contains(rect.center_top() - vec2(0.0, 30.0));
    let (edge, away) = if is_under_card { (rect.right_center(), Vec2::RIGHT) } else { (rect.center_top(), Vec2::UP) };
    let tip = edge + away * (13.0 + 5.0 * bob);
    let [base, side] = [tip.to_vec2() + away * 22.0, away.rot90() * 14.0];
    let arrow = vec![tip, (base + side).to_pos2(), (base - side).to_pos2()];
    painter.add(Shape::convex_polygon(arrow, theme::TEXT, (2.0, theme::SOIL)));
}
