//! Commands set the doors, and each open door lets out an ant a tick with a copy of its order. In a larger match it
//! lets out more.

use super::{digging, forage, gatherers, waves};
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
    let (id, colony) = (colony, state.colonies.get(colony.index()).ok_or(Refusal::NoSuchColony)?);
    match command.order() {
        _ if state.outcome.is_some() => Err(Refusal::MatchOver),
        _ if !colony.is_alive() => Err(Refusal::QueenDead),
        _ if setup.scripted_rival() == Some(id) => Err(Refusal::Scripted),
        Order::Shut => Ok(()),
        Order::Fight { toward } if toward.index() >= state.colonies.len() => Err(Refusal::NoSuchNest),
        Order::Fight { toward } if setup.is_sealed(toward) => Err(Refusal::Sealed),
        Order::Fight { .. } => Ok(()),
        Order::Gather { site, feeds } => {
            let is_enemy = |of: ColonyId| state.colonies[of.index()].is_alive() && consts.team(of) != colony.team;
            let are_workers = command.chamber() == Caste::Worker;
            match setup.map.sites.get(site.index()).ok_or(Refusal::NoSuchSite)?.kind {
                // Guards there would kill every worker at its own door, and one open door would win the game.
                SiteKind::Seeds { of } if !are_workers && is_enemy(of) => Err(Refusal::EnemySeeds),
                SiteKind::Dig { of } if !are_workers || of != id => Err(Refusal::NotYourDig),
                SiteKind::Dig { .. } if digging::loads_left(&setup.rules, colony, feeds) == 0 => {
                    Err(Refusal::NothingToDig)
                }
                SiteKind::Herd if are_workers => Err(Refusal::NothingToCarry),
                _ => Ok(()),
            }
        }
    }
}

pub(in crate::sim) fn obey(tick: &mut Tick, inputs: &TickInputs) {
    let consts = tick.consts;
    for &(id, command) in &inputs.commands {
        if check(tick.consts, tick.state, id, command).is_err() {
            continue;
        }
        let (colony, caste) = (tick.colony(id), command.chamber());
        if let Command::Gather { chamber: Caste::Worker, feeds, .. } = command
            && digging::chamber_of(&consts.setup, command.order()).is_none()
        {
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
            for place in (0..tick.consts.setup.size.ants()).take_while(|_| order != Order::Shut) {
                if release_one(tick, colony, caste, order, place).is_none() {
                    break;
                }
            }
        }
    }
}

/// None if nobody could leave. `place` counts those who have left by this door in this tick.
fn release_one(tick: &mut Tick, id: ColonyId, caste: Caste, order: Order, place: u32) -> Option<()> {
    let (consts, now) = (tick.consts, tick.state.tick);
    let chamber = &tick.colony(id).chambers[caste];
    // The last of a wave whose door is shut may have gone.
    if chamber.inside.is_empty() || (caste != Caste::Worker && chamber.leaving_order() != order) {
        return None;
    }
    let luck = tick.luck.with(id.0.into()).with(caste as u32 + Caste::ALL.len() as u32 * place);
    // Only its lane matters yet.
    let errand = if caste == Caste::Worker && matches!(order, Order::Gather { .. }) {
        Errand::Gather(SiteId(0))
    } else {
        Errand::Rally
    };
    // Nobody is kept back for the seeds while there is digging, or to dig at once would cost almost nothing.
    let dug = digging::chamber_of(&consts.setup, order);
    let seeds =
        forage::seeds_in_need(&consts.setup, tick.state, id).filter(|_| caste == Caste::Worker && dug.is_none());
    let toward = match order {
        Order::Shut => return None,
        Order::Fight { toward } => consts.nest(toward),
        Order::Gather { site, .. } => consts.setup.map.sites[seeds.unwrap_or(site).index()].at,
    };
    let newcomer = Newcomer { colony: id, caste, errand, toward };
    let at = spawn::free_spot(tick, consts.nest(id), newcomer, luck)?;
    let chamber = &mut tick.colony(id).chambers[caste];
    let resident = chamber.inside.pop_front()?;
    let (in_wave, company) = (chamber.wave_left > 0, chamber.out);
    chamber.wave_left = chamber.wave_left.saturating_sub(1);
    chamber.out += 1;

    let mut ant = Ant::new(tick.state.take_id(), id, caste, at, resident.health);
    (ant.rested, ant.in_wave, ant.feeds) = (is_rested(consts.rules(), &resident, now), in_wave, tick.colony(id).feeds);
    ant.has_trait = tick.colony(id).has_enlarged(caste);
    ant.fury = if in_wave { tick.colony(id).wave_fury } else { 0 };
    let post = |tick: &Tick, guarded: Point| guard_post(tick, guarded, caste, company, luck.with(u32::MAX));
    let (errand, goal) = match order {
        Order::Shut => return None,
        Order::Fight { toward } if consts.team(toward) != consts.team(id) => {
            (Errand::Raid(toward), consts.nest(toward))
        }
        Order::Fight { toward } => (Errand::GuardNest(toward), post(tick, consts.nest(toward))),
        Order::Gather { site, .. } if caste == Caste::Worker => {
            (ant.on_seeds, ant.feeds) = (seeds.is_some(), dug.unwrap_or(ant.feeds));
            tick.colony(id).seed_gatherers += u32::from(ant.on_seeds);
            (Errand::Gather(seeds.unwrap_or(site)), toward)
        }
        Order::Gather { site, .. } => (Errand::GuardSite(site), post(tick, consts.setup.map.sites[site.index()].at)),
    };
    tick.state.ants.push(spawn::send_off(consts, ant, errand, goal, luck));
    Some(())
}

/// A place of its own in a ring that grows with the guard, loose enough for workers to pass through.
fn guard_post(tick: &Tick, guarded: Point, caste: Caste, company: u32, luck: Luck) -> Point {
    let radius = tick.consts.radius(caste);
    let ring_sq = squared(2 * radius) * i64::from(luck.below(company + 24));
    let distance = (squared(tick.consts.distance(GUARDED_RADIUS)) + ring_sq).isqrt() as i32;
    tick.consts.terrain.clamp(guarded + luck.with(0).angle().reach(distance))
}
