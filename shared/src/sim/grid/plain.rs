//! The kernels, one candidate at a time. These define the results.

use super::kernel::{DEPTH_SHIFT, DISTANCE_SHIFT, PUSH_SHIFT, Run, TICKET_MASK, Touched};
use super::{Cursors, Grid, Kernel, Look, MAX_RUN, Seen, Tag, Touch};
use crate::Point;
use crate::math::Offset;

#[derive(Clone, Copy)]
pub(super) struct Plain;

struct Candidate {
    offset: Offset,
    tag: Tag,
    ticket: i32,
}

#[inline(always)]
fn candidates(grid: &Grid, cursor: &mut usize, run: Run, from: Point, luck: u32) -> impl Iterator<Item = Candidate> {
    while grid.keys[*cursor - 1] >= run.first_key {
        *cursor -= 1;
    }
    while grid.keys[*cursor] < run.first_key {
        *cursor += 1;
    }
    let from = from.offset().pack();
    let ants = grid.keys[*cursor..].iter().zip(&grid.places[*cursor..]).zip(&grid.tags[*cursor..]);
    let tickets = run.first_ticket()..run.first_ticket() + MAX_RUN as i32;
    ants.zip(tickets).take_while(move |(((key, _), _), _)| **key <= run.last_key).map(
        move |(((_, &place), &tag), ticket)| Candidate {
            offset: Offset::between_packed(from, place),
            tag: Tag(tag),
            ticket: (ticket ^ luck as i32) & TICKET_MASK,
        },
    )
}

impl Kernel for Plain {
    #[inline(always)]
    fn look(self, grid: &Grid, cursors: &mut Cursors, look: &Look) -> Seen {
        let (friend_sq, enemy_sq) = (look.friend_radius.pow(2), look.enemy_radius.pow(2));
        let (mut enemies, mut nearest, mut freshest, mut push) = (0, i32::MAX, 0, 0);
        for run in Run::around(look.at, look.enemy_radius) {
            for other in candidates(grid, cursors.of(run), run, look.at, look.luck) {
                let distance_sq = other.offset.length_sq() as i32;
                if other.tag.team() != look.tag.team() {
                    if distance_sq < enemy_sq {
                        enemies += 1;
                        nearest = nearest.min((distance_sq << DISTANCE_SHIFT) & !TICKET_MASK | other.ticket);
                    }
                } else if distance_sq < friend_sq {
                    freshest = freshest.max(other.tag.0 & Tag::FRESHNESS | other.ticket);
                    push -=
                        look.heading.cross(other.offset).signum() as i32 * ((friend_sq - distance_sq) >> PUSH_SHIFT);
                }
            }
        }
        Seen::new(cursors, look, enemies, nearest, freshest, push)
    }

    #[inline(always)]
    fn touch(self, grid: &Grid, cursors: &mut Cursors, touch: &Touch) -> Touched {
        let (mut has_enemy_in_reach, mut deepest) = (false, -1);
        for run in touch.runs(grid) {
            for other in candidates(grid, cursors.of(run), run, touch.at, touch.luck) {
                let contact = touch.tag.radius() + other.tag.radius();
                has_enemy_in_reach |= (other.tag.team() != touch.tag.team())
                    & ((other.offset.length_sq() as i32) < (contact + touch.reach).pow(2));
                let depth = contact.pow(2) - (other.offset - touch.step).length_sq() as i32;
                if (depth > 0) & (other.offset.dot(touch.step) > 0) {
                    deepest = deepest.max((depth << DEPTH_SHIFT) & !TICKET_MASK | other.ticket);
                }
            }
        }
        Touched { has_enemy_in_reach, blocker: (deepest >= 0).then(|| cursors.holder(deepest, touch.luck)) }
    }
}
