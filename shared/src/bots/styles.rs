//! Two baselines, and five styles that each stick to one idea.

use super::economy::{self, Economy};
use super::{Plan, Sense};
use crate::{Caste, Order, SiteKind};

const STEADY: Economy =
    Economy { first_workers: 90, workers: 200, mix: [1, 0, 0, 0], takes_prey: false, is_wary: false };

/// Holds the doors shut until there is a reason, then keeps them open until the wave has left.
pub(super) fn wave(sense: &Sense, launch: Option<Order>) -> Order {
    sense.leaving().or(launch).unwrap_or(Order::Shut)
}

/// Comes out against raiders at the door, if it is a match for them.
pub(super) fn sally(sense: &Sense) -> Option<Order> {
    let raiders = sense.raiders_within(55);
    (raiders > 40 && sense.inside(sense.us) * 5 >= raiders * 4).then(|| sense.defend())
}

pub(super) fn open(sense: &Sense) -> Plan {
    STEADY.plan(sense, sense.attack())
}

pub(super) fn turtle(sense: &Sense) -> Plan {
    let mut plan = Plan::default();
    let feeds = Economy { first_workers: 40, workers: 40, ..STEADY }.feeds(sense);
    if let Some(site) = economy::seeds(sense) {
        plan[Caste::Worker] = Order::Gather { site, feeds };
    }
    plan
}

pub(super) fn rusher(sense: &Sense) -> Plan {
    let economy = Economy { first_workers: 50, workers: 160, mix: [2, 1, 0, 0], ..STEADY };
    let is_ready = sense.inside(sense.us) >= 240 + sense.seconds();
    economy.plan(sense, wave(sense, is_ready.then(|| sense.attack())))
}

pub(super) fn boomer(sense: &Sense) -> Plan {
    let economy = Economy { first_workers: 260, workers: 300, mix: [2, 0, 1, 1], takes_prey: true, ..STEADY };
    let is_ready = sense.inside(sense.us) >= 2800;
    economy.plan(sense, wave(sense, sally(sense).or(is_ready.then(|| sense.attack()))))
}

pub(super) fn pulser(sense: &Sense) -> Plan {
    let economy = Economy { mix: [3, 0, 1, 0], takes_prey: true, ..STEADY };
    let is_ready = sense.inside(sense.us) >= 600 + 2 * sense.seconds();
    economy.plan(sense, wave(sense, sally(sense).or(is_ready.then(|| sense.attack()))))
}

pub(super) fn raider(sense: &Sense) -> Plan {
    let economy = Economy { mix: [1, 1, 0, 0], takes_prey: true, ..STEADY };
    let inside = sense.inside(sense.us);
    let is_exposed =
        |site: &crate::SiteId| !matches!(sense.world.map().sites[site.index()].kind, SiteKind::Seeds { .. });
    let hunt =
        Sense::gathering_site(sense.rival).filter(is_exposed).map(|site| Order::Gather { site, feeds: Caste::Worker });
    let is_ahead = inside >= 2 * sense.army(sense.rival) + 400;
    let launch = if is_ahead { Some(sense.attack()) } else { hunt.filter(|_| inside >= 400) };
    economy.plan(sense, wave(sense, sally(sense).or(launch)))
}

pub(super) fn counter(sense: &Sense) -> Plan {
    let economy = Economy { mix: [2, 0, 1, 1], takes_prey: true, ..STEADY };
    let inside = sense.inside(sense.us);
    let is_open = inside >= 500 && inside >= 2 * sense.inside(sense.rival) && sense.raiders_within(400) * 3 < inside;
    economy.plan(sense, wave(sense, sally(sense).or(is_open.then(|| sense.attack()))))
}
