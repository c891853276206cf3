//! The two questions that every ant asks of the grid, and the choice of code that answers them.
//!
//! `plain.rs` defines the answers, and `vector.rs` gives the same bits eight candidates at a time. To pick the best
//! of several candidates, each gets a score in a word's high bits and a ticket in its low bits. Tickets are scrambled
//! by the asker's luck, so a tie favours no direction.

use fearless_simd::Level;

use super::plain::Plain;
use super::{Grid, MAX_RUN, PAD, ROW_HEIGHT, ROW_STRIDE, Tag, key};
use crate::Point;
use crate::math::Offset;

pub(super) const TICKET_MASK: i32 = (1 << 12) - 1;
/// Scale the squares of a sight's range, and of two radii, to fill a score.
pub(super) const DISTANCE_SHIFT: u32 = 3;
pub(super) const DEPTH_SHIFT: u32 = 7;
/// Keeps the sum of the pushes within a word.
pub(super) const PUSH_SHIFT: u32 = 10;
const MAX_ROWS: usize = 16;
const OWN_ROW: usize = MAX_ROWS / 2;

/// A scan. Radii are from centre to centre.
#[derive(Clone, Copy)]
pub struct Look {
    pub at: Point,
    pub tag: Tag,
    /// Any length up to 2^14.
    pub heading: Offset,
    pub friend_radius: i32,
    /// At least `friend_radius`.
    pub enemy_radius: i32,
    pub luck: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    pub enemies: u32,
    pub nearest_enemy: Option<usize>,
    /// The friend with the freshest sighting. The asker counts as one.
    pub best_informed: Option<usize>,
    /// The sum of `radius² - distance²` for the friends on the right, less those on the left, shifted down.
    push_left: i32,
}

/// A step to be tried.
#[derive(Clone, Copy)]
pub struct Touch {
    pub at: Point,
    pub tag: Tag,
    pub step: Offset,
    /// The gap that a bite crosses.
    pub reach: i32,
    /// The larger of `reach` and the step's length.
    pub range: i32,
    pub luck: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touched {
    pub has_enemy_in_reach: bool,
    /// The body that the step would go deepest into.
    pub blocker: Option<usize>,
}

/// Where the last search began in each row, relative to the asker's. The next begins close by.
pub struct Cursors([usize; MAX_ROWS]);

/// The keys to search in one row.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub row: usize,
    pub first_key: i32,
    pub last_key: i32,
}

pub trait Kernel: Copy {
    fn look(self, grid: &Grid, cursors: &mut Cursors, look: &Look) -> Seen;
    fn touch(self, grid: &Grid, cursors: &mut Cursors, touch: &Touch) -> Touched;
}

/// Work that is compiled once for each kernel.
pub trait Job {
    fn run(self, kernel: impl Kernel);
}

/// Which code searches for neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Kernels(Option<Level>);

impl Kernels {
    pub const PLAIN: Self = Self(None);

    /// The fastest that this CPU runs.
    pub fn best() -> Self {
        Self(Some(Level::new()))
    }

    pub fn name(self) -> &'static str {
        match self.vector() {
            None => "scalar",
            Some(_) if cfg!(target_arch = "aarch64") => "neon",
            Some(_) => "avx2",
        }
    }

    #[cfg(target_arch = "x86_64")]
    fn vector(self) -> Option<fearless_simd::Avx2> {
        self.0?.as_avx2()
    }

    #[cfg(target_arch = "aarch64")]
    fn vector(self) -> Option<fearless_simd::Neon> {
        self.0?.as_neon()
    }

    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    fn vector(self) -> Option<fearless_simd::Fallback> {
        None
    }

    pub(in crate::sim) fn run(self, job: impl Job) {
        match self.vector() {
            Some(simd) => super::vector::run(simd, job),
            None => job.run(Plain),
        }
    }
}

impl Seen {
    #[inline(always)]
    pub(super) fn new(cursors: &Cursors, look: &Look, enemies: i32, nearest: i32, freshest: i32, push: i32) -> Self {
        Self {
            enemies: enemies as u32,
            nearest_enemy: (enemies > 0).then(|| cursors.holder(nearest, look.luck)),
            best_informed: (freshest > TICKET_MASK).then(|| cursors.holder(freshest, look.luck)),
            push_left: push,
        }
    }

    /// The sum of `radius² - distance²` for the friends on the right, less those on the left.
    #[inline(always)]
    pub fn push_left(&self) -> i64 {
        i64::from(self.push_left) << PUSH_SHIFT
    }
}

impl Cursors {
    pub fn at(slot: usize) -> Self {
        Self([slot + PAD; MAX_ROWS])
    }

    #[inline(always)]
    pub(super) fn of(&mut self, run: Run) -> &mut usize {
        &mut self.0[run.row % MAX_ROWS]
    }

    /// The slot of the candidate whose ticket is in the low bits of `winner`.
    #[inline(always)]
    pub(super) fn holder(&self, winner: i32, luck: u32) -> usize {
        let ticket = ((winner ^ luck as i32) & TICKET_MASK) as usize;
        self.0[ticket / MAX_RUN] + ticket % MAX_RUN - PAD
    }
}

impl Run {
    /// The runs that hold every ant within `range` of a point. The range is at most 14 u.
    #[inline(always)]
    pub fn around(at: Point, range: i32) -> impl Iterator<Item = Self> {
        let Offset { x, y } = at.offset();
        let (first_key, last_key) = (key(x - range, y), key(x + range, y));
        let rows = (range + ROW_HEIGHT - 1) / ROW_HEIGHT;
        (-rows..rows + 1).map(move |north| Self {
            row: (OWN_ROW as i32 + north) as usize,
            first_key: first_key + north * ROW_STRIDE,
            last_key: last_key + north * ROW_STRIDE,
        })
    }

    /// The ticket of the run's first candidate, before scrambling. The others follow on.
    #[inline(always)]
    pub fn first_ticket(self) -> i32 {
        (self.row * MAX_RUN) as i32
    }
}

impl Touch {
    #[inline(always)]
    pub(super) fn runs(&self, grid: &Grid) -> impl Iterator<Item = Run> {
        Run::around(self.at, self.tag.radius() + self.range + grid.widest)
    }
}
