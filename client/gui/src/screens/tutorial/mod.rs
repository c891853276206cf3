//! The tutorial: a small match, played one idea at a time.

mod card;
mod course;

use std::time::Duration;

use antfront_sim::{Command, Point, TickInputs, World};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::model::local_world::LocalWorld;
use crate::model::settings::Settings;
use crate::model::{Dialog, Gui, LookAt, Ordered, Role, Scene, Screen, Sound, Stage, forget};
use crate::theme;
use crate::widgets::{castes, dialog, game_menu};
use course::{Course, Lesson, PLAYER, RIVAL};

#[derive(Resource)]
struct Tutorial {
    local: LocalWorld,
    course: Course,
    /// The player's commands since the last tick.
    given: Vec<Command>,
    /// Where the camera was last sent.
    looking_at: Option<Point>,
}

pub fn plugin(app: &mut App) {
    let open = || in_state(Screen::Tutorial);
    app.add_systems(OnEnter(Screen::Tutorial), enter)
        .add_systems(OnExit(Screen::Tutorial), forget::<Tutorial>)
        .add_systems(
            Update,
            (play.in_set(Stage::Feed), (take_orders, direct_camera).in_set(Stage::Send)).run_if(open()),
        )
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(open()));
}

fn enter(mut commands: Commands) {
    let local = LocalWorld::new(course::new_world());
    commands.insert_resource(Tutorial { local, course: Course::new(), given: Vec::new(), looking_at: None });
}

fn play(
    time: Res<Time>,
    dialog: Res<Dialog>,
    settings: Res<Settings>,
    mut tutorial: ResMut<Tutorial>,
    mut scene: ResMut<Scene>,
    mut sounds: MessageWriter<Sound>,
) {
    let Tutorial { local, course, given, .. } = &mut *tutorial;
    let lesson = course.lesson;
    let stands_still =
        *dialog != Dialog::None || (course.is_waiting() && course.task(local.world()).is_some() && given.is_empty());
    local.advance(if stands_still { Duration::ZERO } else { time.delta() }, |world| {
        let mut commands = course.tick(world);
        commands.extend(given.drain(..).map(|command| (PLAYER, command)));
        TickInputs { commands }
    });
    // With both rivals dead the world takes no more steps, so the course would not hear of it.
    if local.world().outcome().is_some() {
        course.lesson = Lesson::Done;
    }
    if course.lesson != lesson {
        sounds.write(if course.lesson == Lesson::Done { Sound::Victory } else { Sound::Confirm });
    }
    local.show(&mut scene, if course.lesson == Lesson::Done { Role::Backdrop } else { Role::Player(PLAYER) });
    scene.names = vec![settings.name.clone(), "Rival".into(), "Bandit".into()];
}

fn take_orders(mut tutorial: ResMut<Tutorial>, mut orders: MessageReader<Ordered>) {
    tutorial.given.extend(orders.read().map(|Ordered(command)| *command));
}

/// Turns the camera once to where each lesson happens. The player is free to look elsewhere.
fn direct_camera(mut tutorial: ResMut<Tutorial>, mut look: MessageWriter<LookAt>) {
    let place = scene_of_action(&tutorial.course, tutorial.local.world());
    if tutorial.looking_at.replace(place) != Some(place) {
        look.write(LookAt(place));
    }
}

fn scene_of_action(course: &Course, world: &World) -> Point {
    let [home, rival] = [PLAYER, RIVAL].map(|colony| world.map().nests[colony.index()]);
    match course.lesson {
        Lesson::Release | Lesson::Kill | Lesson::Done if course.task(world).is_none() => {
            Point { x: (home.x + rival.x) / 2, y: home.y }
        }
        _ => home,
    }
}

fn draw(mut gui: Gui, tutorial: Res<Tutorial>, mut scene: ResMut<Scene>) {
    let ctx = gui.ctx();
    if tutorial.course.lesson != Lesson::Done {
        scene.card = card::show(&ctx, &tutorial.course, tutorial.local.world(), &gui.settings);
        return game_menu::show(&mut gui, |ui, gui| {
            if theme::wide_button(ui, "Start again", false).clicked() {
                gui.go(Screen::Tutorial);
            }
            game_menu::leave_entry(ui, gui, "Leave the tutorial");
        });
    }
    let width = if gui.layout.is_phone() { 720.0 } else { 600.0 };
    dialog::show(&ctx, "The queen is dead", width, |ui| {
        ui.label(
            "That is the whole game: where to gather, what to feed, and when to open a door. \
             A large lead in the harvest wins too, after a countdown. Feed several chambers: a mixed army beats any one caste.",
        );
        castes::show(ui);
        dialog::buttons(ui, |ui| {
            if theme::wide_button(ui, "Play a skirmish", true).clicked() {
                gui.go(Screen::Skirmish);
            }
            game_menu::leave_entry(ui, &mut gui, "Main menu");
        });
    });
}
