//! Shows what the ants know.

use std::f32::consts::TAU;

use antfront_sim::{Ant, AntState};
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::art::Prop;
use super::camera::FieldCamera;
use super::frame::{Compose, Frame};
use super::sprite::Sprite;
use super::units::{dye, place, team_livery};
use crate::model::Scene;

const RING_SIDES: u8 = 32;
/// Every ant's circle at once would be a solid sheet, so only about this many are drawn.
const SCAN_CIRCLES: usize = 24;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, add.after(Compose).run_if(resource_exists::<LabOverlays>));
}

/// Which to draw. The lab keeps this resource while it is open.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct LabOverlays {
    pub scan: bool,
    pub alarm: bool,
    pub relay: bool,
    pub targets: bool,
    pub director: bool,
}

impl LabOverlays {
    pub const SCAN: Color32 = Color32::WHITE;
    pub const ALARM: Color32 = Color32::from_rgb(0xff, 0x50, 0x30);
    pub const RELAY: Color32 = Color32::from_rgb(0xff, 0xf0, 0x60);
    pub const TARGET: Color32 = Color32::from_rgb(0xff, 0x70, 0xd0);
    pub const DIRECTOR: Color32 = Color32::from_rgb(0x70, 0xff, 0xc0);
}

fn add(overlays: Res<LabOverlays>, scene: Res<Scene>, camera: Res<FieldCamera>, mut frame: ResMut<Frame>) {
    let Some(world) = &scene.world else { return };
    let [scan, alarm, relay, target, director] =
        [LabOverlays::SCAN, LabOverlays::ALARM, LabOverlays::RELAY, LabOverlays::TARGET, LabOverlays::DIRECTOR]
            .map(dye);
    let (seen, hair) = (camera.seen().inflate(8.0), 1.3 / camera.zoom());
    let now = |ant: &Ant| Vec2::from(ant.shown_at(scene.fraction, world.rules().swarm.leap_ticks));
    let ants = || world.ants().iter().filter(|ant| seen.contains(place(ant.at)));
    let ring = |at: Vec2, radius: f32, dye, opacity| {
        let corner = move |index: u8| at + Vec2::from_angle(f32::from(index) / f32::from(RING_SIDES) * TAU) * radius;
        (0..RING_SIDES)
            .map(move |side| Sprite::line(corner(side), corner(side + 1), hair * 1.3).dyed(dye).faded(opacity))
    };

    if overlays.scan {
        let radius = world.rules().swarm.scan_radius.to_f32();
        let every = (world.ants().len() / SCAN_CIRCLES + 1).next_power_of_two() as u32;
        let pointed =
            camera.pointer.and_then(|pointer| ants().min_by_key(|ant| (now(ant).distance(pointer) * 64.0) as u32));
        frame
            .standing
            .extend(ants().filter(|ant| ant.id % every == 0).flat_map(|ant| ring(now(ant), radius, scan, 0.3)));
        frame.standing.extend(pointed.into_iter().flat_map(|ant| ring(now(ant), radius, scan, 1.0)));
    }
    if overlays.alarm {
        let alerted = ants().filter(|ant| ant.state == AntState::Alerted);
        frame.lying.extend(alerted.map(|ant| Sprite::new(Prop::Glow, now(ant), 1.9).dyed(alarm).flat()));
    }
    if overlays.relay {
        let links = world.relay_links().into_iter().map(|(from, to)| Sprite::line(place(from), place(to), hair));
        frame.standing.extend(links.filter(|link| link.touches(seen)).map(|link| link.dyed(relay).faded(0.8)));
    }
    if overlays.targets {
        let hunting = ants().filter(|ant| matches!(ant.state, AntState::Chase | AntState::Bite));
        frame.standing.extend(hunting.map(|ant| Sprite::line(now(ant), place(ant.sighting.at), hair).dyed(target)));
    }
    if overlays.director {
        for fight in world.fights() {
            frame.standing.extend(ring(place(fight.at), 2.6, director, 1.0));
            let dye = dye(scene.colour(team_livery(fight.team)));
            frame.standing.push(Sprite::new(Prop::Bead, place(fight.at), 0.9).dyed(dye));
        }
        for ant in ants().filter(|ant| ant.state == AntState::Directed) {
            let team = world.setup().teams[ant.colony.index()];
            let fights = world.fights().iter().filter(|fight| fight.team == team).map(|fight| place(fight.at));
            let nearest = fights.min_by_key(|fight| fight.distance_squared(now(ant)) as u32);
            frame.standing.extend(nearest.map(|fight| Sprite::line(now(ant), fight, hair).dyed(director).faded(0.25)));
        }
    }
}
