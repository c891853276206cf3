//! The kernels, one ant and one candidate at a time. These define the results.

use super::kernel::{Cursors, DEPTH_SHIFT, DISTANCE_SHIFT, PUSH_SHIFT, Run};
use super::tag::TICKET;
use super::{Grid, Look, News, PAD, Seen, Tag, Touched, Touches, glances};
use crate::math::Offset;
use crate::sim::subset::{PerAnt, Subset};

struct Candidate {
    offset: Offset,
    tag: Tag,
    news: News,
}

/// Visits at least every ant within `range` of the asker.
#[inline(always)]
fn search(grid: &Grid, cursors: &mut Cursors, asker: usize, range: i32, mut visit: impl FnMut(Candidate)) {
    let keys = &grid.keys[..];
    let [places, tags, news] = [&grid.places, &grid.tags, &grid.news].map(|column| &column[..keys.len()]);
    let from = places[asker + PAD];
    for run in Run::around(keys[asker + PAD], range) {
        let cursor = cursors.of(grid, run.north, run.first_key);
        let mut index = *cursor as usize;
        while keys[index - 1] >= run.first_key {
            index -= 1;
        }
        while keys[index] < run.first_key {
            index += 1;
        }
        *cursor = index as u32;
        while keys[index] <= run.last_key {
            let offset = Offset::between_packed(from, places[index]);
            visit(Candidate { offset, tag: Tag(tags[index]), news: News(news[index]) });
            index += 1;
        }
    }
}

pub(super) fn look(grid: &Grid, cursors: &mut Cursors, looks: &[Look], answers: &mut [Seen]) {
    for (look, answer) in looks.iter().zip(answers) {
        let (team, left) = (grid.tag(look.slot as usize).team(), Offset::unpack(look.left));
        let (friend_sq, enemy_sq) = (look.friend_radius.pow(2), look.enemy_radius.pow(2));
        let mut seen = Seen { nearest: i32::MAX, ..Seen::default() };
        search(grid, cursors, look.slot as usize, look.enemy_radius, |other| {
            let distance_sq = other.offset.length_sq() as i32;
            if other.tag.team() != team {
                if distance_sq < enemy_sq {
                    seen.enemies += 1;
                    seen.nearest = seen.nearest.min((distance_sq << DISTANCE_SHIFT) & !TICKET | other.tag.0 & TICKET);
                }
            } else if distance_sq < friend_sq {
                seen.freshest = seen.freshest.max(other.news.0 & !News::TEAM);
                let push = left.dot(other.offset).signum() as i32 * ((friend_sq - distance_sq) >> PUSH_SHIFT);
                // In a vast heap it wraps, as a vector's lanes do.
                seen.push_left = seen.push_left.wrapping_sub(push);
            }
        });
        *answer = seen;
    }
}

/// Adds to `touched` what the steps of these ants meet.
pub(super) fn touch(grid: &Grid, cursors: &mut Cursors, touches: &Touches, askers: Subset, touched: &mut Touched) {
    for index in askers.iter() {
        let (slot, step) = (touches.first_slot + index, Offset::unpack(touches.steps[index]));
        let (has_enemy_in_reach, blocker) = meet(grid, cursors, touches, index, step);
        touched.in_reach.insert_if(has_enemy_in_reach, index);
        if let Some(blocker) = blocker {
            let toward = Offset::between_packed(grid.places[slot + PAD], grid.places[blocker + PAD]);
            (touched.toward[index], touched.bodies[index]) = (toward.pack(), grid.tag(blocker).0);
            touched.blocked.insert_if(true, index);
            touched.glancing.insert_if(glances(step, toward), index);
        }
    }
}

/// Those of the askers whom no body stops from sliding.
pub(super) fn slide(grid: &Grid, cursors: &mut Cursors, touches: &Touches, askers: Subset, slides: &PerAnt) -> Subset {
    askers.filter(|index| meet(grid, cursors, touches, index, Offset::unpack(slides[index])).1.is_none())
}

/// Whether an ant has an enemy in reach, and the slot of the body that a step would go deepest into.
fn meet(grid: &Grid, cursors: &mut Cursors, touches: &Touches, index: usize, step: Offset) -> (bool, Option<usize>) {
    let slot = touches.first_slot + index;
    let (own, mut has_enemy_in_reach, mut deepest) = (grid.tag(slot), false, -1);
    search(grid, cursors, slot, touches.extents[index] + grid.widest, |other| {
        let contact = grid.radius(own) + grid.radius(other.tag);
        let is_in_reach = (other.offset.length_sq() as i32) < (contact + touches.reaches[index]).pow(2);
        has_enemy_in_reach |= is_in_reach & (other.tag.team() != own.team());
        let depth = contact.pow(2) - (other.offset - step).length_sq() as i32;
        if (depth > 0) & (other.offset.dot(step) > 0) & grid.are_solid(own, other.tag) {
            deepest = deepest.max((depth << DEPTH_SHIFT) & !TICKET | other.tag.0 & TICKET);
        }
    });
    (has_enemy_in_reach, (deepest >= 0).then(|| grid.holder(deepest, slot)))
}
