//! A diagram of a battle's last tick, with each ant's trail.

use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use antfront_sim::{Ant, AntState, Point, TeamId, World};
use tiny_skia::{Color, FillRule, LineCap, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use crate::failure::Failure;
use crate::tools::output::{cannot_write, create_file};

const SIZE: [f32; 2] = [1200.0, 800.0];
/// The least that is shown from west to east, in u.
const LEAST_WIDTH: f32 = 60.0;
const TRAIL_EVERY_TICKS: u32 = 5;
const TRAIL_POINTS: usize = 12;
/// Past this many ants, a trail would be thinner than a pixel.
const MAX_TRAILS: usize = 20_000;
/// From the Okabe–Ito palette.
const TEAM_COLOURS: [[u8; 3]; 6] =
    [[0, 114, 178], [213, 94, 0], [0, 158, 115], [204, 121, 167], [86, 180, 233], [60, 60, 60]];
const ALARM_COLOUR: [u8; 3] = [240, 200, 40];

pub struct Picture {
    path: PathBuf,
    file: File,
    /// By ant, oldest point first.
    trails: BTreeMap<u32, VecDeque<Point>>,
}

struct Canvas {
    pixels: Pixmap,
    /// From u to pixels.
    view: Transform,
}

impl Picture {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        Ok(Self { path: path.into(), file: create_file(path)?, trails: BTreeMap::new() })
    }

    pub fn follow(&mut self, world: &World) {
        if world.tick().is_multiple_of(TRAIL_EVERY_TICKS) && world.ants().len() <= MAX_TRAILS {
            for ant in world.ants() {
                let trail = self.trails.entry(ant.id).or_default();
                trail.push_back(ant.at);
                trail.drain(..trail.len().saturating_sub(TRAIL_POINTS));
            }
        }
    }

    pub fn finish(mut self, world: &World) -> Result<(), Failure> {
        let png = self
            .draw(world)
            .and_then(|pixels| pixels.encode_png().ok())
            .ok_or_else(|| io::Error::other("out of memory"));
        png.and_then(|png| self.file.write_all(&png)).map_err(|error| cannot_write(&self.path, &error))
    }

    fn draw(&self, world: &World) -> Option<Pixmap> {
        let mut canvas = Canvas { pixels: Pixmap::new(SIZE[0] as u32, SIZE[1] as u32)?, view: frame(world) };
        canvas.pixels.fill(Color::from_rgba8(190, 180, 165, 255));
        let [right, top] = world.map().half_size.to_f32();
        canvas.pixels.fill_rect(
            Rect::from_ltrb(-right, -top, right, top)?,
            &paint([246, 240, 228], 255),
            canvas.view,
            None,
        );
        for stone in &world.map().obstacles {
            canvas.disc(stone.at.to_f32(), stone.radius.to_num(), &paint([150, 145, 140], 255));
        }
        let colour = |ant: &Ant| {
            let TeamId(team) = world.setup().teams[ant.colony.index()];
            TEAM_COLOURS[usize::from(team - 1) % TEAM_COLOURS.len()]
        };
        for ant in world.ants() {
            let trail = self.trails.get(&ant.id).into_iter().flatten().chain([&ant.at]);
            canvas.line(trail.map(|point| point.to_f32()), 0.12, &paint(colour(ant), 50));
        }
        for ant in world.ants() {
            canvas.ant(ant, world.rules().castes[ant.caste].radius.to_f32(), colour(ant));
        }
        Some(canvas.pixels)
    }
}

/// Fits the ants into the picture, with a margin.
fn frame(world: &World) -> Transform {
    let span = |axis: usize| {
        let places = world.ants().iter().map(|ant| ant.at.to_f32()[axis]);
        let (low, high) = (places.clone().reduce(f32::min).unwrap_or(0.0), places.reduce(f32::max).unwrap_or(0.0));
        (low.midpoint(high), high - low + 12.0)
    };
    let ((x, width), (y, height)) = (span(0), span(1));
    let scale = (SIZE[0] / width.max(LEAST_WIDTH)).min(SIZE[1] / height);
    Transform::from_translate(SIZE[0] / 2.0, SIZE[1] / 2.0).pre_scale(scale, -scale).pre_translate(-x, -y)
}

fn paint([red, green, blue]: [u8; 3], alpha: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

impl Canvas {
    fn disc(&mut self, [x, y]: [f32; 2], radius: f32, paint: &Paint) {
        if let Some(circle) = PathBuilder::from_circle(x, y, radius) {
            self.pixels.fill_path(&circle, paint, FillRule::Winding, self.view, None);
        }
    }

    fn line(&mut self, points: impl Iterator<Item = [f32; 2]>, width: f32, paint: &Paint) {
        let mut line = PathBuilder::new();
        for [x, y] in points {
            if line.is_empty() { line.move_to(x, y) } else { line.line_to(x, y) }
        }
        if let Some(line) = line.finish() {
            let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
            self.pixels.stroke_path(&line, paint, &stroke, self.view, None);
        }
    }

    /// An alerted or directed ant has a yellow halo, and a biting one a black head.
    fn ant(&mut self, ant: &Ant, radius: f32, colour: [u8; 3]) {
        let ([x, y], (sin, cos)) = (ant.at.to_f32(), ant.facing.to_radians().sin_cos());
        let ahead = |distance: f32| [x + cos * distance * radius, y + sin * distance * radius];
        if matches!(ant.state, AntState::Alerted | AntState::Directed) {
            self.disc([x, y], 1.15 * radius, &paint(ALARM_COLOUR, 130));
        }
        self.disc(ahead(-0.5), 0.55 * radius, &paint(colour, 255));
        self.disc(ahead(0.15), 0.33 * radius, &paint(colour, 255));
        self.disc(ahead(0.68), 0.4 * radius, &paint(if ant.state == AntState::Bite { [0; 3] } else { colour }, 255));
    }
}
