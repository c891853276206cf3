//! Who is seen in a raid: the two fronts, those who run through a gap, the fallen, and the queen.

use std::f32::consts::PI;

use antfront_sim::{Caste, ColonyId, Event, RaiderPlace};
use bevy_egui::egui::{Color32, Painter, Pos2, Vec2, vec2};

use super::cave::{Cave, LANES};
use crate::field::art::noise::{Dice, chance, ramp};
use crate::field::art::{Anatomy, Pose, Prop, WALK_FRAMES};
use crate::hud::context::Hud;
use crate::hud::crowd::Crowd;
use crate::hud::paint::{Stamp, picture};
use crate::theme;

const MOST_RANKS: usize = 4;
const MOST_RUNNERS: usize = 14;
const MOST_FALLEN: usize = 24;
const FALLEN_SECONDS: f32 = 5.0;
/// From her last wound until she lies still.
const DYING_SECONDS: f32 = 2.4;
const DEFENCE_ORDER: [Caste; 4] = [Caste::Major, Caste::Soldier, Caste::TrapJaw, Caste::Spitter];
/// The middle lanes are the last to be given up.
const HELD_FIRST: [usize; LANES] = [2, 1, 3, 0, 4];

/// Times are game times.
#[derive(Default)]
pub struct Cast {
    fallen: Vec<(ColonyId, Caste, f32)>,
    bitten: Option<f32>,
    died: Option<f32>,
    /// Those who were last seen on their way to her.
    killers: Vec<(ColonyId, Caste)>,
}

impl Cast {
    pub fn follow(&mut self, hud: &Hud, shown: ColonyId) {
        let now = hud.controls.scene.seconds();
        self.fallen.retain(|&(.., fell)| now - fell < FALLEN_SECONDS);
        for event in &hud.controls.scene.events {
            match *event {
                Event::DeathBelow { nest, colony, caste, .. } if nest == shown && self.fallen.len() < MOST_FALLEN => {
                    self.fallen.push((colony, caste, now - 0.001 * self.fallen.len() as f32));
                }
                Event::QueenBitten { colony, .. } if colony == shown => self.bitten = Some(now),
                _ => {}
            }
        }
        let tunnel = &hud.world.colony(shown).tunnel;
        if !tunnel.is_empty() {
            self.killers = tunnel.iter().take(MOST_RUNNERS).map(|raider| (raider.colony, raider.caste)).collect();
        }
        self.died = self.died.or((!hud.world.colony(shown).is_alive()).then_some(now));
    }

    pub fn paint(&self, hud: &Hud, cave: &Cave, nest: ColonyId) {
        let painter = &hud.ui.painter().with_clip_rect(cave.rect);
        let now = hud.controls.scene.seconds();
        let length = |caste| cave.ant_length() * (0.35 + 0.58 * Anatomy::of(caste).half_length);
        let mut dead = Crowd::new(length);
        for &(colony, caste, fell) in &self.fallen {
            let mut dice = Dice::new(fell.to_bits());
            let at = cave.lane(dice.pick(&HELD_FIRST), cave.front() + dice.between(-0.7, 0.7) * cave.ant_length());
            let fade = Color32::from_gray(150).gamma_multiply(ramp(FALLEN_SECONDS, 2.0, now - fell));
            dead.stamp(hud, colony, caste, Pose::Dead).add(at, dice.between(0.0, 2.0 * PI), fade);
        }
        dead.paint(painter);
        self.queen(hud, painter, cave, nest);
        let mut living = Crowd::new(length);
        let held = fronts(hud, cave, nest, &mut living);
        runners(hud, cave, nest, held, &mut living);
        if let Some(died) = self.died {
            self.killers(hud, cave, now - died, &mut living);
        }
        living.paint(painter);
        if let Some(died) = self.died.filter(|_| !hud.controls.settings.reduced_motion) {
            falling_earth(painter, cave, now - died);
        }
    }

    /// They ring her while she dies, and flee as the roof comes down.
    fn killers(&self, hud: &Hud, cave: &Cave, since: f32, crowd: &mut Crowd<impl Fn(Caste) -> f32>) {
        for (index, &(colony, caste)) in self.killers.iter().enumerate() {
            let (way, luck) = (Vec2::angled(index as f32 * 2.4), chance(index as u32));
            let post = cave.chamber.center() + way * cave.chamber.size() * vec2(0.36, 0.27);
            let fled = ((since - DYING_SECONDS - luck) / 2.5).clamp(0.0, 1.0);
            let exit = cave.lane(index % LANES, cave.rect.left() - cave.ant_length());
            let (turn, pose) = match fled {
                0.0 if (since * 3.0 + luck).fract() < 0.4 => ((-way).angle(), Pose::Strike),
                0.0 => ((-way).angle(), Pose::Threaten),
                _ => ((exit - post).angle(), Pose::Walk((fled * 20.0) as usize % 2 * WALK_FRAMES / 2)),
            };
            crowd.stamp(hud, colony, caste, pose).add(post.lerp(exit, fled), turn, Color32::WHITE);
        }
    }

    fn queen(&self, hud: &Hud, painter: &Painter, cave: &Cave, nest: ColonyId) {
        let (now, moves) = (hud.controls.scene.seconds(), f32::from(!hud.controls.settings.reduced_motion));
        let pain = self.bitten.map_or(0.0, |bitten| ramp(0.5, 0.0, now - bitten));
        let dying = self.died.map_or(0.0, |died| ((now - died) / DYING_SECONDS).min(1.0));
        let throes = moves * if self.died.is_some() { 2.2 * (1.0 - dying).powi(2) } else { 0.12 + pain };
        let pace = if pain > 0.0 || self.died.is_some() { 19.0 } else { 2.0 };
        let at = cave.chamber.center() + vec2((now * pace * 0.7).sin(), (now * pace).cos()) * 2.5 * throes;
        let (turn, length) = (PI + 0.13 * throes * (now * pace).sin() - 0.35 * dying, cave.chamber.width() * 0.92);
        let curled = ramp(0.45, 0.8, dying);
        let living = Color32::WHITE.lerp_to_gamma(theme::BAD, 0.6 * pain).gamma_multiply(1.0 - curled * curled);
        for (prop, tint) in [(Prop::Queen, living), (Prop::DeadQueen, Color32::WHITE.gamma_multiply(curled))] {
            Stamp::new(painter.ctx(), prop, hud.colour(nest), length).add(at, turn, tint).paint(painter);
        }
        // A wound opens for each seventh of her health.
        let mut dice = Dice::new(3);
        for _ in 0..(7.0 * (1.0 - hud.queen_share(nest))) as u32 * u32::from(curled < 0.5) {
            let place = vec2(dice.between(-0.38, 0.05), dice.between(-0.07, 0.07)) * length;
            let place = Vec2::angled(turn + place.angle()) * place.length();
            picture(painter, Prop::Gash, Color32::WHITE, at + place, 0.11 * length, dice.between(0.0, PI));
        }
        if pain > 0.3 && self.died.is_none() {
            let spark = at + vec2(-0.2 * length, 0.14 * length * (2.0 * chance(now.to_bits()) - 1.0));
            picture(painter, Prop::Spark, theme::WARN, spark, 34.0 * pain * moves, now * 9.0);
        }
        let gauge = cave.chamber.shrink2(vec2(0.14 * cave.chamber.width(), 0.0));
        let gauge = gauge.with_min_y(gauge.bottom() - 7.0);
        painter.rect_filled(gauge.expand(1.5), 5, theme::SOIL);
        theme::paint_gauge(painter, gauge, hud.queen_share(nest), hud.colour(nest));
    }
}

/// Raiders and defenders, in ranks on each side of the front. Gives how many lanes are held.
fn fronts(hud: &Hud, cave: &Cave, nest: ColonyId, crowd: &mut Crowd<impl Fn(Caste) -> f32>) -> usize {
    let (state, width) = (hud.world.colony(nest), hud.world.tunnel_width() as usize);
    let blocked = hud.world.tunnel_blocked(nest) as usize;
    let held = (blocked * LANES).div_ceil(width).min(if blocked < width { LANES - 1 } else { LANES });
    let inside = |caste: Caste| state.chambers[caste].inside.iter().map(move |_| (nest, caste));
    let defenders: Vec<_> = DEFENCE_ORDER.into_iter().flat_map(inside).collect();
    let held_off = state.tunnel.iter().filter(|it| matches!(it.place, RaiderPlace::Waiting | RaiderPlace::Fighting));
    let raiders: Vec<_> = held_off.map(|raider| (raider.colony, raider.caste)).collect();
    let now = hud.fidget_seconds();
    // One ant that is drawn stands for as many as a lane has places.
    let each = width.div_ceil(LANES).max(1);
    for (side, ants, ranks) in [(-1.0, &raiders, MOST_RANKS), (1.0, &defenders, MOST_RANKS - 2)] {
        let step = if side < 0.0 { each.div_ceil(3) } else { each };
        let shown = ants.iter().step_by(step).take(held * ranks).enumerate();
        for (index, &(colony, caste)) in shown.rev() {
            let (lane, rank) = (HELD_FIRST[index % held], index / held);
            let beat = now * 2.6 + chance(lane as u32) + if side < 0.0 { 0.5 } else { 0.0 };
            let fights = rank == 0 && !raiders.is_empty();
            let strikes = fights && beat.fract() < 0.35;
            // The two of a pair push each other to and fro.
            let shove = 0.16 * (now * 1.7 + 9.0 * chance(lane as u32 + 7)).sin() * f32::from(fights);
            let back = 0.42 + 0.72 * rank as f32 - 0.14 * f32::from(strikes);
            let at = cave.lane(lane, cave.front() + cave.ant_length() * (side * back + shove));
            let turn = 0.3 * (beat * 3.0 + index as f32).sin() * if fights { 1.0 } else { 0.4 };
            let pose = if strikes { Pose::Strike } else { Pose::Threaten };
            crowd.stamp(hud, colony, caste, pose).add(at, turn + if side < 0.0 { 0.0 } else { PI }, Color32::WHITE);
        }
    }
    held
}

/// Those who have got through, each as far as the rules have it.
fn runners(hud: &Hud, cave: &Cave, nest: ColonyId, held: usize, crowd: &mut Crowd<impl Fn(Caste) -> f32>) {
    let (scene, state) = (&hud.controls.scene, hud.world.colony(nest));
    let passing: Vec<_> = state.tunnel.iter().filter(|raider| raider.place == RaiderPlace::Passing).collect();
    let one_in = passing.len().div_ceil(MOST_RUNNERS).next_power_of_two() as u32;
    let open = &HELD_FIRST[held.min(LANES - 1)..];
    for raider in passing.into_iter().filter(|raider| raider.id % one_in == 0) {
        let left = f32::from(raider.ticks_left) + 1.0 - scene.fraction;
        let along = 1.0 - left / hud.world.rules().raid.pass_ticks as f32;
        let mut dice = Dice::new(raider.id);
        let start = cave.lane(dice.pick(open), cave.rect.left());
        let bite = cave.chamber.center() + vec2(dice.between(-0.3, 0.1), dice.between(-0.2, 0.2)) * cave.chamber.size();
        let at = |along: f32| Pos2::new(start.lerp(bite, along).x, start.lerp(bite, ramp(0.6, 1.1, along)).y);
        let stride = (along * 9.0) as usize % 2 * WALK_FRAMES / 2 + WALK_FRAMES / 4;
        let pose = if along > 0.85 { Pose::Strike } else { Pose::Walk(stride) };
        let turn = (at(along + 0.01) - at(along)).angle();
        crowd.stamp(hud, raider.colony, raider.caste, pose).add(at(along), turn, Color32::WHITE);
    }
    for raider in state.tunnel.iter().filter(|raider| raider.place == RaiderPlace::Leaving).take(MOST_RUNNERS) {
        let mut dice = Dice::new(raider.id);
        let at = cave.lane(dice.pick(open), cave.rect.left() + dice.between(0.05, 0.5) * cave.rect.width());
        crowd.stamp(hud, raider.colony, raider.caste, Pose::Threaten).add(
            at,
            PI + dice.between(-0.5, 0.5),
            Color32::WHITE,
        );
    }
}

/// The roof comes down, and the light goes out of the chamber.
fn falling_earth(painter: &Painter, cave: &Cave, since: f32) {
    let (mut dice, mut clods) =
        (Dice::new(5), Stamp::new(painter.ctx(), Prop::Flint, Color32::from_rgb(0x9c, 0x74, 0x4c), 13.0));
    for _ in 0..70 {
        let (x, rest) = (dice.between(0.0, 1.0), dice.between(0.82, 1.0));
        let fallen = (1.5 * (since - dice.between(0.6, 3.0)).max(0.0).powi(2) - 0.1).min(rest);
        clods.add(cave.rect.lerp_inside(vec2(x, fallen)), dice.between(0.0, PI) + 5.0 * fallen, Color32::WHITE);
    }
    clods.paint(painter);
    painter.rect_filled(cave.rect, 0, Color32::from_black_alpha((110.0 * ramp(1.5, 4.0, since)) as u8));
}
