//! The bot that reads its rival's castes and doors. Its levels differ in skill and reaction time, never in resources.

use super::economy::Economy;
use super::{Plan, Sense, styles};

pub(super) struct Skill {
    economy: Economy,
}

pub(super) const EASY: Skill =
    Skill { economy: Economy { first_workers: 60, workers: 90, mix: [1, 0, 0, 0], takes_prey: false, is_wary: false } };
pub(super) const NORMAL: Skill = Skill { economy: Economy { first_workers: 100, workers: 170, ..EASY.economy } };
pub(super) const HARD: Skill =
    Skill { economy: Economy { first_workers: 150, workers: 280, takes_prey: true, is_wary: true, ..EASY.economy } };

pub(super) fn plan(sense: &Sense, skill: &Skill) -> Plan {
    let is_ahead = sense.rested() >= 2 * sense.army(sense.rival) + 300 || sense.seconds_left() < 60;
    skill.economy.plan(sense, styles::wave(sense, styles::sally(sense).or(is_ahead.then(|| sense.attack()))))
}
