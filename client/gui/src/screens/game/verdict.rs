//! Why a colony lost, worked out from the match's figures.

use antfront_client_core::playback::Sample;
use antfront_format::replay::EndReason;
use antfront_sim::clock::Clock;
use antfront_sim::{Caste, ColonyId, Figures, Rules};

use crate::model::words;
use crate::widgets::graphs::Measure;

const MAX_FINDINGS: usize = 3;
/// Samples are 5 s apart, so this many span half a minute: about one battle.
const BATTLE_SAMPLES: usize = 7;

pub struct Finding {
    pub heading: &'static str,
    pub fact: String,
    pub advice: String,
}

struct Duel<'a> {
    samples: &'a [Sample],
    loser: ColonyId,
    winner: ColonyId,
}

/// The weightiest reasons first.
pub fn findings(samples: &[Sample], loser: ColonyId, winner: ColonyId, by: EndReason, rules: &Rules) -> Vec<Finding> {
    let duel = Duel { samples, loser, winner };
    let found = [
        (by == EndReason::Resignation).then(|| duel.resignation()).flatten(),
        duel.raid(),
        duel.harvest(matches!(by, EndReason::Harvest | EndReason::Countdown)),
        duel.worst_battle(),
        duel.wrong_castes(rules),
    ];
    found.into_iter().flatten().take(MAX_FINDINGS).collect()
}

impl Duel<'_> {
    /// The loser's figures, then the winner's.
    fn sides<'s>(&self, sample: &'s Sample) -> (&'s Figures, &'s Figures) {
        (&sample.colonies[self.loser.index()], &sample.colonies[self.winner.index()])
    }

    fn resignation(&self) -> Option<Finding> {
        let (loser, winner) = self.sides(self.samples.last()?);
        let (own, rival) = (Measure::Army.of(loser), Measure::Army.of(winner));
        let fact = format!("The armies stood at {own} fighters against {rival}.");
        let advice =
            "A queen who is behind hatches a reserve and a last brood, so one lost battle is not the match.".into();
        Some(Finding { heading: "Resigned", fact, advice })
    }

    /// The state of the nest just before the raid that hurt the queen most.
    fn raid(&self) -> Option<Finding> {
        let health = |sample: &Sample| self.sides(sample).0.queen_health;
        self.samples.last().filter(|last| health(last) == 0)?;
        let wounds = self.samples.windows(2).map(|pair| (health(&pair[0]).saturating_sub(health(&pair[1])), &pair[0]));
        let (_, before) = wounds.max_by_key(|(wound, _)| *wound)?;
        let (loser, winner) = self.sides(before);
        let (time, own, rival) = (Clock(before.tick), Measure::Army.of(loser), Measure::Army.of(winner));
        let fighters_out = loser.out.saturating_sub(Measure::Workers.of(loser));
        Some(if fighters_out * 2 > own {
            let fact =
                format!("When the worst raid struck at {time}, at least {fighters_out} of {own} fighters were out.");
            let advice =
                "Only ants inside defend the tunnel. Before you send them all, see what waits in the rival's nest."
                    .into();
            Finding { heading: "The army was away", fact, advice }
        } else {
            let fact = format!("When the worst raid struck at {time}, the nest had {own} fighters against {rival}.");
            let advice = "Feed a fighters' chamber sooner, and let it fill behind a shut door.".into();
            Finding { heading: "The tunnel was overrun", fact, advice }
        })
    }

    fn harvest(&self, decided_it: bool) -> Option<Finding> {
        // While the loser lived: afterwards the winner gathers alone.
        let last_alive = self.samples.iter().rfind(|sample| self.sides(sample).0.queen_health > 0)?;
        let (loser, winner) = self.sides(last_alive);
        let far_behind = u64::from(loser.harvest) * 5 < u64::from(winner.harvest) * 4;
        let most_workers = |colony: ColonyId| {
            self.samples.iter().map(|sample| Measure::Workers.of(&sample.colonies[colony.index()])).max().unwrap_or(0)
        };
        let (own, rival) = (most_workers(self.loser), most_workers(self.winner));
        let fact =
            format!("{} food against {}, with at most {own} workers against {rival}.", loser.harvest, winner.harvest);
        let advice = if own < rival {
            "Feed the workers' chamber early: workers pay for everything else."
        } else {
            "Send workers to the aphids, and waves to take the herds and kill the prey."
        };
        (decided_it || far_behind).then(|| Finding { heading: "Less food came home", fact, advice: advice.into() })
    }

    fn worst_battle(&self) -> Option<Finding> {
        const FEWEST_DEATHS: u32 = 20;
        // A queen's ants die with her, which is no battle.
        let alive = self.samples.iter().take_while(|sample| self.sides(sample).0.queen_health > 0).count();
        let battles = self.samples[..alive].windows(BATTLE_SAMPLES).map(|span| {
            let (from, to) = (&span[0], &span[BATTLE_SAMPLES - 1]);
            let (before, after) = (self.sides(from).0, self.sides(to).0);
            (after.lost.saturating_sub(before.lost), after.kills.saturating_sub(before.kills), from.tick, to.tick)
        });
        let (lost, kills, from, to) = battles.max_by_key(|(lost, kills, ..)| lost.saturating_sub(*kills))?;
        (lost >= FEWEST_DEATHS && lost * 2 > kills * 3).then(|| Finding {
            heading: "A battle went badly",
            fact: format!("From {} to {}, {lost} ants died for {kills} kills.", Clock(from), Clock(to)),
            advice: "The larger a wave is, the harder each ant in it bites. Send all the fighters at once.".into(),
        })
    }

    /// Looks at both armies when the winner's was largest.
    fn wrong_castes(&self, rules: &Rules) -> Option<Finding> {
        let main_caste = |figures: &Figures| {
            let worth = |caste: Caste| figures.ants[caste] * rules.castes[caste].food;
            let army: u32 = Caste::FIGHTERS.into_iter().map(worth).sum();
            Caste::FIGHTERS.into_iter().find(|&caste| 2 * worth(caste) > army)
        };
        let (loser, winner) =
            self.sides(self.samples.iter().max_by_key(|sample| Measure::Army.of(self.sides(sample).1))?);
        let (own, rival) = (main_caste(loser)?, main_caste(winner)?);
        let answer = words::answer_to(rival)?;
        (words::beaten_by(rival) == Some(own)).then(|| Finding {
            heading: "The wrong caste for the job",
            fact: format!("An army of mostly {own}s met mostly {rival}s, which beat them at equal cost."),
            advice: format!("Answer {rival}s with {answer}s."),
        })
    }
}

#[cfg(test)]
mod tests {
    use antfront_sim::{MapKind, Setup, TeamId, World};

    use super::*;

    /// A minute in which two colonies are alike, but for what `change` does to the first and the second.
    fn findings_when(by: EndReason, change: impl Fn(u32, &mut Figures, &mut Figures)) -> Vec<Finding> {
        let setup = Setup::generate(Rules::default(), MapKind::Meadow, vec![TeamId(1), TeamId(2)], 1).unwrap();
        let start = World::new(setup).unwrap().figures(ColonyId(0));
        let sample = |seconds| {
            let (mut loser, mut winner) = (start, start);
            change(seconds, &mut loser, &mut winner);
            Sample { tick: seconds * 30, colonies: vec![loser, winner] }
        };
        let samples: Vec<_> = (0..=60).step_by(5).map(sample).collect();
        findings(&samples, ColonyId(0), ColonyId(1), by, &Rules::default())
    }

    fn headings(findings: &[Finding]) -> Vec<&str> {
        findings.iter().map(|finding| finding.heading).collect()
    }

    #[test]
    fn a_dead_queen_is_blamed_on_an_absent_army_only_if_it_was_out() {
        for (out, heading) in [(0, "The tunnel was overrun"), (1, "The army was away")] {
            let found = findings_when(EndReason::Queen, |seconds, loser, _| {
                loser.out = out * (Measure::Workers.of(loser) + Measure::Army.of(loser));
                if seconds > 50 {
                    (loser.queen_health, loser.lost) = (0, 60);
                }
            });
            assert_eq!(headings(&found), [heading]);
            assert!(found[0].fact.contains("0:50"), "{}", found[0].fact);
        }
    }

    #[test]
    fn a_lost_harvest_race_names_the_food_the_battle_and_the_caste_that_answers() {
        let found = findings_when(EndReason::Harvest, |seconds, loser, winner| {
            (loser.harvest, winner.harvest) = (seconds * 9, seconds * 10);
            (loser.lost, loser.kills) = if seconds >= 40 { (50, 10) } else { (0, 0) };
            winner.ants[Caste::Major] = 30;
        });
        assert_eq!(headings(&found), ["Less food came home", "A battle went badly", "The wrong caste for the job"]);
        assert!(found[0].fact.starts_with("540 food against 600"));
        assert!(found[1].fact.contains("50 ants died for 10 kills"));
        assert_eq!(found[2].advice, "Answer majors with spitters.");
    }
}
