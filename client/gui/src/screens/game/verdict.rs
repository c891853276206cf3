//! The words for why a colony lost.

use antfront_client_core::story::{Cause, Finding};
use antfront_sim::World;
use antfront_sim::clock::Clock;

use crate::hud::narration::whereabouts;
use crate::model::Scene;
use crate::model::words::{self, number};

pub struct Verdict {
    pub heading: String,
    pub fact: String,
    pub advice: String,
}

impl Verdict {
    pub fn of(scene: &Scene, world: &World, finding: &Finding) -> Self {
        let (place, time) = (whereabouts(scene, world, finding.at), Clock(finding.tick));
        let (heading, fact, advice): (&str, String, &str) = match finding.cause {
            Cause::Trickle { strays, of } => (
                "The fighters left a few at a time",
                format!("Of the {of} fighters that died, {strays} were in no wave."),
                "Keep their doors shut until there is a wave, and then send them all at once.",
            ),
            Cause::WorkersKilled { killed, of } => (
                &format!("The workers were killed {place}"),
                format!("{killed} of {of} workers died."),
                "Drive the enemy's guards from your food, or gather somewhere else.",
            ),
            Cause::ArmyAway { out, of } => (
                "The army was away",
                format!("As the last raid struck, at {time}, {out} of {of} fighters were out."),
                "Only ants inside defend the queen. Before you send them all, see what waits in the rival's nest.",
            ),
            Cause::FewWorkers { own, rivals } => (
                "Too few workers",
                format!("There were at most {own} workers, against {rivals}."),
                "Feed the workers' chamber first: workers pay for everything else.",
            ),
            Cause::IdleWorkers { percent } => (
                "The workers stood idle",
                format!("They spent {percent}% of the match in the nest."),
                "Keep their door open, and send them to the aphids: the seeds keep only a few busy.",
            ),
            Cause::FewFighters { own, rivals } => (
                "Too little food went to fighters",
                format!("{} food became fighters, against {}.", number(own), number(rivals)),
                "Once the food has enough workers, feed the fighters' chambers.",
            ),
            Cause::WrongCaste { own, rivals } => (
                "The wrong caste for the job",
                format!("An army of mostly {own}s met mostly {rivals}s, which beat them at equal cost."),
                &words::answer_to(rivals).map(|answer| format!("Answer {rivals}s with {answer}s.")).unwrap_or_default(),
            ),
            Cause::BattleLost { own, rivals } => (
                &format!("The battle {place} at {time}"),
                format!(
                    "A strength of {} met {}, and lost {} ants to their {}.",
                    number(own.0),
                    number(rivals.0),
                    own.1,
                    rivals.1
                ),
                match own.0 < rivals.0 {
                    true => "Compare the strengths before you send a wave. A larger one also bites harder.",
                    false => "Their castes or their traits were the better. Look into their nest, and answer them.",
                },
            ),
            Cause::GroundGivenUp { own, rivals } => (
                "The rival had the ground",
                format!(
                    "They killed {} creatures to {}, and held herds for {} s to {}.",
                    rivals.1, own.1, rivals.0, own.0
                ),
                "Send waves to take the herds and kill the prey: both bring food.",
            ),
            Cause::FewTraits { own, rivals } => (
                "The rival dug deeper",
                format!("They had {rivals} traits, against {own}."),
                "Once the workers are many, have them dig a chamber for your main caste.",
            ),
            Cause::Overrun { defenders } => (
                "The tunnel was overrun",
                format!("As the last raid struck, at {time}, {defenders} fighters were at home."),
                "The tunnel widens each minute. Keep enough fighters inside to hold it.",
            ),
            Cause::LessFood { own, rivals } => (
                "Less food came home",
                format!("The harvest was {}, against {}.", number(own), number(rivals)),
                "A raid takes food from the leader, and guards keep their workers from it.",
            ),
        };
        Self { heading: heading.into(), fact, advice: advice.into() }
    }
}
