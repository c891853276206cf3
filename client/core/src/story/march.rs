//! When an army gets where it is going, and whom it meets on the way.

use antfront_sim::{ColonyId, Map, ObstacleKind, TICKS_PER_SECOND};
use glam::Vec2;

/// Jostling and stones make a march this much longer than its length says.
const DAWDLE: f32 = 1.03;
/// Two marches are compared at steps of this long.
const STEP_SECONDS: f32 = 0.5;
/// A meeting that is further off is not foreseen.
const FORESIGHT_SECONDS: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// Its first ant arrives in so many ticks.
    Marching {
        ticks: u32,
    },
    /// It runs into enemies first, so nobody can say when it arrives.
    Meeting {
        ticks: u32,
        at: Vec2,
        whom: ColonyId,
    },
    /// It is held up on its way.
    Fighting,
    Arrived,
}

/// An army, as a point that moves in a straight line and then stands.
#[derive(Clone, Copy)]
pub(super) struct March {
    pub from: Vec2,
    pub to: Vec2,
    pub seconds: f32,
}

impl March {
    fn after(self, seconds: f32) -> Vec2 {
        if seconds < self.seconds { self.from.lerp(self.to, seconds / self.seconds) } else { self.to }
    }

    /// The ticks until the two come within `reach`, and the place, if this one is still on its way then.
    pub fn meets(self, other: Self, reach: f32) -> Option<(u32, Vec2)> {
        let times = (0..).map(|step| step as f32 * STEP_SECONDS);
        let mut times = times.take_while(|&time| time < self.seconds.min(FORESIGHT_SECONDS));
        let time = times.find(|&time| self.after(time).distance(other.after(time)) < reach)?;
        Some((ticks(time), self.after(time).midpoint(other.after(time))))
    }
}

pub(super) fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32) as u32
}

/// The ways across one map.
pub(super) struct Ways {
    /// The centre of the largest, and how far from it ants walk.
    pond: Option<(Vec2, f32)>,
}

impl Ways {
    pub fn of(map: &Map) -> Self {
        let ponds = map.obstacles.iter().filter(|obstacle| obstacle.kind == ObstacleKind::Water);
        let pond = ponds.max_by_key(|pond| pond.radius);
        Self { pond: pond.map(|pond| (pond.at.to_f32().into(), pond.radius.to_num::<f32>() + 2.0)) }
    }

    /// In u: straight, or along the lines that graze the pond and the shore between them.
    pub fn length(&self, from: Vec2, to: Vec2) -> f32 {
        let round_pond = self.pond.and_then(|(centre, radius)| {
            let ends = [from - centre, to - centre];
            let graze = ends.map(|end| (radius / end.length()).min(1.0).acos());
            let shore = ends[0].angle_to(ends[1]).abs() - graze[0] - graze[1];
            let lines = ends.map(|end| (end.length_squared() - radius * radius).max(0.0).sqrt());
            (shore > 0.0).then(|| lines[0] + lines[1] + radius * shore)
        });
        DAWDLE * round_pond.unwrap_or_else(|| from.distance(to))
    }
}
