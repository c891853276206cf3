//! The scan, with a neighbour in each lane.

use fearless_simd::prelude::*;

use crate::sim::grid::kernel::{Cursors, DISTANCE_SHIFT, MAX_ROWS, PUSH_SHIFT, Run, rows_within};
use crate::sim::grid::tag::TICKET;
use crate::sim::grid::{Grid, Look, News, PAD, Seen};
use crate::sim::simd::{InLanes, Words, select};
use crate::sim::subset::SQUAD;

/// A cursor passes this many keys at once. Few have more to pass, so the processor guesses right where they stop.
const STRIDE: usize = 16;
/// To either side, for every caste that sees no farther than the default `scan_radius`.
const USUAL_ROWS: i32 = 2;
/// Flipped by its asker's team and by this, a friend's news begins with these bits, and is more than any enemy's.
const FRIEND: i32 = i32::MAX & News::TEAM;

/// Where each run of each of a squad's scans begins.
pub(in crate::sim::grid) struct Starts([[u32; MAX_ROWS]; SQUAD]);

pub(in crate::sim::grid) struct Scan<'a> {
    pub grid: &'a Grid,
    pub cursors: &'a mut [Cursors; 2],
    pub starts: &'a mut Starts,
    pub looks: &'a [Look],
    pub answers: &'a mut [Seen],
}

impl Default for Starts {
    fn default() -> Self {
        Self([[0; _]; _])
    }
}

impl InLanes for Scan<'_> {
    type Output = ();

    /// All runs are found before any is walked, so that the walks wait for nothing.
    #[inline(always)]
    fn run<S: Simd, V: Words<S>>(self, simd: S) {
        let Self { grid, cursors, starts: Starts(starts), looks, answers } = self;
        let keys = &grid.keys[..];
        let columns = [keys, &grid.places[..keys.len()], &grid.news[..keys.len()]];
        for (look, starts) in looks.iter().zip(&mut *starts) {
            let cursors = &mut cursors[usize::from(look.enemy_radius > look.friend_radius)];
            match rows_within(look.enemy_radius) {
                // With a constant, the loop is unrolled.
                USUAL_ROWS => find_runs::<S, V>(simd, grid, cursors, runs(keys, look, USUAL_ROWS), starts),
                rows => find_runs::<S, V>(simd, grid, cursors, runs(keys, look, rows), starts),
            }
        }
        // Hidden from the compiler, which would turn two instructions that clamp into four that compare.
        let signs = std::hint::black_box([-1, 1]);
        for ((look, starts), answer) in looks.iter().zip(&*starts).zip(answers) {
            *answer = walk_runs::<S, V>(simd, columns, look, starts, signs);
        }
    }
}

#[inline(always)]
fn runs(keys: &[i32], look: &Look, rows: i32) -> impl Iterator<Item = Run> {
    Run::in_rows(keys[look.slot as usize + PAD], look.enemy_radius, rows)
}

#[inline(always)]
fn find_runs<S: Simd, V: Words<S>>(
    simd: S,
    grid: &Grid,
    cursors: &mut Cursors,
    runs: impl Iterator<Item = Run>,
    starts: &mut [u32; MAX_ROWS],
) {
    let keys = &grid.keys[..];
    for (number, run) in runs.enumerate() {
        let cursor = cursors.of(grid, run.north, run.first_key);
        // The key before the cursor is counted too, to notice an asker who sees farther west than the last.
        let mut index = *cursor - 1;
        loop {
            let (keys, mut below) = (&keys[index as usize..index as usize + STRIDE], 0);
            for lane in (0..STRIDE).step_by(V::LEN) {
                below |= V::load(simd, keys, lane).simd_lt(run.first_key).to_bitmask() << lane;
            }
            let passed = below.trailing_ones();
            index = index.wrapping_add(passed);
            if (1..STRIDE as u32).contains(&passed) {
                break;
            }
            index = if passed == 0 { grid.find(run.first_key) } else { index } - 1;
        }
        (*cursor, starts[number % MAX_ROWS]) = (index, index);
    }
}

#[inline(always)]
fn walk_runs<S: Simd, V: Words<S>>(
    simd: S,
    [keys, places, news]: [&[i32]; 3],
    look: &Look,
    starts: &[u32],
    [right_of, left_of]: [i32; 2],
) -> Seen {
    let own = look.slot as usize + PAD;
    let (place, left) = (V::splat(simd, places[own]), V::splat(simd, look.left));
    let flip = news[own] & News::TEAM ^ FRIEND;
    let friend_sq = V::splat(simd, look.friend_radius).squared();
    let enemy_sq = V::splat(simd, look.enemy_radius).squared();
    let (zero, mut nearest) = (V::splat(simd, 0), V::splat(simd, i32::MAX));
    let (mut enemies, mut freshest, mut push_left) = (zero, zero, zero);
    for (run, &start) in runs(keys, look, rows_within(look.enemy_radius)).zip(starts) {
        let mut index = start;
        loop {
            let stretch = index as usize..index as usize + V::LEN + 1;
            let (keys, places, news) = (&keys[stretch.clone()], &places[stretch.clone()], &news[stretch]);
            let offsets = V::load(simd, places, 0).minus(place);
            let (distance_sq, news) = (offsets.squared(), V::load(simd, news, 0) ^ flip);
            let (are_past, are_hostile) = (V::load(simd, keys, 0).simd_gt(run.last_key), news.simd_lt(FRIEND));

            let are_enemies = !are_past & are_hostile & distance_sq.simd_lt(enemy_sq);
            enemies = enemies.count(are_enemies);
            let scores = (distance_sq << DISTANCE_SHIFT) & !TICKET | news & TICKET;
            nearest = select(are_enemies, nearest.min(scores), nearest);

            let are_friends = !(are_past | are_hostile) & distance_sq.simd_lt(friend_sq);
            freshest = freshest.max(news.only(are_friends));
            let weights = ((friend_sq - distance_sq) >> PUSH_SHIFT).only(are_friends);
            push_left -= weights * offsets.dot(left).min(left_of).max(right_of);
            if keys[V::LEN] > run.last_key {
                break;
            }
            index = index.wrapping_add(V::LEN as u32);
        }
    }
    Seen {
        enemies: enemies.reduce_sum(),
        nearest: nearest.reduce_min(),
        freshest: freshest.reduce_max() & !News::TEAM,
        push_left: push_left.reduce_sum(),
    }
}
