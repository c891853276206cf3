//! The kernels, one ant and one candidate at a time. These define the results.

use super::kernel::{Cursors, DEPTH_SHIFT, DISTANCE_SHIFT, Met, PUSH_SHIFT, Run};
use super::tag::TICKET;
use super::{Grid, Look, News, PAD, Seen, Tag, Touches};
use crate::math::Offset;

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
        let mut index = cursors.start_of(grid, run);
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

/// What a step of one of a squad's ants meets.
pub(super) fn meet(grid: &Grid, cursors: &mut Cursors, touches: &Touches, index: usize, step: Offset) -> Met {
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
    Met { has_enemy_in_reach, deepest }
}
