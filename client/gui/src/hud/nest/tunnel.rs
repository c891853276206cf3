//! Who is in the gallery: the colony's own ants coming and going, and raiders with those who hold them off.
//! The rules give nobody a place underground, so these walkers only act out the counts.

use std::f32::consts::PI;

use antfront_sim::{Caste, Colony, ColonyId, Event, Order, Raider, RaiderPlace};
use bevy_egui::egui::{Color32, Id, Pos2, Rect, Vec2, vec2};

use super::plan::Plan;
use crate::field::art::noise::chance;
use crate::field::art::{Pose, Prop, WALK_FRAMES};
use crate::hud::context::Hud;
use crate::hud::crowd::Crowd;
use crate::hud::paint::Stamp;
use crate::theme;

const POINTS_PER_SECOND: f32 = 260.0;
/// The least time between two walkers on one route.
const SPACING_SECONDS: f32 = 0.1;
const MOST_RAIDERS_SHOWN: usize = 22;

#[derive(Clone, Copy, PartialEq)]
enum Route {
    Out(Caste),
    In(Caste),
    /// A worker with food for that chamber.
    Feeding(Caste),
    /// A raider on its way down to the front.
    ToFront(ColonyId, Caste),
    /// A raider who has got through.
    ToQueen(ColonyId, Caste),
}

#[derive(Default)]
pub struct Traffic {
    /// Each with the game time at which it set out.
    walkers: Vec<(Route, f32)>,
    /// The nest that was last shown, and its chambers' counts of ants out.
    last: Option<(ColonyId, [u32; Caste::ALL.len()])>,
    /// How many raiders were in it.
    raiders: usize,
}

impl Traffic {
    pub fn show(&mut self, hud: &Hud, plan: &Plan) {
        let (colony, now) = (hud.controls.selection.nest, hud.controls.scene.seconds());
        let gallery = Rect::from_two_pos(plan.landing(), plan.gallery(plan.royal_room.center().x)).expand(10.0);
        theme::place_at(hud.ui.ctx(), "tunnel", gallery);
        self.set_out(hud, colony, now);
        self.walkers.retain(|(route, _)| plan.has_shafts() || matches!(route, Route::ToFront(..) | Route::ToQueen(..)));
        let front = front(hud, plan, colony);
        let mut crowd = Crowd::new(|caste| plan.ant_length(caste));
        let mut food = Stamp::new(hud.ui.ctx(), Prop::Seed, Color32::WHITE, 11.0);
        self.walkers.retain(|&(route, since)| {
            let walked = (now - since) * POINTS_PER_SECOND;
            let Some((at, turn)) = along(&path(plan, route, front), walked) else { return false };
            let at = at + vec2(0.0, 6.0 * (chance(since.to_bits()) - 0.5));
            let (owner, caste) = match route {
                Route::Out(caste) | Route::In(caste) => (colony, caste),
                Route::ToFront(raider, caste) | Route::ToQueen(raider, caste) => (raider, caste),
                Route::Feeding(_) => {
                    food.add(at + Vec2::angled(turn) * 9.0, turn + 1.2, Color32::WHITE);
                    (colony, Caste::Worker)
                }
            };
            let stride = (walked / 14.0) as usize % 2 * WALK_FRAMES / 2 + WALK_FRAMES / 4;
            crowd.stamp(hud, owner, caste, Pose::Walk(stride)).add(at, turn, Color32::WHITE);
            true
        });
        hold_the_tunnel(hud, plan, colony, front, &mut crowd);
        crowd.paint(hud.ui.painter());
        food.paint(hud.ui.painter());
    }

    fn set_out(&mut self, hud: &Hud, colony: ColonyId, now: f32) {
        let state = hud.world.colony(colony);
        let out = Caste::ALL.map(|caste| state.chambers[caste].out);
        let Some((_, before)) = self.last.replace((colony, out)).filter(|(shown, _)| *shown == colony) else {
            return self.walkers.clear();
        };
        let events = &hud.controls.scene.events;
        let mut routes = Vec::new();
        for caste in Caste::ALL {
            let is_death = |event: &&Event| matches!(event, Event::Death { caste: dead, colony: of, .. } if (*dead, *of) == (caste, colony));
            let expected = before[caste.index()].saturating_sub(events.iter().filter(is_death).count() as u32);
            routes.extend((out[caste.index()] > expected).then_some(Route::Out(caste)));
            routes.extend((out[caste.index()] < expected).then_some(Route::In(caste)));
        }
        let delivered =
            events.iter().any(|event| matches!(event, Event::Delivered { colony: to, .. } if *to == colony));
        if delivered && state.tunnel.is_empty() {
            routes.push(Route::Feeding(state.feeds));
            routes.extend((state.chambers[Caste::Worker].order != Order::Shut).then_some(Route::Out(Caste::Worker)));
        }
        let came_down = state.tunnel.len() > std::mem::replace(&mut self.raiders, state.tunnel.len());
        let newcomer = state.tunnel.last().filter(|_| came_down);
        routes.extend(newcomer.map(|raider| Route::ToFront(raider.colony, raider.caste)));
        let through = state.tunnel.iter().find(|raider| raider.place == RaiderPlace::Passing);
        routes.extend(through.map(|raider| Route::ToQueen(raider.colony, raider.caste)));
        for route in routes {
            let spacing = SPACING_SECONDS
                * if matches!(route, Route::Feeding(_) | Route::Out(Caste::Worker)) { 3.0 } else { 1.0 };
            if !self.walkers.iter().any(|&(other, since)| other == route && now - since < spacing) {
                self.walkers.push((route, now));
            }
        }
    }
}

fn path(plan: &Plan, route: Route, front: f32) -> [Pos2; 4] {
    let room = match route {
        Route::Out(caste) | Route::In(caste) | Route::Feeding(caste) => plan.room(caste),
        Route::ToQueen(..) => plan.royal_room,
        Route::ToFront(..) => return [plan.entrance, plan.landing(), plan.gallery(front), plan.gallery(front)],
    };
    let mut path = [plan.entrance, plan.landing(), plan.gallery(room.center().x), room.center() - vec2(0.0, 12.0)];
    if matches!(route, Route::Out(_)) {
        path.reverse();
    }
    path
}

/// The point and heading `distance` along a path, if it is that long.
fn along(path: &[Pos2], mut distance: f32) -> Option<(Pos2, f32)> {
    for leg in path.windows(2) {
        let length = leg[0].distance(leg[1]);
        if (0.0..length).contains(&distance) {
            return Some((leg[0].lerp(leg[1], distance / length), (leg[1] - leg[0]).angle()));
        }
        distance -= length;
    }
    None
}

fn held_off(colony: &Colony) -> impl Iterator<Item = &Raider> {
    colony.tunnel.iter().filter(|raider| matches!(raider.place, RaiderPlace::Waiting | RaiderPlace::Fighting))
}

fn defenders(colony: &Colony) -> impl Iterator<Item = Caste> {
    Caste::ALL.into_iter().rev().flat_map(|caste| colony.chambers[caste].inside.iter().map(move |_| caste))
}

/// Where along the gallery raiders are met. It moves toward the queen as the defenders are outnumbered.
fn front(hud: &Hud, plan: &Plan, colony: ColonyId) -> f32 {
    let state = hud.world.colony(colony);
    let (attacking, defending) = (held_off(state).count() as f32, defenders(state).count() as f32);
    let pressure = attacking / (attacking + defending + 1.0);
    let pressure = hud.ui.ctx().animate_value_with_time(Id::new(("pressure", colony.0)), pressure, 1.0);
    let (start, end) = (plan.landing().x, plan.royal_room.left() - if hud.layout.is_phone() { 0.0 } else { 40.0 });
    start + (end - start) * (0.15 + 0.7 * pressure)
}

/// Both sides queue back from the front.
fn hold_the_tunnel(hud: &Hud, plan: &Plan, colony: ColonyId, front: f32, crowd: &mut Crowd<impl Fn(Caste) -> f32>) {
    let state = hud.world.colony(colony);
    if held_off(state).next().is_none() {
        return;
    }
    let seconds = hud.fidget_seconds();
    let mut line_up = |rank: usize, side: f32, owner, caste| {
        let x = front + side * (11.0 + 11.0 * rank as f32);
        let strikes = rank < 3 && (seconds * 3.0 + chance(rank as u32 + side.to_bits())).fract() < 0.4;
        let at = plan.gallery(x)
            + vec2(if strikes { -side * 4.0 } else { 0.0 }, if rank.is_multiple_of(2) { -3.5 } else { 3.5 });
        if x > plan.landing().x - 8.0 && x < plan.royal_room.center().x {
            let pose = if strikes { Pose::Strike } else { Pose::Threaten };
            crowd.stamp(hud, owner, caste, pose).add(at, if side < 0.0 { 0.0 } else { PI }, Color32::WHITE);
        }
    };
    held_off(state)
        .take(MOST_RAIDERS_SHOWN)
        .enumerate()
        .for_each(|(rank, raider)| line_up(rank, -1.0, raider.colony, raider.caste));
    defenders(state)
        .take(MOST_RAIDERS_SHOWN / 2)
        .enumerate()
        .for_each(|(rank, caste)| line_up(rank, 1.0, colony, caste));
}
