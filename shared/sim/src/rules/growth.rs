//! The tables for digging, traits, creatures and herds. Revision 1 has none of these, so each number may be 0.

use serde::{Deserialize, Serialize};

use super::knob::table;
use super::{CasteRules, Knob};
use crate::Decimal;

table! { DiggingRules {
    chambers: u32 = 0.0..=5.0,
    loads: u32 = 0.0..=100_000.0,
    more_loads: u32 = 0.0..=100_000.0,
} }

table! { HerdRules {
    flow: u32 = 0.0..=1000.0,
} }

table! { TraitRules {
    health: u32 = 0.0..=400.0,
    damage: u32 = 0.0..=400.0,
    bites: u32 = 0.0..=400.0,
    speed: u32 = 0.0..=100.0,
    reach: u32 = 0.0..=100.0,
    leaps: u32 = 0.0..=1000.0,
    harvest: u32 = 0.0..=400.0,
    armour: u32 = 0.0..=1000.0,
    pierce: u32 = 0.0..=1000.0,
    victims: u32 = 0.0..=5.0,
} }

table! { CreatureRules {
    first_seconds: u32 = 0.0..=7200.0,
    health: u32 = 0.0..=10_000_000.0,
    armour: u32 = 0.0..=1000.0,
    acid_shield_percent: u32 = 0.0..=100.0,
    heal_percent: u32 = 0.0..=100.0,
    damage: u32 = 0.0..=10000.0,
    bite_ticks: u32 = 0.0..=240.0,
    victims: u32 = 0.0..=20.0,
    reach: Decimal = 0.0..=6.0,
    radius: Decimal = 0.0..=5.0,
    speed: Decimal = 0.0..=6.0,
} }

impl TraitRules {
    /// A caste's row with this trait, held to the limits of any such row.
    pub(crate) fn applied_to(&self, caste: &CasteRules) -> CasteRules {
        let raised = |base: u32, percent: u32| (base * (100 + percent) + 50) / 100;
        let longer = |base: Decimal, percent: u32| Decimal(raised(base.0.cast_unsigned(), percent).cast_signed());
        let mut row = CasteRules {
            health: raised(caste.health, self.health),
            speed: longer(caste.speed, self.speed),
            reach: longer(caste.reach, self.reach),
            bite_ticks: caste.bite_ticks * 100 / (100 + self.bites),
            leap_period_ticks: caste.leap_period_ticks * 100 / (100 + self.leaps),
            armour: caste.armour + self.armour,
            victims: caste.victims + self.victims,
            ..*caste
        };
        row.knobs().iter_mut().for_each(|knob| knob.set(knob.get()));
        row
    }

    /// What it does, such as "+30% damage". It is made from the numbers, so it stays true under a host's own.
    pub fn effects(&self) -> Vec<String> {
        let effects = [
            (self.harvest, "+", "% food a load"),
            (self.health, "+", "% health"),
            (self.damage, "+", "% damage"),
            (self.bites, "+", "% bites"),
            (self.speed, "+", "% speed"),
            (self.reach, "+", "% reach"),
            (self.leaps, "+", "% leaps"),
            (self.armour, "+", " armour"),
            (self.pierce, "ignores ", " armour"),
            (self.victims, "hits ", " more"),
        ];
        let given = effects.into_iter().filter(|effect| effect.0 > 0);
        given.map(|(number, before, after)| format!("{before}{number}{after}")).collect()
    }
}
