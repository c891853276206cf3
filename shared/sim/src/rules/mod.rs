//! The balance table. `rules.toml` holds the defaults and says what each number means; here are their limits.

mod book;
mod file;
mod growth;
mod knob;
mod sized;
mod switch;

use serde::{Deserialize, Serialize};

pub use self::book::{DEFAULT_TOML, Rulebook};
pub use self::growth::{CreatureRules, DiggingRules, HerdRules, TraitRules};
use self::knob::table;
pub use self::knob::{Knob, RuleError};
pub(crate) use self::sized::MAX_COLONY_ANTS;
pub use self::switch::Switch;
pub(crate) use self::switch::Switches;
use crate::{CreatureKind, Decimal, Layout, PerCaste, Size, TICKS_PER_SECOND, Trait};

pub const MAX_TIME_LIMIT_SECONDS: u32 = 7200;
/// The last tick that any match or scenario can reach.
pub const MAX_TICKS: u32 = MAX_TIME_LIMIT_SECONDS * TICKS_PER_SECOND;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub time_limit_seconds: u32,
    pub swarm: SwarmRules,
    pub castes: PerCaste<CasteRules>,
    pub colony: ColonyRules,
    pub food: FoodRules,
    pub raid: RaidRules,
    pub shelter: ShelterRules,
    pub reserve: ReserveRules,
    pub countdown: CountdownRules,
    pub digging: DiggingRules,
    pub herds: HerdRules,
    /// In the order of [`Trait`].
    pub traits: [TraitRules; 10],
    /// In the order of [`CreatureKind`].
    pub creatures: [CreatureRules; 2],
}

table! {
    SwarmRules {
        scan_radius: Decimal = 2.0..=10.0,
        scan_period_ticks: u32 = 1.0..=30.0,
        spread: Decimal = 0.0..=1.0,
        spread_limit: Decimal = 0.0..=5.0,
        prespread_enemies: u32 = 0.0..=40.0,
        jitter_percent: u32 = 0.0..=50.0,
        alarm_ticks: u32 = 1.0..=240.0,
        feel_turn_degrees: u32 = 1.0..=90.0,
        feel_ease_degrees: u32 = 1.0..=45.0,
        feel_side_ticks: u32 = 1.0..=240.0,
        feel_wait_ticks: u32 = 0.0..=60.0,
        settle_ticks: u32 = 1.0..=240.0,
        director_square: Decimal = 4.0..=64.0,
        director_range: Decimal = 0.0..=128.0,
        director_period_ticks: u32 = 1.0..=60.0,
        leap_ticks: u32 = 1.0..=30.0,
        scald_ticks: u32 = 0.0..=240.0,
        scald_percent: u32 = 0.0..=200.0,
    }
    off: Switches
}

table! {
    CasteRules {
        food: u32 = 1.0..=1000.0,
        health: u32 = 1.0..=60000.0,
        damage: u32 = 1.0..=10000.0,
        bite_ticks: u32 = 1.0..=240.0,
        reach: Decimal = 0.1..=9.0,
        speed: Decimal = 1.0..=12.0,
        radius: Decimal = 0.4..=1.5,
        armour: u32 = 0.0..=1000.0,
        victims: u32 = 1.0..=6.0,
        leap: Decimal = 0.0..=12.0,
        leap_period_ticks: u32 = 0.0..=3000.0,
    }
}

table! {
    ColonyRules {
        workers: u32 = 0.0..=4000.0,
        soldiers: u32 = 0.0..=4000.0,
        max_ants: u32 = 10.0..=8000.0,
        queen_food: u32 = 0.0..=1000.0,
        least_workers: u32 = 0.0..=1000.0,
        hatch_ticks: u32 = 1.0..=3600.0,
        upkeep_worth: u32 = 1.0..=1_000_000.0,
        heal_percent: u32 = 0.0..=100.0,
        rest_seconds: u32 = 0.0..=600.0,
        rest_bonus_percent: u32 = 0.0..=300.0,
        wave_food: u32 = 1.0..=100_000.0,
        wave_bonus_percent: u32 = 0.0..=300.0,
        wave_most_percent: u32 = 0.0..=1000.0,
        wave_shield_percent: u32 = 0.0..=90.0,
        home_radius: Decimal = 0.0..=100.0,
        home_shield_percent: u32 = 0.0..=90.0,
        guard_seconds: u32 = 1.0..=600.0,
        waylaid_seconds: u32 = 1.0..=600.0,
    }
}

table! {
    FoodRules {
        seed_load: u32 = 1.0..=200.0,
        seed_flow: u32 = 0.0..=1000.0,
        seeds_last_seconds: u32 = 0.0..=7200.0,
        seed_gatherers: u32 = 0.0..=1000.0,
        aphid_load: u32 = 1.0..=200.0,
        aphid_flow: u32 = 0.0..=1000.0,
        prey_load: u32 = 1.0..=200.0,
        prey_food: u32 = 0.0..=100_000.0,
        prey_period_seconds: u32 = 10.0..=7200.0,
        prey_warning_seconds: u32 = 0.0..=600.0,
        store_seconds: u32 = 1.0..=600.0,
        double_last_percent: u32 = 0.0..=100.0,
    }
}

table! {
    RaidRules {
        queen_health: u32 = 1.0..=100_000_000.0,
        tunnel_width: u32 = 2.0..=100.0,
        tunnel_growth: u32 = 0.0..=20.0,
        pass_ticks: u32 = 1.0..=240.0,
        loot: u32 = 0.0..=200.0,
        give_up_seconds: u32 = 1.0..=600.0,

        emergency_soldiers: u32 = 0.0..=1000.0,
    }
}

table! {
    ShelterRules {
        radius: Decimal = 0.0..=200.0,
        food: u32 = 0.0..=100_000.0,
    }
}

table! {
    ReserveRules {
        food: u32 = 0.0..=1_000_000.0,
        flow: u32 = 0.0..=10_000.0,
        below_percent: u32 = 0.0..=100.0,
    after_losses: u32 = 0.0..=100_000.0,
    }
}

table! {
    CountdownRules {
        lead: u32 = 0.0..=10_000_000.0,
        seconds: u32 = 0.0..=7200.0,
        hold_percent: u32 = 0.0..=100.0,
        last_brood_percent: u32 = 0.0..=1000.0,
        last_brood_most: u32 = 0.0..=20_000.0,
        loot: u32 = 0.0..=200.0,
    }
}

impl Rules {
    /// What a queen's last brood is worth, in food. It goes by the harvest, so that nobody gains by falling behind on
    /// purpose.
    pub(crate) fn last_brood(&self, harvest: u32) -> u32 {
        let earned = u64::from(harvest) * u64::from(self.countdown.last_brood_percent) / 100;
        earned.min(self.countdown.last_brood_most.into()) as u32
    }

    /// Without the numbers that a revision does not have.
    pub(crate) fn limited_to(self, revision: u32) -> Self {
        match Layout::of(revision) {
            Layout::V1 => Self {
                colony: ColonyRules { wave_bonus_percent: 0, wave_most_percent: 0, ..self.colony },
                shelter: Default::default(),
                reserve: Default::default(),
                countdown: Default::default(),
                digging: Default::default(),
                herds: Default::default(),
                traits: Default::default(),
                creatures: Default::default(),
                ..self
            },
            Layout::V2 => self,
        }
    }

    pub fn validate(&self) -> Result<(), RuleError> {
        self.validate_at(Size::Normal)
    }

    pub(crate) fn validate_at(&self, size: Size) -> Result<(), RuleError> {
        for (table, knobs) in self.clone().tables() {
            for mut knob in knobs {
                let raised = self.raised_limit(size, &table, knob.name, knob.max as u32);
                knob.max = raised.filter(|_| size != Size::Normal).map_or(knob.max, f64::from);
                knob.check(&table, knob.get())?;
            }
        }
        Ok(())
    }

    /// How much harder the ants of a wave that is worth this much bite, in tenths.
    pub fn wave_fury(&self, worth: u32) -> u8 {
        let ColonyRules { wave_food, wave_bonus_percent, wave_most_percent, .. } = self.colony;
        let percent = u64::from(worth) * u64::from(wave_bonus_percent) / u64::from(wave_food);
        if worth < wave_food { 0 } else { (percent.min(wave_most_percent.into()) / 10) as u8 }
    }

    pub fn of_trait(&self, gift: Trait) -> &TraitRules {
        &self.traits[gift as usize]
    }

    pub fn of_creature(&self, kind: CreatureKind) -> &CreatureRules {
        &self.creatures[kind as usize]
    }

    pub fn time_limit_ticks(&self) -> u32 {
        self.time_limit_seconds * TICKS_PER_SECOND
    }

    /// How long before prey comes it is announced. A whole scan passes between a fall and the next warning, so that no
    /// worker waits through both.
    pub(crate) fn prey_warning_ticks(&self) -> u32 {
        self.food.prey_warning_seconds.min(self.food.prey_period_seconds - 2) * TICKS_PER_SECOND
    }

    /// From this tick on, food counts double toward the harvest.
    pub fn double_from_tick(&self) -> u32 {
        self.time_limit_ticks() * (100 - self.food.double_last_percent) / 100
    }

    /// Every number, under the name of its table in the file.
    fn tables(&mut self) -> Vec<(String, Vec<Knob<'_>>)> {
        let limit = 1.0..=MAX_TIME_LIMIT_SECONDS.into();
        let mut tables = vec![
            (String::new(), vec![Knob::new("time_limit_seconds", &mut self.time_limit_seconds, limit)]),
            ("swarm".into(), self.swarm.knobs()),
            ("colony".into(), self.colony.knobs()),
            ("food".into(), self.food.knobs()),
            ("raid".into(), self.raid.knobs()),
            ("shelter".into(), self.shelter.knobs()),
            ("reserve".into(), self.reserve.knobs()),
            ("countdown".into(), self.countdown.knobs()),
            ("digging".into(), self.digging.knobs()),
            ("herds".into(), self.herds.knobs()),
        ];
        for (caste, rules) in self.castes.iter_mut() {
            tables.push((format!("castes.{}", caste.name().replace('-', "_")), rules.knobs()));
        }
        for (gift, rules) in Trait::all().zip(&mut self.traits) {
            tables.push((format!("traits.{}", gift.name().replace('-', "_")), rules.knobs()));
        }
        for (kind, rules) in CreatureKind::ALL.into_iter().zip(&mut self.creatures) {
            tables.push((format!("creatures.{}", kind.name()), rules.knobs()));
        }
        tables
    }
}
