//! The rules. [`step`] lists a tick's phases in order.

mod battle;
mod clearing;
mod colony;
mod combat;
mod constants;
pub(crate) mod countdown;
mod creatures;
mod deed;
mod director;
mod event;
mod field;
mod gaps;
mod grid;
pub(crate) mod outcome;
pub(crate) mod script;
mod simd;
mod spawn;
mod subset;
mod terrain;
mod validate;

pub(crate) use self::colony::census::Census;
pub(crate) use self::colony::doors::{check, is_rested};
pub(crate) use self::colony::forage::{creature_at, flow, load, site_capacity, yields};
pub use self::colony::gatherers::Outlook;
pub(crate) use self::colony::gatherers::{spills_to, workers_needed};
pub(crate) use self::colony::nest::{fighters_worth, found_colonies};
pub(crate) use self::colony::queen::is_drawing_on_reserve;
pub(crate) use self::colony::trips::first_home_ticks;
pub(crate) use self::colony::tunnel::{tunnel_blocked, tunnel_width};
pub(crate) use self::colony::waves::wave_with;
pub(crate) use self::colony::{digging, herds};
use self::colony::{doors, forage, nest, trips, tunnel};
pub(crate) use self::constants::Constants;
use self::deed::Deed;
pub use self::event::Event;
use self::field::Batch;
pub(crate) use self::field::relay_links;
use self::grid::Grid;
pub use self::simd::Kernels;
pub(crate) use self::spawn::send_off;
pub(crate) use self::validate::validate;
use crate::rng::Luck;
use crate::state::State;
use crate::{Ant, TickInputs};

pub(crate) fn step(tick: &mut Tick, inputs: &TickInputs) {
    doors::obey(tick, inputs);
    director::find_fights(tick);
    tick.scratch.grid.sort(tick.state, tick.consts, tick.luck, tick.kernels, tick.scratch.is_threaded);
    field::move_ants(tick);
    combat::land_bites(tick);
    creatures::live(tick);
    trips::handle_arrivals(tick);
    forage::grow_food(tick);
    herds::tend(tick);
    nest::feed_and_hatch(tick);
    colony::wild::send_waves(tick);
    doors::release(tick);
    battle::empty_holes(tick);
    tunnel::fight(tick);
    gaps::close(tick);
    countdown::run(tick);
    outcome::decide(tick);
}

/// One step's working state, which each phase is handed.
pub(crate) struct Tick<'a> {
    consts: &'a Constants,
    state: &'a mut State,
    events: &'a mut Vec<Event>,
    scratch: &'a mut Scratch,
    kernels: Kernels,
    luck: Luck,
}

/// Buffers that outlive a tick only so that a steady tick allocates nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    /// Whether threads share this tick.
    pub(crate) is_threaded: bool,
    grid: Grid,
    /// The ants of the tick before.
    before: Vec<Ant>,
    batches: Vec<Batch>,
    /// What the ants did to others this tick, in an order of chance.
    deeds: Vec<Deed>,
    /// The slots of those that have left the surface in this tick, dead or alive.
    gaps: Vec<usize>,
    targets: Vec<director::Tally>,
    defenders: Vec<tunnel::Defender>,
    /// Those in a tunnel who face them, by their places in it.
    raiders: Vec<usize>,
    census: Census,
}

/// Below this many ants, a second thread costs more than it saves.
const THREADED_ANTS: usize = 8192;

pub(crate) fn is_worth_threads(ants: usize) -> bool {
    ants >= THREADED_ANTS && rayon::current_num_threads() > 1
}

impl<'a> Tick<'a> {
    pub(crate) fn begin(
        consts: &'a Constants,
        state: &'a mut State,
        events: &'a mut Vec<Event>,
        scratch: &'a mut Scratch,
        kernels: Kernels,
    ) -> Self {
        state.tick += 1;
        let luck = Luck::of_tick(consts.setup.seed, state.tick);
        Self { consts, state, events, scratch, kernels, luck }
    }

    /// Takes an ant off the surface. Its slot stays until the tick ends, because deeds refer to ants by slot.
    fn remove(&mut self, slot: usize) -> Ant {
        let ant = self.state.ants[slot];
        self.state.ants[slot].health = 0;
        self.scratch.gaps.push(slot);
        ant
    }
}
