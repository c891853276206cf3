//! What never moves and blocks the way: obstacles, and the wall round the field.

use super::clearing::Clearing;
use crate::math::{Offset, U, squared};
use crate::{Map, Point};

/// The widest body and its longest step, with room to spare.
const NEAR: i32 = 3 * U;
const MAX_CELLS_ACROSS: i32 = 128;

pub(super) struct Terrain {
    half_size: Offset,
    discs: Vec<(Point, i32)>,
    cell_bits: u32,
    cells_across: usize,
    /// For each cell, where its list starts in `near`. Empty on a field with no obstacles.
    starts: Vec<u32>,
    /// Indexes into `discs`.
    near: Vec<u8>,
    pub clearing: Clearing,
}

impl Terrain {
    /// No step takes any part of an ant farther from its centre than `longest_step`.
    pub fn new(map: &Map, longest_step: i32) -> Self {
        let half_size = map.half_size.offset();
        let discs: Vec<_> = map.obstacles.iter().map(|obstacle| (obstacle.at, obstacle.radius.to_bits())).collect();
        let cell = (2 * half_size.x.max(half_size.y) / MAX_CELLS_ACROSS).max(4 * U).cast_unsigned().next_power_of_two();
        let cell = cell.cast_signed();
        let (across, up) = (2 * half_size.x / cell + 1, 2 * half_size.y / cell + 1);
        let (mut starts, mut near) = (Vec::new(), Vec::new());
        // One cell more than there are, to end the last list.
        for index in (0..=across * up).filter(|_| !discs.is_empty()) {
            starts.push(near.len() as u32);
            let middle = |place: i32, half: i32| place * cell + cell / 2 - half;
            let centre = Point::from_bits(middle(index % across, half_size.x), middle(index / across, half_size.y));
            let touching = (0..=u8::MAX).zip(&discs).filter(|(_, disc)| centre.is_within(disc.1 + NEAR + cell, disc.0));
            near.extend(touching.map(|(index, _)| index));
        }
        let clearing = Clearing::new(half_size, &discs, longest_step);
        Self { half_size, discs, cell_bits: cell.ilog2(), cells_across: across as usize, starts, near, clearing }
    }

    #[inline(always)]
    fn near(&self, at: Point) -> &[u8] {
        let corner = at.offset() + self.half_size;
        let cell = (corner.y >> self.cell_bits) as usize * self.cells_across + (corner.x >> self.cell_bits) as usize;
        match self.starts.get(cell..cell + 2) {
            Some(&[start, end]) => &self.near[start as usize..end as usize],
            _ => &[],
        }
    }

    fn discs_near(&self, at: Point) -> impl Iterator<Item = (Point, i32)> {
        self.near(at).iter().map(|&index| self.discs[usize::from(index)])
    }

    #[inline(always)]
    pub fn is_inside(&self, at: Point, margin: i32) -> bool {
        let at = at.offset();
        at.x.abs() <= self.half_size.x - margin && at.y.abs() <= self.half_size.y - margin
    }

    pub fn has_room(&self, at: Point, radius: i32) -> bool {
        self.is_inside(at, radius) && self.discs_near(at).all(|(centre, size)| !at.is_within(size + radius, centre))
    }

    /// The direction of the terrain that a step would go deeper into, if any.
    pub fn blocker(&self, at: Point, step: Offset, radius: i32) -> Option<Offset> {
        let to = (at + step).offset();
        if to.x.abs() > self.half_size.x - radius && step.x.signum() == to.x.signum() {
            return Some(Offset { x: U * to.x.signum(), y: 0 });
        }
        if to.y.abs() > self.half_size.y - radius && step.y.signum() == to.y.signum() {
            return Some(Offset { x: 0, y: U * to.y.signum() });
        }
        let mut discs = self.discs_near(at).map(|(centre, size)| (at.to(centre), size));
        discs
            .find(|&(to, size)| to.dot(step) > 0 && (to - step).length_sq() < squared(size + radius))
            .map(|disc| disc.0)
    }

    /// Whether an ant touches an obstacle that its goal lies under, and so can get no nearer.
    pub fn covers_goal_beside(&self, at: Point, goal: Point) -> bool {
        self.discs_near(at).any(|(centre, size)| goal.is_within(size, centre) && at.is_within(size + 2 * U, centre))
    }

    /// The nearest point that is well inside the wall.
    pub fn clamp(&self, at: Point) -> Point {
        let (at, limit) = (at.offset(), self.half_size - Offset { x: 2 * U, y: 2 * U });
        Point::from_bits(at.x.clamp(-limit.x, limit.x), at.y.clamp(-limit.y, limit.y))
    }
}
