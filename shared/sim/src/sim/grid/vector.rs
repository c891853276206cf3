//! The kernels of `plain.rs`, eight candidates at a time.
//!
//! A place is two 16-bit halves of one word, so one instruction subtracts eight pairs and one more gives their dot
//! products. Everything is inlined into `vectorize`, which is what enables the CPU's features.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, i16x16, i32x8, mask32x8};

use super::kernel::{Cursors, DEPTH_SHIFT, DISTANCE_SHIFT, FRESHNESS_SHIFT, PUSH_SHIFT, Run, TICKET_MASK};
use super::{Grid, Look, PAD, ROW_HEIGHT, Seen, Tag, Touch, Touched};
use crate::math::U;

const LANES: usize = 8;
/// Ants with no greater extent share one width of search, and so three cursors that only ever move east.
const SMALL_EXTENT: i32 = U * 13 / 16;

/// The grid's arrays, cut to one length so that one bounds check serves all three.
#[derive(Clone, Copy)]
struct Columns<'a, S: Simd> {
    simd: S,
    keys: &'a [i32],
    places: &'a [i32],
    tags: &'a [i32],
    scramble: i32x8<S>,
    lane: i32,
}

#[derive(Clone, Copy)]
struct Asker<S: Simd> {
    key: i32,
    place: i16x16<S>,
    tag: i32x8<S>,
}

/// Eight ants of a run.
struct Candidates<S: Simd> {
    /// False for the lanes past the run's end.
    are_real: mask32x8<S>,
    are_hostile: mask32x8<S>,
    are_solid: mask32x8<S>,
    offsets: i16x16<S>,
    distance_sq: i32x8<S>,
    tags: i32x8<S>,
    tickets: i32x8<S>,
}

/// What one ant has found so far, lane by lane.
trait Tally<S: Simd> {
    fn meet(&mut self, others: Candidates<S>);
}

impl<'a, S: Simd> Columns<'a, S> {
    #[inline(always)]
    fn new(simd: S, grid: &'a Grid) -> Self {
        let (keys, scramble) = (&grid.keys[..], i32x8::splat(simd, grid.scramble));
        Self {
            simd,
            keys,
            places: &grid.places[..keys.len()],
            tags: &grid.tags[..keys.len()],
            scramble,
            lane: grid.lane,
        }
    }

    #[inline(always)]
    fn splat(self, value: i32) -> i32x8<S> {
        i32x8::splat(self.simd, value)
    }

    #[inline(always)]
    fn load(self, column: &[i32], index: u32) -> i32x8<S> {
        i32x8::from_slice(self.simd, &column[index as usize..index as usize + LANES])
    }

    #[inline(always)]
    fn asker(self, slot: u32) -> Asker<S> {
        let index = slot as usize + PAD;
        Asker {
            key: self.keys[index],
            place: self.splat(self.places[index]).bitcast(),
            tag: self.splat(self.tags[index]),
        }
    }

    /// Moves a cursor east to the first key that is at least `first_key`, by `VECTORS` vectors at a time.
    #[inline(always)]
    fn advance<const VECTORS: u32>(self, cursor: &mut u32, first_key: i32) {
        loop {
            let mut passed = 0;
            for vector in 0..VECTORS {
                let keys = self.load(self.keys, cursor.wrapping_add(vector * LANES as u32));
                passed += keys.simd_lt(first_key).to_bitmask().count_ones();
            }
            *cursor = cursor.wrapping_add(passed);
            if passed < VECTORS * LANES as u32 {
                return;
            }
        }
    }

    #[inline(always)]
    fn walk(self, asker: Asker<S>, mut index: u32, run: Run, tally: &mut impl Tally<S>) {
        let end = self.splat(run.last_key + 1);
        loop {
            let is_last = self.keys[index as usize + LANES] > run.last_key;
            let (offsets, tags) =
                (self.load(self.places, index).bitcast::<i16x16<S>>() - asker.place, self.load(self.tags, index));
            let slots = i32x8::from_slice(self.simd, &[0, 1, 2, 3, 4, 5, 6, 7]) + index as i32;
            let differences = tags ^ asker.tag;
            let are_hostile = differences.simd_gt(Tag::FRIENDLY);
            tally.meet(Candidates {
                are_real: self.load(self.keys, index).simd_lt(end),
                are_hostile,
                are_solid: are_hostile | differences.simd_lt(self.lane),
                offsets,
                distance_sq: offsets.pairwise_dot_product(offsets),
                tags,
                tickets: (slots ^ self.scramble) & TICKET_MASK,
            });
            if is_last {
                return;
            }
            index = index.wrapping_add(LANES as u32);
        }
    }

    /// Visits at least every ant within `range` of the asker.
    #[inline(always)]
    fn search(self, grid: &Grid, cursors: &mut Cursors, asker: Asker<S>, range: i32, tally: &mut impl Tally<S>) {
        for run in Run::around(asker.key, range) {
            let cursor = cursors.of(grid, run);
            while self.keys[*cursor as usize - 1] >= run.first_key {
                *cursor -= LANES as u32;
            }
            self.advance::<2>(cursor, run.first_key);
            self.walk(asker, *cursor, run, tally);
        }
    }
}

#[inline(always)]
fn only<S: Simd>(mask: mask32x8<S>, values: i32x8<S>) -> i32x8<S> {
    mask.to_vector() & values
}

/// For lengths whose high halves are 0.
#[inline(always)]
fn squares<S: Simd>(lengths: i32x8<S>) -> i32x8<S> {
    let halves: i16x16<S> = lengths.bitcast();
    halves.pairwise_dot_product(halves)
}

pub(super) fn look<S: Simd>(simd: S, grid: &Grid, looks: &[Look], answers: &mut [Seen]) {
    simd.vectorize(
        #[inline(always)]
        || {
            // Those who see farther begin their runs earlier, and would drag the others' cursors to and fro.
            let (columns, mut cursors) = (Columns::new(simd, grid), [Cursors::new(), Cursors::new()]);
            for (look, answer) in looks.iter().zip(answers) {
                let cursors = &mut cursors[usize::from(look.enemy_radius > look.friend_radius)];
                let mut sight = Sight::new(columns, look);
                columns.search(grid, cursors, columns.asker(look.slot), look.enemy_radius, &mut sight);
                *answer = sight.answer();
            }
        },
    );
}

struct Sight<S: Simd> {
    left: i16x16<S>,
    friend_sq: i32x8<S>,
    enemy_sq: i32x8<S>,
    enemies: i32x8<S>,
    nearest: i32x8<S>,
    freshest: i32x8<S>,
    push_left: i32x8<S>,
}

impl<S: Simd> Sight<S> {
    #[inline(always)]
    fn new(columns: Columns<S>, look: &Look) -> Self {
        Self {
            left: columns.splat(look.left).bitcast(),
            friend_sq: squares(columns.splat(look.friend_radius)),
            enemy_sq: squares(columns.splat(look.enemy_radius)),
            enemies: columns.splat(0),
            nearest: columns.splat(i32::MAX),
            freshest: columns.splat(0),
            push_left: columns.splat(0),
        }
    }

    #[inline(always)]
    fn answer(self) -> Seen {
        Seen {
            enemies: self.enemies.reduce_sum(),
            nearest: self.nearest.reduce_min(),
            freshest: self.freshest.reduce_max(),
            push_left: self.push_left.reduce_sum(),
        }
    }
}

impl<S: Simd> Tally<S> for Sight<S> {
    #[inline(always)]
    fn meet(&mut self, others: Candidates<S>) {
        let are_enemies = others.are_real & others.are_hostile & others.distance_sq.simd_lt(self.enemy_sq);
        self.enemies -= are_enemies.to_vector();
        let scores = (others.distance_sq << DISTANCE_SHIFT) & !TICKET_MASK | others.tickets;
        self.nearest = self.nearest.min(are_enemies.select(scores, self.nearest));

        let are_friends = others.are_real & !others.are_hostile & others.distance_sq.simd_lt(self.friend_sq);
        let scores = ((others.tags & Tag::FRESHNESS) << FRESHNESS_SHIFT) | others.tickets;
        self.freshest = self.freshest.max(only(are_friends, scores));
        let weights = only(are_friends, (self.friend_sq - others.distance_sq) >> PUSH_SHIFT);
        self.push_left -= weights * others.offsets.pairwise_dot_product(self.left).min(1).max(-1);
    }
}

struct Contact<S: Simd> {
    radius: i32x8<S>,
    reach: i32x8<S>,
    step: i16x16<S>,
    in_reach: mask32x8<S>,
    deepest: i32x8<S>,
}

impl<S: Simd> Contact<S> {
    #[inline(always)]
    fn new(columns: Columns<S>, asker: Asker<S>, touch: &Touch) -> Self {
        Self {
            radius: asker.tag & Tag::RADIUS,
            reach: columns.splat(touch.reach),
            step: columns.splat(touch.step).bitcast(),
            in_reach: mask32x8::splat(columns.simd, false),
            deepest: columns.splat(-1),
        }
    }

    #[inline(always)]
    fn answer(self) -> Touched {
        Touched { has_enemy_in_reach: self.in_reach.any_true(), deepest: self.deepest.reduce_max() }
    }
}

impl<S: Simd> Tally<S> for Contact<S> {
    #[inline(always)]
    fn meet(&mut self, others: Candidates<S>) {
        let contact = (others.tags & Tag::RADIUS) + self.radius;
        self.in_reach |=
            others.are_real & others.are_hostile & others.distance_sq.simd_lt(squares(contact + self.reach));
        let after = others.offsets - self.step;
        let depth = squares(contact) - after.pairwise_dot_product(after);
        let go_deeper = depth.min(others.offsets.pairwise_dot_product(self.step)).simd_gt(0);
        let block = others.are_real & others.are_solid & go_deeper;
        self.deepest = self.deepest.max((depth << DEPTH_SHIFT) & !TICKET_MASK | others.tickets | !block.to_vector());
    }
}

pub(super) fn touch<S: Simd>(simd: S, grid: &Grid, touches: &[Touch], answers: &mut [Touched]) {
    let small = SMALL_EXTENT.min(ROW_HEIGHT - grid.widest);
    simd.vectorize(
        #[inline(always)]
        || touch_as_small(Columns::new(simd, grid), grid, small + grid.widest, touches, answers),
    );
    if touches.iter().fold(0, |most, touch| touch.extent.max(most)) > small {
        simd.vectorize(
            #[inline(always)]
            || {
                let (columns, mut cursors) = (Columns::new(simd, grid), Cursors::new());
                for (touch, answer) in touches.iter().zip(answers).filter(|(touch, _)| touch.extent > small) {
                    let asker = columns.asker(touch.slot);
                    let mut contact = Contact::new(columns, asker, touch);
                    let range = touch.extent + grid.widest;
                    columns.search(grid, &mut cursors, asker, range, &mut contact);
                    *answer = contact.answer();
                }
            },
        );
    }
}

/// The hottest loop of the tick. Its answers for large ants may miss a neighbour, and are then replaced.
#[inline(always)]
fn touch_as_small<S: Simd>(columns: Columns<S>, grid: &Grid, range: i32, touches: &[Touch], answers: &mut [Touched]) {
    let Some(first) = touches.first() else { return };
    let [mut south, mut own, mut north] =
        [-1, 0, 1].map(|row| grid.find(Run::beside(columns.asker(first.slot).key, row, range).first_key));
    for (touch, answer) in touches.iter().zip(answers) {
        let asker = columns.asker(touch.slot);
        let runs =
            [Run::beside(asker.key, -1, range), Run::beside(asker.key, 0, range), Run::beside(asker.key, 1, range)];
        columns.advance::<1>(&mut south, runs[0].first_key);
        columns.advance::<1>(&mut own, runs[1].first_key);
        columns.advance::<1>(&mut north, runs[2].first_key);
        let mut contact = Contact::new(columns, asker, touch);
        columns.walk(asker, south, runs[0], &mut contact);
        columns.walk(asker, own, runs[1], &mut contact);
        columns.walk(asker, north, runs[2], &mut contact);
        *answer = contact.answer();
    }
}
