//! Commands set the doors, and each open door lets out an ant a tick with a copy of its order.

use super::{forage, gatherers, waves};
use crate::math::{U, squared};
use crate::rng::Luck;
use crate::sim::spawn::{self, Newcomer};
use crate::sim::{Constants, Tick};
use crate::state::State;
use crate::{Ant, Caste, ColonyId, Command, Errand, Order, Point, Refusal, Resident, Rules};
use crate::{SiteId, SiteKind, TICKS_PER_SECOND, TickInputs};

/// Guards leave this much clear round what they guard, for the workers.
const GUARDED_RADIUS: i32 = 7 * U;

pub(crate) fn check(consts: &Constants, state: &State, colony: ColonyId, command: Command) -> Result<(), Refusal> {
    let setup = &consts.setup;
    let colony = state.colonies.get(colony.index()).ok_or(Refusal::NoSuchColony)?;
    let is_enemys = |site: SiteId| match setup.map.sites[site.index()].kind {
        SiteKind::Seeds { of } => state.colonies[of.index()].is_alive() && setup.teams[of.index()] != colony.team,
        SiteKind::Aphids | SiteKind::Prey => false,
    };
    match command.order() {
        _ if state.outcome.is_some() => Err(Refusal::MatchOver),
        _ if !colony.is_alive() => Err(Refusal::QueenDead),
        Order::Fight { toward } if toward.index() >= state.colonies.len() => Err(Refusal::NoSuchNest),
        Order::Gather { site, .. } if site.index() >= state.sites.len() => Err(Refusal::NoSuchSite),
        // Guards there would kill every worker at its own door, and one open door would win the game.
        Order::Gather { site, .. } if command.chamber() != Caste::Worker && is_enemys(site) => Err(Refusal::EnemySeeds),
        _ => Ok(()),
    }
}

pub(in crate::sim) fn obey(tick: &mut Tick, inputs: &TickInputs) {
    let consts = tick.consts;
    for &(id, command) in &inputs.commands {
        if check(tick.consts, tick.state, id, command).is_err() {
            continue;
        }
        let (colony, caste) = (tick.colony(id), command.chamber());
        if let Command::Gather { chamber: Caste::Worker, feeds, .. } = command {
            colony.feeds = feeds;
        }
        let was = std::mem::replace(&mut colony.chambers[caste].order, command.order());
        if was == Order::Shut {
            waves::open(consts, colony, caste);
        }
        waves::steer(consts, &mut colony.chambers[caste]);
    }
}

pub(crate) fn is_rested(rules: &Rules, resident: &Resident, now: u32) -> bool {
    now - resident.since_tick >= rules.colony.rest_seconds * TICKS_PER_SECOND
}

pub(in crate::sim) fn release(tick: &mut Tick) {
    tick.scratch.census.forget();
    for colony in tick.colonies_in_turn() {
        for caste in Caste::ALL {
            let chamber = &tick.colony(colony).chambers[caste];
            let order = if chamber.inside.is_empty() { Order::Shut } else { chamber.leaving_order() };
            let order = if caste == Caste::Worker { gatherers::reconsider(tick, colony, order) } else { order };
            if order != Order::Shut {
                release_one(tick, colony, caste, order);
            }
        }
    }
}

fn release_one(tick: &mut Tick, id: ColonyId, caste: Caste, order: Order) {
    let (consts, now) = (tick.consts, tick.state.tick);
    let luck = tick.luck.with(id.0.into()).with(caste as u32);
    // Only its lane matters yet.
    let errand = if caste == Caste::Worker && matches!(order, Order::Gather { .. }) {
        Errand::Gather(SiteId(0))
    } else {
        Errand::Rally
    };
    let newcomer = Newcomer { colony: id, caste, errand };
    let Some(at) = spawn::free_spot(tick, consts.nest(id), newcomer, luck) else { return };
    let chamber = &mut tick.colony(id).chambers[caste];
    let Some(resident) = chamber.inside.pop_front() else { return };
    let (in_wave, company) = (chamber.wave_left > 0, chamber.out);
    chamber.wave_left = chamber.wave_left.saturating_sub(1);
    chamber.out += 1;

    let mut ant = Ant::new(tick.state.take_id(), id, caste, at, resident.health);
    (ant.rested, ant.in_wave, ant.feeds) = (is_rested(consts.rules(), &resident, now), in_wave, tick.colony(id).feeds);
    ant.fury = if in_wave { tick.colony(id).wave_fury } else { 0 };
    let post = |tick: &Tick, guarded: Point| guard_post(tick, guarded, caste, company, luck.with(u32::MAX));
    let (errand, goal) = match order {
        Order::Shut => return,
        Order::Fight { toward } if consts.team(toward) != consts.team(id) => {
            (Errand::Raid(toward), consts.nest(toward))
        }
        Order::Fight { toward } => (Errand::GuardNest(toward), post(tick, consts.nest(toward))),
        Order::Gather { site, .. } if caste == Caste::Worker => {
            let site = forage::assign(tick, &mut ant, site);
            (Errand::Gather(site), consts.setup.map.sites[site.index()].at)
        }
        Order::Gather { site, .. } => (Errand::GuardSite(site), post(tick, consts.setup.map.sites[site.index()].at)),
    };
    tick.state.ants.push(spawn::send_off(consts, ant, errand, goal, luck));
}

/// A place of its own in a ring that grows with the guard, loose enough for workers to pass through.
fn guard_post(tick: &Tick, guarded: Point, caste: Caste, company: u32, luck: Luck) -> Point {
    let radius = tick.consts.bodies[caste].radius;
    let ring_sq = squared(2 * radius) * i64::from(luck.below(company + 24));
    let distance = (squared(GUARDED_RADIUS) + ring_sq).isqrt() as i32;
    tick.consts.terrain.clamp(guarded + luck.with(0).angle().reach(distance))
}
