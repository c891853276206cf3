//! Finds each ant of a line or a disc a place of its own.

use std::collections::BTreeMap;

use crate::math::{Offset, U};
use crate::rng::Dice;
use crate::{Angle, Map, Point};

/// A disc is a honeycomb whose spacing is this many 100ths of a body's width: 0.65 soldiers per u².
pub(super) const DISC_SPACING_PERCENT: i32 = 133;
/// Wider than any two bodies.
const CELL: i32 = 4 * U;

/// The bodies placed so far, by cell.
#[derive(Default)]
pub(super) struct Placed(BTreeMap<(i32, i32), Vec<(Point, i32)>>);

impl Placed {
    /// Both ends are included. Where the line crosses a stone, its ants stand as near to the stone's edge as they can.
    pub fn line(
        &mut self,
        map: &Map,
        [from, to]: [Point; 2],
        radius: i32,
        count: u32,
        dice: &mut Dice,
    ) -> Option<Vec<Point>> {
        let under =
            |at: Point| map.obstacles.iter().find(|stone| at.is_within(stone.radius.to_bits() + radius, stone.at));
        let wanted = (0..count).map(|index| from + from.to(to).scaled(index.into(), (count - 1).max(1).into()));
        let mut places: Vec<Point> = wanted.clone().filter(|&at| under(at).is_none()).collect();
        self.take(&places, radius);
        for (at, stone) in wanted.filter_map(|at| Some((at, under(at)?))) {
            let edge = stone.at + Angle::of(stone.at.to(at)).reach(stone.radius.to_bits() + radius);
            places.extend(self.disc(map, edge, radius, 1, dice)?);
        }
        Some(places)
    }

    pub fn disc(&mut self, map: &Map, centre: Point, radius: i32, count: u32, dice: &mut Dice) -> Option<Vec<Point>> {
        let places = honeycomb(map, self, centre, radius, count, dice);
        self.take(&places, radius);
        (places.len() == count as usize).then_some(places)
    }

    fn take(&mut self, places: &[Point], radius: i32) {
        places.iter().for_each(|&at| self.0.entry(cell(at)).or_default().push((at, radius)));
    }
}

/// The free places nearest to `centre` in a honeycomb that is turned and shaken by chance. Fewer if there is no room.
fn honeycomb(map: &Map, placed: &Placed, centre: Point, radius: i32, count: u32, dice: &mut Dice) -> Vec<Point> {
    let spacing = 2 * radius * DISC_SPACING_PERCENT / 100;
    let turn = dice.roll().angle();
    let axes = [turn, turn + Angle::fraction(1, 6)].map(|angle| angle.reach(spacing));
    let (shake, farthest) = (dice.roll(), 2 * map.half_size.offset().length());
    let mut rings = (count.isqrt() as i32) * 2 / 3 + 1;
    loop {
        let reach = rings * spacing * 6 / 7;
        let mut places = Vec::new();
        for (a, b) in (-rings..=rings).flat_map(|a| (-rings..=rings).map(move |b| (a, b))) {
            let luck = shake.with(a as u32).with(b as u32);
            let nudge = luck.angle().reach(luck.with(0).between(0, radius / 4) * i32::from((a, b) != (0, 0)));
            let at = centre + (axes[0].scaled(a.into(), 1) + axes[1].scaled(b.into(), 1) + nudge);
            if at.is_within(reach, centre) && has_room(map, placed, at, radius) {
                places.push(at);
            }
        }
        if places.len() >= count as usize || reach > farthest {
            places.sort_by_key(|&at| centre.to(at).length_sq());
            places.truncate(count as usize);
            return places;
        }
        rings += rings / 2 + 1;
    }
}

fn cell(at: Point) -> (i32, i32) {
    let Offset { x, y } = at.offset();
    (x.div_euclid(CELL), y.div_euclid(CELL))
}

fn has_room(map: &Map, placed: &Placed, at: Point, radius: i32) -> bool {
    let (column, row) = cell(at);
    let mut bodies =
        (column - 1..=column + 1).flat_map(|x| placed.0.range((x, row - 1)..=(x, row + 1))).flat_map(|cell| cell.1);
    map.contains(Point::from_bits(at.x.to_bits().abs() + radius, at.y.to_bits().abs() + radius))
        && !map.obstacles.iter().any(|stone| at.is_within(stone.radius.to_bits() + radius, stone.at))
        && !bodies.any(|&(other, size)| at.is_within(size + radius, other))
}
