//! Why a colony lost. The root causes are listed first: bad habits, then the battles that they lost, then the food.

use antfront_sim::{Caste, ColonyId, Figures, PerCaste, World};
use glam::Vec2;

use super::battles::{Battle, worth};
use super::chronicle::{Happening, Ledger, Sample, Story};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The queen was killed while this many of her fighters were out.
    ArmyAway {
        out: u32,
        of: u32,
    },
    /// Fighters left a few at a time, and died for it.
    Trickle {
        strays: u32,
        of: u32,
    },
    WorkersKilled {
        killed: u32,
        of: u32,
    },
    /// The most that each side had.
    FewWorkers {
        own: u32,
        rivals: u32,
    },
    /// The share of the match that the average worker spent in the nest.
    IdleWorkers {
        percent: u32,
    },
    /// The food that each side had spent on them.
    FewFighters {
        own: u32,
        rivals: u32,
    },
    WrongCaste {
        own: Caste,
        rivals: Caste,
    },
    /// The strength that each side brought, and the ants that it lost.
    BattleLost {
        own: (u32, u32),
        rivals: (u32, u32),
    },
    /// Each side's seconds of holding a herd, and its kills of creatures.
    GroundGivenUp {
        own: (u32, u32),
        rivals: (u32, u32),
    },
    FewTraits {
        own: usize,
        rivals: usize,
    },
    /// The fighters in the nest when the last raid came.
    Overrun {
        defenders: u32,
    },
    LessFood {
        own: u32,
        rivals: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub cause: Cause,
    /// When and where it is best seen.
    pub tick: u32,
    pub at: Vec2,
}

/// The caste that `caste` beats at equal cost.
pub fn beaten_by(caste: Caste) -> Option<Caste> {
    match caste {
        Caste::Worker => None,
        Caste::Soldier => Some(Caste::TrapJaw),
        Caste::TrapJaw => Some(Caste::Spitter),
        Caste::Spitter => Some(Caste::Major),
        Caste::Major => Some(Caste::Soldier),
    }
}

pub fn answer_to(caste: Caste) -> Option<Caste> {
    Caste::ALL.into_iter().find(|&answer| beaten_by(answer) == Some(caste))
}

/// The root cause comes first. `world` is the one that the story ends with.
pub fn why_it_lost(story: &Story, world: &World, loser: ColonyId, winner: ColonyId) -> Vec<Finding> {
    // While the loser lived: afterwards the winner gathers alone.
    let lived = story.samples.partition_point(|sample| sample.colonies[loser.index()].queen_health > 0);
    let Some(last) = story.samples[..lived].last() else { return Vec::new() };
    let duel = Duel { story, world, samples: &story.samples[..lived], last, sides: [loser, winner] };
    let found = [
        duel.trickle(),
        duel.workers_killed(),
        duel.army_away(),
        duel.few_workers().or_else(|| duel.idle_workers()),
        duel.few_fighters(),
        duel.wrong_caste(),
        duel.battle_lost(),
        duel.ground_given_up(),
        duel.few_traits(),
        duel.army_away().is_none().then(|| duel.overrun()).flatten(),
        duel.less_food(),
    ];
    found.into_iter().flatten().collect()
}

struct Duel<'a> {
    story: &'a Story,
    world: &'a World,
    samples: &'a [Sample],
    last: &'a Sample,
    /// The loser, then the winner.
    sides: [ColonyId; 2],
}

fn fighters(ants: &PerCaste<u32>) -> PerCaste<u32> {
    PerCaste::from_fn(|caste| if caste == Caste::Worker { 0 } else { ants[caste] })
}

fn count(ants: &PerCaste<u32>) -> u32 {
    ants.0.iter().sum()
}

/// Whether `part` is under that percentage of `whole`.
fn is_under(part: u32, percent: u64, whole: u32) -> bool {
    100 * u64::from(part) < percent * u64::from(whole)
}

impl Duel<'_> {
    fn figures<'s>(&self, sample: &'s Sample) -> [&'s Figures; 2] {
        self.sides.map(|side| &sample.colonies[side.index()])
    }

    fn ledgers(&self) -> [&Ledger; 2] {
        self.sides.map(|side| &self.story.ledgers[side.index()])
    }

    fn worth(&self, ants: &PerCaste<u32>) -> u32 {
        worth(self.world.rules(), ants)
    }

    /// All that each side has hatched, living or dead.
    fn hatched(&self) -> [PerCaste<u32>; 2] {
        let (living, ledgers) = (self.figures(self.last), self.ledgers());
        [0, 1].map(|side| PerCaste::from_fn(|caste| living[side].ants[caste] + ledgers[side].lost[caste]))
    }

    fn has_harvest_under(&self, percent: u64) -> bool {
        let [own, rivals] = self.figures(self.last);
        is_under(own.harvest, percent, rivals.harvest)
    }

    fn at_home(&self, cause: Cause, tick: u32) -> Finding {
        Finding { cause, tick, at: self.world.map().nests[self.sides[0].index()].to_f32().into() }
    }

    /// In the battle that scores highest, or failing any, at home half-way through.
    fn in_battle(&self, cause: Cause, score: impl Fn(&PerCaste<u32>) -> u32) -> Finding {
        let scored = self.story.battles.iter().map(|battle| (score(&battle.lost[self.sides[0].index()]), battle));
        let worst = scored.filter(|(score, _)| *score > 0).max_by_key(|(score, _)| *score);
        worst.map_or(self.at_home(cause, self.last.tick / 2), |(_, it)| Finding {
            cause,
            tick: it.from_tick,
            at: it.at,
        })
    }

    /// When the rival first had half as much again of something.
    fn when_behind(&self, cause: Cause, of: impl Fn(&Figures) -> u32) -> Finding {
        let is_behind = |sample: &&Sample| is_under(of(self.figures(sample)[0]), 67, of(self.figures(sample)[1]));
        self.at_home(cause, self.samples.iter().find(is_behind).map_or(self.last.tick / 2, |sample| sample.tick))
    }

    /// The last sample before the raid that killed the queen began to hurt her.
    fn before_last_raid(&self) -> Option<&Sample> {
        let health = |sample: &Sample| self.figures(sample)[0].queen_health;
        let unhurt = self.samples.windows(2).rfind(|pair| health(&pair[0]) == health(&pair[1]));
        Some(unhurt.map_or(&self.samples[0], |pair| &pair[1])).filter(|_| !self.world.colony(self.sides[0]).is_alive())
    }

    fn trickle(&self) -> Option<Finding> {
        let [own, _] = self.ledgers();
        let (strays, all) = (self.worth(&own.strays_lost), self.worth(&fighters(&own.lost)));
        let is_costly = !is_under(strays, 15, self.figures(self.last)[0].harvest) && strays > self.world.wave_food();
        let cause = Cause::Trickle { strays: count(&own.strays_lost), of: count(&fighters(&own.lost)) };
        (is_costly && !is_under(strays, 60, all)).then(|| self.in_battle(cause, |lost| count(&fighters(lost))))
    }

    fn workers_killed(&self) -> Option<Finding> {
        let (killed, of) = (self.ledgers()[0].lost[Caste::Worker], self.hatched()[0][Caste::Worker]);
        let is_costly = killed >= 30 * self.world.size().ants() && !is_under(killed, 30, of);
        is_costly.then(|| self.in_battle(Cause::WorkersKilled { killed, of }, |lost| lost[Caste::Worker]))
    }

    fn army_away(&self) -> Option<Finding> {
        let before = self.before_last_raid()?;
        let [own, rivals] = self.figures(before).map(|figures| fighters(&figures.ants));
        let home = fighters(&before.inside[self.sides[0].index()]);
        let could_have_held = !is_under(self.worth(&own), 50, self.worth(&rivals));
        let cause = Cause::ArmyAway { out: count(&own) - count(&home), of: count(&own) };
        (could_have_held && is_under(self.worth(&home), 34, self.worth(&own))).then(|| self.at_home(cause, before.tick))
    }

    fn few_workers(&self) -> Option<Finding> {
        let workers = |figures: &Figures| figures.ants[Caste::Worker];
        let most = |side: usize| self.samples.iter().map(|sample| workers(self.figures(sample)[side])).max();
        let (own, rivals) = (most(0)?, most(1)?);
        (is_under(own, 65, rivals) && self.has_harvest_under(85))
            .then(|| self.when_behind(Cause::FewWorkers { own, rivals }, workers))
    }

    fn idle_workers(&self) -> Option<Finding> {
        let inside: u32 = self.samples.iter().map(|it| it.inside[self.sides[0].index()][Caste::Worker]).sum();
        let all: u32 = self.samples.iter().map(|sample| self.figures(sample)[0].ants[Caste::Worker]).sum();
        let percent = (100 * u64::from(inside) / u64::from(all.max(1))) as u32;
        (percent >= 40 && self.has_harvest_under(85))
            .then(|| self.when_behind(Cause::IdleWorkers { percent }, |figures| figures.harvest))
    }

    /// The army is weighed against the harvest: if a poor colony's army is small, the cause is its poverty.
    fn few_fighters(&self) -> Option<Finding> {
        let [own, rivals] = self.hatched().map(|ants| self.worth(&fighters(&ants)));
        let army = |figures: &Figures| self.worth(&fighters(&figures.ants));
        let [harvest, rival_harvest] = self.figures(self.last).map(|figures| u64::from(figures.harvest));
        let spent_less = 100 * u64::from(own) * rival_harvest < 65 * u64::from(rivals) * harvest;
        (is_under(own, 50, rivals) && spent_less).then(|| self.when_behind(Cause::FewFighters { own, rivals }, army))
    }

    fn wrong_caste(&self) -> Option<Finding> {
        let main_caste = |ants: PerCaste<u32>| {
            let spent = |caste: Caste| ants[caste] * self.world.rules().castes[caste].food;
            Caste::FIGHTERS.into_iter().find(|&caste| 2 * spent(caste) > self.worth(&fighters(&ants)))
        };
        let [Some(own), Some(rivals)] = self.hatched().map(main_caste) else { return None };
        let [lost, killed] = self.ledgers().map(|ledger| self.worth(&fighters(&ledger.lost)));
        (beaten_by(rivals) == Some(own) && lost > killed)
            .then(|| self.in_battle(Cause::WrongCaste { own, rivals }, |lost| lost[own]))
    }

    fn battle_lost(&self) -> Option<Finding> {
        let teams = self.sides.map(|side| self.world.colony(side).team);
        let cost = |battle: &Battle| {
            let own = self.worth(&battle.lost[self.sides[0].index()]);
            own.saturating_sub(self.worth(&battle.lost_by(self.world, teams[1])))
        };
        // The raid that ends a match is its result.
        let decided_at = self.before_last_raid().map_or(u32::MAX, |sample| sample.tick);
        let is_last_raid = |battle: &Battle| battle.nest == Some(self.sides[0]) && battle.to_tick >= decided_at;
        let was_met = |battle: &&Battle| battle.brought.of_team(self.world, teams[1]) > 0 && !is_last_raid(battle);
        let worst = self.story.battles.iter().filter(was_met).max_by_key(|battle| cost(battle))?;
        let side = |team| (worst.brought.of_team(self.world, team), count(&worst.lost_by(self.world, team)));
        let cause = Cause::BattleLost { own: side(teams[0]), rivals: side(teams[1]) };
        (cost(worst) >= self.world.wave_food()).then_some(Finding { cause, tick: worst.from_tick, at: worst.at })
    }

    fn ground_given_up(&self) -> Option<Finding> {
        let kills = self.sides.map(|side| self.world.colony(side).creatures_killed);
        let [own, rivals] = [0, 1].map(|side| (self.ledgers()[side].herd_seconds, kills[side]));
        let is_behind = rivals.0 >= own.0 + 120 || rivals.1 >= own.1 + 2;
        let cause = Cause::GroundGivenUp { own, rivals };
        (is_behind && self.has_harvest_under(100))
            .then(|| self.at_mark(cause, |what| matches!(what, Happening::Kill(_))))
    }

    fn few_traits(&self) -> Option<Finding> {
        let [own, rivals] = self.sides.map(|side| self.world.colony(side).enlarged().count());
        (rivals >= own + 2)
            .then(|| self.at_mark(Cause::FewTraits { own, rivals }, |it| matches!(it, Happening::Trait(_))))
    }

    /// At the first of the winner's marks of a kind.
    fn at_mark(&self, cause: Cause, is_kind: impl Fn(Happening) -> bool) -> Finding {
        let first = self.story.marks.iter().find(|mark| mark.colony == self.sides[1] && is_kind(mark.what));
        first.map_or(self.at_home(cause, self.last.tick / 2), |mark| Finding { cause, tick: mark.tick, at: mark.at })
    }

    fn overrun(&self) -> Option<Finding> {
        let before = self.before_last_raid()?;
        let defenders = count(&fighters(&before.inside[self.sides[0].index()]));
        Some(self.at_home(Cause::Overrun { defenders }, before.tick))
    }

    fn less_food(&self) -> Option<Finding> {
        let [own, rivals] = self.figures(self.last).map(|figures| figures.harvest);
        let led = self.story.marks.iter().rfind(|mark| mark.what == Happening::Lead);
        let tick = led.map_or(self.last.tick, |mark| mark.tick);
        (own < rivals && self.world.colony(self.sides[0]).is_alive())
            .then(|| self.at_home(Cause::LessFood { own, rivals }, tick))
    }
}
