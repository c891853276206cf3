//! The kernels, one candidate at a time. These define the results.

use super::kernel::{Cursors, DEPTH_SHIFT, DISTANCE_SHIFT, FRESHNESS_SHIFT, PUSH_SHIFT, Run, TICKET_MASK};
use super::{Grid, Look, PAD, Seen, Tag, Touch, Touched};
use crate::math::Offset;

struct Candidate {
    offset: Offset,
    tag: Tag,
    ticket: i32,
}

/// Visits at least every ant within `range` of the asker.
#[inline(always)]
fn search(grid: &Grid, cursors: &mut Cursors, asker: usize, range: i32, mut visit: impl FnMut(Candidate)) {
    let keys = &grid.keys[..];
    let (places, tags) = (&grid.places[..keys.len()], &grid.tags[..keys.len()]);
    let from = places[asker + PAD];
    for run in Run::around(keys[asker + PAD], range) {
        let cursor = cursors.of(grid, run);
        let mut index = *cursor as usize;
        while keys[index - 1] >= run.first_key {
            index -= 1;
        }
        while keys[index] < run.first_key {
            index += 1;
        }
        *cursor = index as u32;
        while keys[index] <= run.last_key {
            let ticket = (index as i32 ^ grid.scramble) & TICKET_MASK;
            visit(Candidate { offset: Offset::between_packed(from, places[index]), tag: Tag(tags[index]), ticket });
            index += 1;
        }
    }
}

pub(super) fn look(grid: &Grid, looks: &[Look], answers: &mut [Seen]) {
    let mut cursors = Cursors::new();
    for (look, answer) in looks.iter().zip(answers) {
        let (team, left) = (grid.tag(look.slot as usize).team(), Offset::unpack(look.left));
        let (friend_sq, enemy_sq) = (look.friend_radius.pow(2), look.enemy_radius.pow(2));
        let mut seen = Seen { nearest: i32::MAX, ..Seen::default() };
        search(grid, &mut cursors, look.slot as usize, look.enemy_radius, |other| {
            let distance_sq = other.offset.length_sq() as i32;
            if other.tag.team() != team {
                if distance_sq < enemy_sq {
                    seen.enemies += 1;
                    seen.nearest = seen.nearest.min((distance_sq << DISTANCE_SHIFT) & !TICKET_MASK | other.ticket);
                }
            } else if distance_sq < friend_sq {
                seen.freshest = seen.freshest.max(((other.tag.0 & Tag::FRESHNESS) << FRESHNESS_SHIFT) | other.ticket);
                let push = left.dot(other.offset).signum() as i32 * ((friend_sq - distance_sq) >> PUSH_SHIFT);
                // In a vast heap it wraps, as a vector's lanes do.
                seen.push_left = seen.push_left.wrapping_sub(push);
            }
        });
        *answer = seen;
    }
}

pub(super) fn touch(grid: &Grid, touches: &[Touch], answers: &mut [Touched]) {
    let mut cursors = Cursors::new();
    for (touch, answer) in touches.iter().zip(answers) {
        let (own, step) = (grid.tag(touch.slot as usize), Offset::unpack(touch.step));
        let mut touched = Touched { has_enemy_in_reach: false, deepest: -1 };
        search(grid, &mut cursors, touch.slot as usize, touch.extent + grid.widest, |other| {
            let contact = own.radius() + other.tag.radius();
            let is_in_reach = (other.offset.length_sq() as i32) < (contact + touch.reach).pow(2);
            touched.has_enemy_in_reach |= is_in_reach & (other.tag.team() != own.team());
            let depth = contact.pow(2) - (other.offset - step).length_sq() as i32;
            if (depth > 0) & (other.offset.dot(step) > 0) & grid.are_solid(own, other.tag) {
                touched.deepest = touched.deepest.max((depth << DEPTH_SHIFT) & !TICKET_MASK | other.ticket);
            }
        });
        *answer = touched;
    }
}
