//! Films part of a replay as a GIF, with the renderer that draws the window. It needs no window itself.

mod gif;
mod offscreen;

use std::sync::Arc;
use std::time::Duration;

use antfront_format::replay::Cursor;
use antfront_sim::{TICKS_PER_SECOND, World};
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy_egui::egui;
use web_time::Instant;

use self::gif::{FRAMES_PER_SECOND, Gif};
use self::offscreen::Offscreen;
use super::baking::{Baking, Sheets};
use super::camera::FieldCamera;
use super::director;
use super::frame::{Composer, Frame};
use super::ground::Ground;
use super::render::Snapshot;
use crate::model::settings::Settings;
use crate::model::{Form, Layout, Scene};

/// The camera stands still, since a GIF pays for each pixel that changes. It cuts to a new shot this often.
const SHOT_FRAMES: u32 = 5 * FRAMES_PER_SECOND;
/// The ticks before the first frame are played this many at a time.
const RUN_UP_STEP_TICKS: u32 = 10;
/// How long a clip goes on after its replay's last tick.
const AFTERMATH_SECONDS: f32 = 4.0;

type Failure = Box<dyn std::error::Error>;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        advance_film.run_if(resource_exists::<Film>.and_then(|baking: Res<Baking>| baking.is_done())),
    );
}

#[derive(Clone, Copy)]
pub struct ClipPlan {
    pub from_tick: u32,
    /// It ends sooner if the replay does, after the last moment has been seen.
    pub seconds: u32,
    /// In pixels. The picture is 16 by 9.
    pub width: u16,
    /// The middle of the picture and its width, in u. With none, it shows the action.
    pub view: Option<(Vec2, f32)>,
}

pub struct Clip {
    pub gif: Vec<u8>,
    pub frames: u32,
    /// From listing a frame's sprites to having its pixels, in the median frame.
    pub frame_time: Duration,
}

/// While this exists, a frame of it is made in each update. It then gives way to a [`Filmed`].
#[derive(Resource)]
pub struct Film {
    plan: ClipPlan,
    cursor: Cursor,
    scene: Scene,
    camera: FieldCamera,
    composer: Composer,
    ground: Ground,
    snapshot: Snapshot,
    offscreen: Option<Offscreen>,
    gif: Option<Gif>,
    began_frame: Instant,
    frame_times: Vec<Duration>,
}

#[derive(Resource)]
pub struct Filmed(pub Result<Clip, String>);

impl Film {
    /// `cursor` is at the plan's first tick or before. The ticks between leave their trails and their dead.
    pub fn new(cursor: Cursor, plan: ClipPlan) -> Self {
        let mut ground = Ground::new(cursor.world().map());
        ground.jump_to(cursor.world());
        Self::with(cursor, plan, ground, Composer::default())
    }

    /// Takes what a viewer shows, from its moment on.
    pub fn of_view(cursor: Cursor, seconds: u32, camera: &FieldCamera, ground: &Ground, composer: &Composer) -> Self {
        let plan = ClipPlan { from_tick: cursor.world().tick(), seconds, width: 640, view: Some(camera.view()) };
        Self::with(cursor, plan, ground.clone(), composer.clone())
    }

    fn with(cursor: Cursor, plan: ClipPlan, ground: Ground, composer: Composer) -> Self {
        let scene = Scene { colours: cursor.replay().header().colours, fraction: 1.0, ..default() };
        let (mut camera, [width, height]) = (FieldCamera::default(), plan.size().map(f32::from));
        camera.fit(&Layout::new(Form::Desktop, egui::vec2(width, height), default(), &scene));
        let (snapshot, offscreen, gif, began_frame, frame_times) = (default(), None, None, Instant::now(), Vec::new());
        Self { plan, cursor, scene, camera, composer, ground, snapshot, offscreen, gif, began_frame, frame_times }
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        self.frames() as f32 / (self.plan.seconds * FRAMES_PER_SECOND) as f32
    }

    fn frames(&self) -> u32 {
        self.frame_times.len() as u32
    }

    fn advance(
        &mut self,
        device: &RenderDevice,
        queue: &RenderQueue,
        sheets: &Sheets,
    ) -> Result<Option<Clip>, Failure> {
        let size = self.plan.size();
        let mut offscreen =
            self.offscreen.take().unwrap_or_else(|| Offscreen::new(device, sheets, size.map(usize::from)));
        let mut gif = self.gif.take().map_or_else(|| Gif::new(size), Ok)?;
        if !offscreen.is_on_its_way() {
            self.stage_next_frame(&mut gif)?;
            offscreen.draw(device, queue, &mut self.snapshot);
        }
        if let Some(pixels) = offscreen.read_back(device) {
            self.frame_times.push(self.began_frame.elapsed());
            gif.add(&pixels?)?;
        }
        if self.frames() < self.plan.seconds * FRAMES_PER_SECOND && self.scene.aftermath < AFTERMATH_SECONDS {
            (self.offscreen, self.gif) = (Some(offscreen), Some(gif));
            return Ok(None);
        }
        self.frame_times.sort();
        let frame_time = self.frame_times[self.frame_times.len() / 2];
        Ok(Some(Clip { gif: gif.finish()?, frames: self.frames(), frame_time }))
    }

    fn stage_next_frame(&mut self, gif: &mut Gif) -> Result<(), Failure> {
        let (frame, settings) = (&mut Frame::default(), &Settings::default());
        while self.cursor.world().tick() + RUN_UP_STEP_TICKS < self.plan.from_tick {
            self.play_to((self.cursor.world().tick() + RUN_UP_STEP_TICKS) as f32)?;
            self.composer.compose(frame, &self.scene, &self.ground, &self.camera, settings);
        }
        self.play_to(
            self.plan.from_tick as f32 + (self.frames() * TICKS_PER_SECOND) as f32 / FRAMES_PER_SECOND as f32,
        )?;
        match self.plan.view {
            Some((centre, across)) => self.camera.cut_to(centre, across),
            None if self.frames().is_multiple_of(SHOT_FRAMES) => {
                let ahead = self.middle_of_shot()?;
                let area = director::best_subject(&ahead, None).map_or(director::places(&ahead), |it| it.area);
                self.camera.frame(&ahead, area);
                gif.cut();
            }
            None => {}
        }
        self.began_frame = Instant::now();
        self.composer.compose(frame, &self.scene, &self.ground, &self.camera, settings);
        self.snapshot.take(&self.scene, frame, &self.ground, &self.camera, settings);
        Ok(())
    }

    fn play_to(&mut self, tick: f32) -> Result<(), Failure> {
        self.scene.events.clear();
        while (self.cursor.world().tick() as f32) < tick && self.cursor.step()? {
            self.scene.events.extend_from_slice(self.cursor.world().events());
        }
        let world = self.cursor.world();
        let past = tick - world.tick() as f32;
        (self.scene.fraction, self.scene.aftermath) = (1.0 + past.min(0.0), past.max(0.0) / TICKS_PER_SECOND as f32);
        self.ground.follow(world, &self.scene.events);
        self.scene.world = Some(Arc::new(world.clone()));
        Ok(())
    }

    fn middle_of_shot(&self) -> Result<World, Failure> {
        let frames = SHOT_FRAMES.min(self.plan.seconds * FRAMES_PER_SECOND - self.frames());
        let mut ahead = self.cursor.clone();
        ahead.seek(ahead.world().tick() + frames * TICKS_PER_SECOND / FRAMES_PER_SECOND / 2)?;
        Ok(ahead.world().clone())
    }
}

impl ClipPlan {
    pub fn size(&self) -> [u16; 2] {
        [self.width, (u32::from(self.width) * 9 / 16) as u16]
    }
}

fn advance_film(
    mut commands: Commands,
    mut film: ResMut<Film>,
    card: (Res<RenderDevice>, Res<RenderQueue>, Res<Sheets>),
) {
    if let Some(clip) = film.advance(&card.0, &card.1, &card.2).transpose() {
        commands.remove_resource::<Film>();
        commands.insert_resource(Filmed(clip.map_err(|cause| cause.to_string())));
    }
}
