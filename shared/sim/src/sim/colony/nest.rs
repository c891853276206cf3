//! Below ground: food pays upkeep and becomes eggs, eggs hatch, and the wounded heal.

use super::{forage, queen};
use crate::sim::{Constants, Event, Tick};
use crate::state::State;
use crate::{Caste, Chamber, Colony, ColonyId, Order, PerCaste, Resident, Rules, Site, SiteKind, TICKS_PER_SECOND};

/// Food comes in bursts, so upkeep is owed for this long. After that it is forgiven: there is no debt.
const UPKEEP_MEMORY_SECONDS: u32 = 10;
const INCOME_MEMORY_SECONDS: u32 = 20;
pub(in crate::sim) const CRUMBS_PER_FOOD: u64 = 10_000;

/// The state at tick 0.
pub(crate) fn found_colonies(consts: &Constants) -> State {
    let (setup, rules) = (&consts.setup, consts.rules());
    let mut state = State { creatures: forage::expected_creatures(setup), ..State::default() };
    for plan in &setup.map.sites {
        let food = if plan.kind == SiteKind::Prey { 0 } else { forage::site_capacity(rules, plan) };
        state.sites.push(Site { food, ..Site::default() });
        state.food.made += u64::from(food);
    }
    for (&team, id) in setup.teams.iter().zip((0..).map(ColonyId)) {
        let mut colony = Colony {
            team,
            queen_health: rules.raid.queen_health,
            harvest: 0,
            chambers: PerCaste::<Chamber>::default(),
            feeds: Caste::Worker,
            tunnel: Vec::new(),
            upkeep_due: 0,
            seed_gatherers: 0,
            emergencies: 0,
            food_this_second: 0,
            hourly_income: 0,
            hatched: 0,
            lost: 0,
            kills: 0,

            wave_fury: 0,
            had_last_brood: false,
            dug: PerCaste::default(),
            ranks: PerCaste::default(),
            creatures_killed: 0,
            crumbs: 0,
            reserve: if consts.revision.has_endgame { rules.reserve.food } else { 0 },
        };
        let is_scripted = setup.scripted_rival() == Some(id);
        let ants = match &setup.challenge {
            Some(challenge) if is_scripted => challenge.garrison,
            Some(challenge) => challenge.ants,
            None => PerCaste([rules.colony.workers, rules.colony.soldiers, 0, 0, 0]),
        };
        ants.iter().for_each(|(caste, &count)| hatch(&mut colony, rules, caste, count, 0));
        if let Some(site) = forage::seeds_of(setup, id).filter(|_| !is_scripted) {
            colony.chambers[Caste::Worker].order = Order::Gather { site, feeds: Caste::Worker };
        }
        state.colonies.push(colony);
    }
    state
}

pub(in crate::sim) fn hatch(colony: &mut Colony, rules: &Rules, caste: Caste, count: u32, now: u32) {
    let newborn = Resident { health: rules.castes[caste].health as u16, since_tick: now };
    colony.chambers[caste].inside.extend(std::iter::repeat_n(newborn, count as usize));
    colony.hatched += count;
}

/// What its fighters cost to hatch, in food.
pub(crate) fn fighters_worth(rules: &Rules, colony: &Colony) -> u32 {
    let worth = |&caste: &Caste| colony.chambers[caste].ants().saturating_mul(rules.castes[caste].food);
    Caste::FIGHTERS.iter().map(worth).fold(0, u32::saturating_add)
}

pub(in crate::sim) fn feed_and_hatch(tick: &mut Tick) {
    let (rules, now) = (tick.consts.rules(), tick.state.tick);
    for id in tick.colonies_in_turn() {
        if now % TICKS_PER_SECOND == 0 && tick.colony(id).is_alive() {
            live_a_second(tick, id);
        }
        let hatches = hatches(tick, id);
        for caste in Caste::ALL.into_iter().filter(|_| hatches) {
            while tick.colony(id).chambers[caste].eggs.pop_front_if(|hatches_at| *hatches_at <= now).is_some() {
                hatch(tick.colony(id), rules, caste, 1, now);
                tick.events.push(Event::Hatched { colony: id, caste });
            }
        }
    }
}

/// Nobody heals while raiders are in the tunnel. Otherwise the defence would never wear down.
fn heals(tick: &Tick, id: ColonyId) -> bool {
    !tick.consts.revision.raids_wear_down || tick.state.colonies[id.index()].tunnel.is_empty()
}

/// Only a wave stops eggs from hatching. If any raider did, a trickle from an open door would starve a nest.
fn hatches(tick: &Tick, id: ColonyId) -> bool {
    !tick.consts.revision.raids_wear_down || tick.state.colonies[id.index()].tunnel.iter().all(|raider| !raider.in_wave)
}

fn live_a_second(tick: &mut Tick, id: ColonyId) {
    let rules = tick.consts.rules();
    let second = tick.state.tick / TICKS_PER_SECOND;
    let (consts, heals) = (tick.consts, heals(tick, id));
    let colony = tick.colony(id);
    let worth = fighters_worth(rules, colony);
    let most_due = worth.saturating_mul(UPKEEP_MEMORY_SECONDS).saturating_add(rules.colony.upkeep_worth);
    colony.upkeep_due = colony.upkeep_due.saturating_add(worth).min(most_due);
    let hourly = std::mem::take(&mut colony.food_this_second).saturating_mul(3600);
    colony.hourly_income -= colony.hourly_income.div_ceil(INCOME_MEMORY_SECONDS);
    colony.hourly_income = colony.hourly_income.saturating_add(hourly / INCOME_MEMORY_SECONDS);

    for caste in Caste::ALL.into_iter().filter(|_| heals) {
        let (full, chamber) = (consts.body(colony.breed(caste)).row.health, &mut colony.chambers[caste]);
        // Fractions of a point add up over the seconds.
        let healed_by = |second: u32| u64::from(full * rules.colony.heal_percent) * u64::from(second) / 100;
        let healed = (healed_by(second) - healed_by(second - 1)) as u16;
        chamber.inside.iter_mut().for_each(|ant| ant.health = ant.health.saturating_add(healed).min(full as u16));
    }

    let workers = &colony.chambers[Caste::Worker];
    let is_short = workers.ants() + (workers.eggs.len() as u32) < rules.colony.least_workers;
    let caste = if is_short { Caste::Worker } else { colony.feeds };
    if consts.setup.scripted_rival() != Some(id) {
        let food = rules.colony.queen_food + queen::draw_on_reserve(tick, id);
        tick.state.food.made += u64::from(food);
        let food = income_from(tick, id, food, 0);
        feed(tick, id, caste, food);
    }
}

/// Food that was won above ground counts toward the harvest, and then feeds a chamber. Gives what it came to.
pub(super) fn harvest(tick: &mut Tick, id: ColonyId, caste: Caste, food: u32, bonus_percent: u32) -> u32 {
    let food = income_from(tick, id, food, bonus_percent);
    let worth = if tick.state.tick >= tick.consts.rules().double_from_tick() { 2 } else { 1 };
    tick.colony(id).harvest = tick.colony(id).harvest.saturating_add(food * worth);
    feed(tick, id, caste, food);
    food
}

/// What food comes to with a bonus and the colony's handicap. Fractions are kept until they add up.
fn income_from(tick: &mut Tick, id: ColonyId, food: u32, bonus_percent: u32) -> u32 {
    let (handicap, state) = (tick.consts.setup.handicap(id), &mut *tick.state);
    let crumbs = &mut state.colonies[id.index()].crumbs;
    let parts = u64::from(food) * u64::from(100 + bonus_percent) * u64::from(handicap.0) + u64::from(*crumbs);
    *crumbs = (parts % CRUMBS_PER_FOOD) as u32;
    let income = (parts / CRUMBS_PER_FOOD) as u32;
    state.food.made += u64::from(income.saturating_sub(food));
    state.food.lost += u64::from(food.saturating_sub(income));
    income
}

/// There is no stock: food pays what upkeep is due, and the rest becomes eggs.
fn feed(tick: &mut Tick, id: ColonyId, caste: Caste, food: u32) {
    let (rules, state) = (tick.consts.rules(), &mut *tick.state);
    let colony = &mut state.colonies[id.index()];
    colony.food_this_second += food;
    // Half of the workers' food is always theirs, so that a starved colony can recover.
    let spare = if caste == Caste::Worker { food / 2 } else { food };
    let upkeep = spare.min(colony.upkeep_due / rules.colony.upkeep_worth);
    colony.upkeep_due -= upkeep * rules.colony.upkeep_worth;

    let room = rules.colony.max_ants.saturating_sub(colony.ants() + colony.eggs());
    let (chamber, cost) = (&mut colony.chambers[caste], rules.castes[caste].food);
    let pooled = chamber.food + food - upkeep;
    let laid = room.min(pooled / cost);
    chamber.eggs.extend(std::iter::repeat_n(state.tick + rules.colony.hatch_ticks, laid as usize));
    chamber.food = pooled % cost;
    state.food.upkeep += u64::from(upkeep);
    state.food.eggs += u64::from(laid * cost);
    state.food.lost += u64::from(pooled - laid * cost - chamber.food);
}
