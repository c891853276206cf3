//! The bot that reads its rival's castes and doors. Its levels differ in skill and reaction time, never in resources.

use super::economy::Economy;
use super::{Plan, Sense, tactics};
use crate::{Caste, Order};

pub(super) struct Skill {
    first_workers: u32,
    workers: u32,
    /// Whether it fetches prey, and keeps its workers out of harm's way.
    tends_workers: bool,
    /// Whether it goes after the rival's gatherers.
    hunts: bool,
    /// The least that it sends out, in food.
    wave: u32,
}

pub(super) const EASY: Skill = Skill { first_workers: 56, workers: 90, tends_workers: false, hunts: false, wave: 400 };
pub(super) const NORMAL: Skill =
    Skill { first_workers: 70, workers: 160, tends_workers: false, hunts: false, wave: 600 };
pub(super) const HARD: Skill = Skill { first_workers: 90, workers: 240, tends_workers: true, hunts: true, wave: 420 };

pub(super) fn plan(sense: &Sense, skill: &Skill) -> Plan {
    let economy = Economy {
        first_workers: skill.first_workers,
        workers: skill.workers,
        mix: answering_mix(sense),
        takes_prey: skill.tends_workers,
        is_wary: skill.tends_workers,
    };
    economy.plan(sense, tactics::wave(sense, tactics::sally(sense).or_else(|| strike(sense, skill))))
}

/// A line of soldiers with spitters behind, and more of whatever beats the rival's castes.
fn answering_mix(sense: &Sense) -> [u32; 4] {
    let brood = sense.brood(sense.rival);
    let worth = |caste: Caste| brood[caste] * sense.cost(caste);
    let total = Caste::FIGHTERS.into_iter().map(worth).sum::<u32>().max(1);
    let answer = |beaten: Caste| 60 * worth(beaten) / total;
    [50 + answer(Caste::TrapJaw), answer(Caste::Spitter) / 2, 15 + answer(Caste::Major) / 2, answer(Caste::Soldier) / 2]
}

fn strike(sense: &Sense, skill: &Skill) -> Option<Order> {
    let (inside, theirs) = (sense.inside(sense.us), sense.army(sense.rival));
    if inside < skill.wave {
        return None;
    }
    let is_ahead = sense.army(sense.us) >= 2 * theirs + 400;
    let is_outmatched = 2 * inside < sense.inside(sense.rival);
    match tactics::hunt(sense).filter(|_| skill.hunts && !is_ahead) {
        Some(hunt) => Some(hunt),
        None => (!is_outmatched).then(|| sense.attack()),
    }
}
