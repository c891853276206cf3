//! What a frame costs: `cargo bench --profile dev --bench frame`. It uses the profile that the game is played
//! in, so that Bevy is not built again. The second half opens a window, and is skipped with no display.

use std::hint::black_box;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_gui::field::{self, Baking, Composer, DrawCalls, FieldCamera, Frame, Ground};
use antfront_gui::model::settings::Settings;
use antfront_gui::model::{self, Focus, Form, Layout, Notices, Role, Scene, Stage};
use antfront_gui::{hud, theme};
use antfront_sim::bots::{self, Strategy};
use antfront_sim::{Caste, ColonyId, MapKind, Rules, Setup, TICKS_PER_SECOND, TeamId, TickInputs, World, scenario};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::PresentMode;
use bevy_egui::{EguiContext, EguiPlugin, EguiPreUpdateSet, egui};

const MANY_ANTS: u32 = 16_000;
const WARM_UP: Duration = Duration::from_secs(2);
const TIMED: Duration = Duration::from_secs(4);

fn main() -> ExitCode {
    // One thread, so that a tick's time is what it costs the CPU.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started");
    println!("Preparing a frame of {MANY_ANTS} ants, all in view, against one tick of them (medians)");
    let ratios = [("as marks", 720.0), ("as animated ants", 2160.0)].map(|(name, screen)| {
        let (frame, tick) = pool.install(|| preparation(screen));
        let ratio = frame.as_secs_f64() / tick.as_secs_f64();
        println!("  {name:<18} {frame:>8.2?} against {tick:>8.2?}: {ratio:.2} (target: under 1)");
        ratio
    });
    let has_display = cfg!(not(target_os = "linux"))
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    if !has_display {
        println!("No display, so no draw calls or frame rates. Run this under `xvfb-run` to get them.");
    }
    let drawn = !has_display || draw_in_a_window().is_success();
    if drawn && ratios.iter().all(|&ratio| ratio < 1.0) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn melee(ants: u32) -> World {
    let mut world = scenario::melee(ants, &[Caste::Soldier]);
    (0..60).for_each(|_| world.step(&TickInputs::default()));
    world
}

fn whole_field(world: &World) -> Rect {
    Rect::from_center_half_size(Vec2::ZERO, world.map().half_size.to_f32().into())
}

/// Times a frame, with its copy to the render thread, and a tick, on a square screen of that many points.
fn preparation(screen: f32) -> (Duration, Duration) {
    let mut world = Arc::new(melee(MANY_ANTS));
    let (ground, settings) = (Ground::new(world.map()), Settings::default());
    let (mut camera, mut composer, mut frame, mut copy) =
        (FieldCamera::default(), Composer::default(), Frame::default(), Frame::default());
    camera.fit(&Layout::new(Form::Desktop, egui::Vec2::splat(screen), default(), &Scene::default()));
    camera.frame(&world, whole_field(&world));
    let (mut frames, mut ticks): (Vec<_>, Vec<_>) = (0..201)
        .map(|_| {
            let tick = timed(|| Arc::make_mut(&mut world).step(&TickInputs::default()));
            let scene =
                Scene { world: Some(world.clone()), fraction: 0.5, events: world.events().to_vec(), ..default() };
            let frame = timed(|| {
                composer.compose(&mut frame, &scene, &ground, &camera, &settings);
                black_box(&mut copy).copy_from(&frame);
            });
            (frame, tick)
        })
        .unzip();
    assert!(frame.sprite_count() >= MANY_ANTS as usize, "some ants were out of view");
    frames.sort();
    ticks.sort();
    (frames[100], ticks[100])
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The moment of a default match with the most ants above ground.
fn busiest_moment() -> World {
    let setup = Setup::generate(Rules::default(), MapKind::Meadow, vec![TeamId(1), TeamId(2)], 1);
    let mut world = setup.and_then(World::new).expect("the default match is valid");
    let mut busiest = world.clone();
    while world.outcome().is_none() {
        world.step(&bots::inputs(&[Strategy::Pulser; 2], &world));
        if world.tick().is_multiple_of(TICKS_PER_SECOND) && world.ants().len() > busiest.ants().len() {
            busiest = world.clone();
        }
    }
    busiest
}

struct Case {
    name: &'static str,
    world: Arc<World>,
    role: Role,
    area: Rect,
    low_detail: bool,
    /// A camera that moves has the ground drawn afresh in every frame.
    pans: bool,
}

#[derive(Resource, Default)]
struct Run {
    /// The last is being drawn.
    cases: Vec<Case>,
    started: Option<Instant>,
    frames: u32,
    melee_calls: Vec<u32>,
}

fn draw_in_a_window() -> AppExit {
    let mut cases = Vec::new();
    for world in [1000, 4000, MANY_ANTS].map(melee).map(Arc::new) {
        cases.push(Case {
            name: "melee",
            area: whole_field(&world),
            world,
            role: Role::Watcher,
            low_detail: false,
            pans: true,
        });
    }
    let world = Arc::new(busiest_moment());
    let crowd = world.ants().iter().map(|ant| Vec2::from(ant.at.to_f32()));
    let neighbours = |at: &Vec2| crowd.clone().filter(|other| other.distance(*at) < 25.0).count();
    let thick = Rect::from_center_size(crowd.clone().max_by_key(neighbours).unwrap_or_default(), Vec2::splat(30.0));
    for (name, area, pans) in [
        ("match, whole map", whole_field(&world), false),
        ("match, the crowd", thick, false),
        ("match, panning", thick, true),
    ] {
        cases.extend([false, true].map(|low_detail| Case {
            name,
            world: world.clone(),
            role: Role::Player(ColonyId(0)),
            area,
            low_detail,
            pans,
        }));
    }
    cases.reverse();
    let window = Window { resolution: (1280, 720).into(), present_mode: PresentMode::AutoNoVsync, ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .disable::<bevy::log::LogPlugin>();
    App::new()
        .add_plugins((plugins, EguiPlugin::default()))
        .add_plugins((model::scene::plugin, model::layout::plugin, model::sounds::plugin, field::plugin, hud::plugin))
        .insert_resource(bevy::winit::WinitSettings::continuous())
        .insert_resource(Run { cases, ..default() })
        .init_resource::<Settings>()
        .init_resource::<Focus>()
        .init_resource::<Notices>()
        .add_systems(Startup, |adapter: Res<RenderAdapterInfo>| println!("Drawing at 1280×720 on {}", adapter.name))
        .add_systems(PreUpdate, dress.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::ProcessInput))
        .add_systems(Update, (show.in_set(Stage::Feed), measure.after(Stage::Field)).run_if(is_baked))
        .run()
}

fn is_baked(baking: Res<Baking>) -> bool {
    baking.is_done()
}

fn dress(mut context: Single<&mut EguiContext, Added<EguiContext>>) {
    theme::install(context.get_mut());
}

fn show(run: Res<Run>, mut scene: ResMut<Scene>, mut settings: ResMut<Settings>) {
    if let Some(case) = run.cases.last() {
        (scene.world, scene.role, settings.low_detail) = (Some(case.world.clone()), case.role, case.low_detail);
    }
}

fn measure(
    mut run: ResMut<Run>,
    mut camera: ResMut<FieldCamera>,
    calls: Res<DrawCalls>,
    mut exit: MessageWriter<AppExit>,
) {
    let Run { cases, started, frames, melee_calls } = &mut *run;
    let Some(case) = cases.last() else {
        exit.write(if melee_calls.iter().all(|&calls| calls <= melee_calls[0]) {
            AppExit::Success
        } else {
            AppExit::error()
        });
        return;
    };
    camera.frame(&case.world, case.area);
    let Some(elapsed) = started.get_or_insert_with(Instant::now).elapsed().checked_sub(WARM_UP) else { return };
    *frames += 1;
    if case.pans {
        camera.drag(egui::vec2((*frames % 16) as f32, 0.0));
    }
    if elapsed >= TIMED {
        let calls = calls.take();
        println!(
            "  {:<17} {:>6} ants, {} detail: {:>5.1} frames a second, {} draw calls",
            case.name,
            case.world.ants().len(),
            if case.low_detail { " low" } else { "full" },
            f64::from(*frames) / elapsed.as_secs_f64(),
            calls,
        );
        melee_calls.extend((case.role == Role::Watcher).then_some(calls));
        cases.pop();
        (*started, *frames) = (None, 0);
    }
}
