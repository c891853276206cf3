//! Groups deaths into battles, by place and time.

use std::collections::VecDeque;

use antfront_sim::{Caste, ColonyId, Event, MAX_COLONIES, PerCaste, Rules, TICKS_PER_SECOND, TeamId, World};
use glam::Vec2;

use super::strength::Forces;
use super::world::{colony_ids, stretch};

/// In u. A death farther than this from every battle starts another.
const REACH: f32 = 50.0;
const LONGEST_LULL_TICKS: u32 = 6 * TICKS_PER_SECOND;
/// In a normal match. Fewer deaths are a scuffle.
const LEAST_DEATHS: u32 = 15;
/// However scattered they are, so many deaths in so many seconds make the worst of their scuffles a battle.
const BLOODY_SPELL_DEATHS: u32 = 50;
const BLOODY_SPELL_SECONDS: usize = 31;

#[derive(Clone, Debug, PartialEq)]
pub struct Battle {
    pub from_tick: u32,
    /// That of its last death so far.
    pub to_tick: u32,
    /// The middle of its deaths.
    pub at: Vec2,
    pub lost: [PerCaste<u32>; MAX_COLONIES],
    /// The most that each colony had there at once.
    pub brought: Forces,
    /// What was there just after the last death.
    pub left: Forces,
    /// Some of it was fought in this nest's tunnel.
    pub nest: Option<ColonyId>,
    pub is_over: bool,
}

impl Battle {
    pub fn deaths(&self) -> u32 {
        self.lost.iter().flat_map(|lost| lost.0).sum()
    }

    pub fn lost_by(&self, world: &World, team: TeamId) -> PerCaste<u32> {
        let members = || colony_ids(world).filter(|&colony| world.colony(colony).team == team);
        PerCaste::from_fn(|caste| members().map(|colony| self.lost[colony.index()][caste]).sum())
    }

    /// A colony of the team that had twice the strength of any other left there.
    pub fn winner(&self, world: &World) -> Option<ColonyId> {
        match self.left.sides(world)[..] {
            [(_, first), (_, second), ..] if first < 2 * second => None,
            [(winner, _), ..] => Some(winner),
            [] => None,
        }
    }
}

/// What these ants cost to hatch.
pub(super) fn worth(rules: &Rules, ants: &PerCaste<u32>) -> u32 {
    ants.iter().map(|(caste, count)| count * rules.castes[caste].food).sum()
}

/// An ant that was killed, above ground or below.
pub(super) struct Fallen {
    pub at: Vec2,
    pub caste: Caste,
    pub colony: ColonyId,
    pub in_wave: bool,
    pub nest: Option<ColonyId>,
}

/// Those of the last step. Ants that died with their queen fell in no battle.
pub(super) fn fallen(world: &World) -> impl Iterator<Item = Fallen> {
    let all = world.events().iter().filter_map(|event| match *event {
        Event::Death { at, caste, colony, in_wave, .. } => {
            Some(Fallen { at: at.to_f32().into(), caste, colony, in_wave, nest: None })
        }
        Event::DeathBelow { nest, caste, colony, in_wave } => {
            let at = world.map().nests[nest.index()].to_f32().into();
            Some(Fallen { at, caste, colony, in_wave, nest: Some(nest) })
        }
        _ => None,
    });
    all.filter(|ant| world.colonies().get(ant.colony.index()).is_some_and(|colony| colony.is_alive()))
}

#[derive(Clone)]
struct Fight {
    battle: Battle,
    deaths: u32,
    /// Its place among the battles, once it counts as one.
    listed: Option<usize>,
}

#[derive(Clone, Default)]
pub(super) struct BattleFinder {
    fights: Vec<Fight>,
    deaths_this_second: u32,
    /// The latest last.
    deaths_by_second: VecDeque<u32>,
}

impl BattleFinder {
    pub fn add(&mut self, world: &World, ant: &Fallen) {
        let near = self.fights.iter().position(|fight| fight.battle.at.distance(ant.at) < REACH * stretch(world));
        let index = near.unwrap_or_else(|| {
            let (from_tick, forces, lost) = (world.tick(), Forces::default(), Default::default());
            let (to_tick, at, nest, is_over) = (from_tick, ant.at, None, false);
            let battle = Battle { from_tick, to_tick, at, lost, brought: forces, left: forces, nest, is_over };
            self.fights.push(Fight { battle, deaths: 0, listed: None });
            self.fights.len() - 1
        });
        let Fight { battle, deaths, .. } = &mut self.fights[index];
        *deaths += 1;
        self.deaths_this_second += 1;
        battle.lost[ant.colony.index()][ant.caste] += 1;
        battle.at += (ant.at - battle.at) / *deaths as f32;
        (battle.to_tick, battle.nest) = (world.tick(), ant.nest.or(battle.nest));
    }

    /// Brings `battles` up to date.
    pub fn end_second(&mut self, world: &World, battles: &mut Vec<Battle>) {
        let (now, this_second) = (world.tick(), std::mem::take(&mut self.deaths_this_second));
        self.deaths_by_second.push_back(this_second);
        self.deaths_by_second.drain(..self.deaths_by_second.len().saturating_sub(BLOODY_SPELL_SECONDS));
        let is_bloody = this_second > 0 && self.deaths_by_second.iter().sum::<u32>() >= BLOODY_SPELL_DEATHS;
        let is_fresh = |fight: &Fight| fight.battle.to_tick + TICKS_PER_SECOND > now;
        let is_marked = self.fights.iter().any(|fight| fight.listed.is_some() && is_fresh(fight));
        let worst = self.fights.iter().filter(|fight| is_fresh(fight)).map(|fight| fight.deaths).max();
        let least =
            worst.filter(|_| is_bloody && !is_marked).unwrap_or(u32::MAX).min(LEAST_DEATHS * world.size().ants());

        for fight in &mut self.fights {
            if is_fresh(fight) {
                fight.battle.left = Forces::at(world, fight.battle.at);
                let (brought, left) = (&mut fight.battle.brought.0, fight.battle.left.0);
                brought.iter_mut().zip(left).for_each(|(most, there)| *most = there.max(*most));
            }
            fight.battle.is_over = now > fight.battle.to_tick + LONGEST_LULL_TICKS || world.outcome().is_some();
            match fight.listed {
                Some(place) => battles[place].clone_from(&fight.battle),
                None if fight.deaths >= least => {
                    fight.listed = Some(battles.len());
                    battles.push(fight.battle.clone());
                }
                None => {}
            }
        }
        self.fights.retain(|fight| !fight.battle.is_over);
    }
}
