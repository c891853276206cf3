//! Two baselines, and five styles that each stick to one idea.

use super::economy::{self, Economy};
use super::{Plan, Sense, tactics};
use crate::{Caste, Order};

const STEADY: Economy =
    Economy { first_workers: 90, workers: 200, mix: [1, 0, 0, 0], takes_prey: true, is_wary: false };

/// It gathers as well as any style does. All that it lacks is the patience to shut a door.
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
    let economy = Economy { first_workers: 60, workers: 190, mix: [5, 1, 1, 0], ..STEADY };
    let is_ready = sense.inside(sense.us) >= 240 + sense.seconds();
    economy.plan(sense, tactics::wave(sense, is_ready.then(|| sense.attack())))
}

pub(super) fn boomer(sense: &Sense) -> Plan {
    let economy = Economy { first_workers: 230, workers: 320, mix: [2, 0, 1, 1], ..STEADY };
    let is_ready = sense.inside(sense.us) >= 2000;
    economy.plan(sense, tactics::wave(sense, tactics::sally(sense).or(is_ready.then(|| sense.attack()))))
}

pub(super) fn pulser(sense: &Sense) -> Plan {
    let economy = Economy { mix: [3, 0, 1, 0], ..STEADY };
    let is_ready = sense.inside(sense.us) >= 600 + sense.seconds();
    economy.plan(sense, tactics::wave(sense, tactics::sally(sense).or(is_ready.then(|| sense.attack()))))
}

pub(super) fn raider(sense: &Sense) -> Plan {
    let economy = Economy { mix: [1, 1, 0, 0], ..STEADY };
    let inside = sense.inside(sense.us);
    let is_ahead = sense.army(sense.us) >= 2 * sense.army(sense.rival) + 600;
    let launch = if is_ahead { Some(sense.attack()) } else { tactics::hunt(sense) };
    economy.plan(sense, tactics::wave(sense, tactics::sally(sense).or(launch.filter(|_| inside >= 480))))
}

pub(super) fn counter(sense: &Sense) -> Plan {
    let economy = Economy { mix: [2, 0, 1, 1], is_wary: true, ..STEADY };
    let inside = sense.inside(sense.us);
    let is_out = sense.out(sense.rival) > sense.inside(sense.rival) || inside >= sense.army(sense.rival) * 2 + 1500;
    let is_open = is_out && inside >= 500 && sense.raiders_within(400) < inside;
    economy.plan(sense, tactics::wave(sense, is_open.then(|| sense.attack()).or(tactics::sally(sense))))
}
