//! Each type's records. Players' files hold these bytes, so nothing here is ever moved, removed or widened.

use std::collections::VecDeque;

use super::frozen::{Frozen, frozen_by, record, unchanging};
use crate::rules::{
    ColonyRules, CountdownRules, FoodRules, RaidRules, ReserveRules, ShelterRules, SwarmRules, Switches,
};
use crate::rules::{CreatureRules, DiggingRules, HerdRules, TraitRules};
use crate::scripted::{Challenge, Goal, Measure, Target, Wave};
use crate::state::{Army, Battle, State};
use crate::{
    Angle, Ant, AntState, Caste, CasteRules, Chamber, Colony, ColonyId, Countdown, Decimal, Ending, Errand, Fight,
    FoodLedger, Length, Map, MapKind, Obstacle, ObstacleKind, Order, Outcome, PerCaste, Point, Raider, RaiderPlace,
    Resident, Rules, Setup, Sighting, Site, SiteId, SiteKind, SitePlan, TeamId,
};
use crate::{Creature, CreatureKind, Offer, Percent, Size};

unchanging!(bool, u8, i8, u16, u32, i16, u64, String, Angle, Decimal, Length, Offer, Percent, Switches);
// Other programs match on these, or build them by their fields.
unchanging!(Caste, ColonyId, Order, SiteId, TeamId);
record! { struct Point { x: Length, y: Length } }

record! {
    struct Setup { revision: u32, rules: Rules, map: Map, teams: Vec<TeamId>, seed: u64 }
    since 2 { offer: Offer, handicaps: Vec<Percent>, challenge: Option<Challenge>, size: Size }
}
record! {
    struct Map {
        kind: Option<MapKind>, half_size: Point, nests: Vec<Point>, sites: Vec<SitePlan>, obstacles: Vec<Obstacle>,
    }
    since 2 { own_name: String }
}
record! { struct SitePlan { at: Point, kind: SiteKind } since 2 { worth: Percent, creature: Option<CreatureKind> } }
record! { struct Obstacle { at: Point, radius: Length, kind: ObstacleKind } }
record! { enum Size { Normal, Large, Vast } }
record! { enum MapKind { Meadow, Passes, Pond } }
record! { enum SiteKind { Seeds { of: ColonyId }, Aphids, Prey, } since 2 { Herd, Dig { of: ColonyId } } }
record! { enum CreatureKind { Beetle, Spider } }
record! { enum ObstacleKind { Stone, Water } }

record! {
    struct Challenge {
        name: String, title: String, brief: String, rival: String, goal: Goal, amount: u32, measure: Measure,
        medals: [u32; 3], ants: PerCaste<u32>, garrison: PerCaste<u32>, guards_stay: bool, waves: Vec<Wave>,
    }
}
record! { enum Goal { Queen, Kills, Harvest, Creatures, Chambers, Survive } }
record! { enum Measure { Time, Losses, Waves } }
record! { struct Wave { tick: u32, ants: PerCaste<u32>, target: Target } }
record! { enum Target { Queen, Home, Site(SiteId) } }

record! {
    struct Rules {
        time_limit_seconds: u32, swarm: SwarmRules, castes: PerCaste<CasteRules>, colony: ColonyRules,
        food: FoodRules, raid: RaidRules,
    }
    since 2 {
        shelter: ShelterRules, reserve: ReserveRules, countdown: CountdownRules, digging: DiggingRules,
        herds: HerdRules, traits: [TraitRules; 10], creatures: [CreatureRules; 2],
    }
}
record! {
    struct SwarmRules {
        scan_radius: Decimal, scan_period_ticks: u32, spread: Decimal, spread_limit: Decimal,
        prespread_enemies: u32, jitter_percent: u32, alarm_ticks: u32, feel_turn_degrees: u32,
        feel_ease_degrees: u32, feel_side_ticks: u32, feel_wait_ticks: u32, settle_ticks: u32,
        director_square: Decimal, director_range: Decimal, director_period_ticks: u32, leap_ticks: u32,
        scald_ticks: u32, scald_percent: u32, off: Switches,
    }
}
record! {
    struct CasteRules {
        food: u32, health: u32, damage: u32, bite_ticks: u32, reach: Decimal, speed: Decimal, radius: Decimal,
        armour: u32, victims: u32, leap: Decimal, leap_period_ticks: u32,
    }
}
record! {
    struct ColonyRules {
        workers: u32, soldiers: u32, max_ants: u32, queen_food: u32, least_workers: u32, hatch_ticks: u32,
        upkeep_worth: u32, heal_percent: u32, rest_seconds: u32, rest_bonus_percent: u32, wave_food: u32,
        wave_shield_percent: u32, home_radius: Decimal, home_shield_percent: u32, guard_seconds: u32,
        waylaid_seconds: u32,
    }
    since 2 { wave_bonus_percent: u32, wave_most_percent: u32 }
}
record! {
    struct FoodRules {
        seed_load: u32, seed_flow: u32, seeds_last_seconds: u32, seed_gatherers: u32, aphid_load: u32,
        aphid_flow: u32, prey_load: u32, prey_food: u32, prey_period_seconds: u32, prey_warning_seconds: u32,
        store_seconds: u32, double_last_percent: u32,
    }
}
record! {
    struct RaidRules {
        queen_health: u32, tunnel_width: u32, tunnel_growth: u32, pass_ticks: u32, loot: u32, give_up_seconds: u32,
        emergency_soldiers: u32,
    }
}
record! { struct DiggingRules { chambers: u32, loads: u32, more_loads: u32 } }
record! { struct HerdRules { flow: u32 } }
record! {
    struct TraitRules {
        health: u32, damage: u32, bites: u32, speed: u32, reach: u32, leaps: u32, harvest: u32, armour: u32,
        pierce: u32, victims: u32,
    }
}
record! {
    struct CreatureRules {
        first_seconds: u32, health: u32, armour: u32, acid_shield_percent: u32, heal_percent: u32, damage: u32,
        bite_ticks: u32, victims: u32, reach: Decimal, radius: Decimal, speed: Decimal,
    }
}
record! { struct ShelterRules { radius: Decimal, food: u32 } }
record! { struct ReserveRules { food: u32, flow: u32, below_percent: u32, after_losses: u32 } }
record! {
    struct CountdownRules {
        lead: u32, seconds: u32, hold_percent: u32, last_brood_percent: u32, last_brood_most: u32, loot: u32,
    }
}

record! {
    struct State {
        tick: u32, next_id: u32, ants: Vec<Ant>, colonies: Vec<Colony>, sites: Vec<Site>, fights: Vec<Fight>,
        food: FoodLedger, battle: Option<Battle>, outcome: Option<Outcome>,
    }
    since 2 { countdown: Option<Countdown>, creatures: Vec<Creature> }
}
record! {
    struct Creature {
        site: SiteId, kind: CreatureKind, at: Point, health: u32, arrives_at: u32, was_at: Point, facing: Angle,
        cooldown_ticks: u8, calm_ticks: u8,
    }
}
record! { struct Countdown { team: TeamId, ends_at: u32 } }
record! { struct Site { food: u32, lands_at: Option<u32> } since 2 { holder: Option<ColonyId> } }
record! { struct Fight { team: TeamId, at: Point } }
record! { struct FoodLedger { made: u64, upkeep: u64, eggs: u64, lost: u64 } }
record! { struct Battle { last_tick: u32, armies: Vec<Army> } }
record! { struct Army { caste: Caste, health: u16, goal: Option<Point>, hole: Point, waiting: u32, alive: u32 } }
record! { struct Outcome { winner: Option<TeamId>, by: Ending } }
record! { enum Ending { Queen, Harvest, Battle, } since 2 { Countdown, Goal } }

// In the second layout an ant is a row of words: see `row.rs`.
record! {
    only 1 struct Ant {
        id: u32, colony: ColonyId, caste: Caste, at: Point, health: u16, state: AntState, goal: Point, load: u8,
        errand: Errand, errand_ticks: u16, waylaid_ticks: u16, feeds: Caste, on_seeds: bool, rested: bool,
        in_wave: bool, sighting: Sighting, alarmed_ticks: u8, ticks_to_scan: u8, bearing: Angle, veer: Angle,
        turn: Angle, side: i8, straight_ticks: u8, still_ticks: u8, crowd_ticks: u8, settled: bool, speed: u16,
        moved: [i16; 2], facing: Angle, cooldown_ticks: u8, scald_ticks: u8, leap_ticks: u8, leap_wait_ticks: u16,
    }
    without { fury: u8, has_trait: bool }
}
record! { enum AntState { March, Alerted, Directed, Chase, Bite } }
record! {
    enum Errand {
        Stand, Rally, Raid(ColonyId), GuardNest(ColonyId), GuardSite(SiteId), Return, Gather(SiteId), Carry, Flee,
    }
}
record! { struct Sighting { at: Point, tick: u32, enemies: u8 } }

record! {
    struct Colony {
        team: TeamId, queen_health: u32, harvest: u32, chambers: PerCaste<Chamber>, feeds: Caste,
        tunnel: Vec<Raider>, upkeep_due: u32, seed_gatherers: u32, emergencies: u32, food_this_second: u32,
        hourly_income: u32, hatched: u32, lost: u32, kills: u32,
    }
    since 2 {
        reserve: u32, wave_fury: u8, had_last_brood: bool, dug: PerCaste<u32>, ranks: PerCaste<u8>,
        creatures_killed: u32, crumbs: u32,
    }
}
record! {
    struct Chamber {
        order: Order, inside: VecDeque<Resident>, out: u32, eggs: VecDeque<u32>, food: u32, wave_left: u32,
    }
    since 2 { wave_order: Order }
}
record! { struct Resident { health: u16, since_tick: u32 } }
record! {
    struct Raider {
        id: u32, colony: ColonyId, caste: Caste, health: u16, place: RaiderPlace, rested: bool, in_wave: bool,
        load: u8, ticks_left: u16,
    }
    since 2 { fury: u8, has_trait: bool }
}
record! { enum RaiderPlace { Waiting, Fighting, Passing, Leaving } }
