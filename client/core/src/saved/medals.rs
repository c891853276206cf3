//! The best that this player has done in each challenge.

use std::collections::BTreeMap;

use antfront_format::json_file::{JsonFile, JsonFileError};
use antfront_sim::challenge::{ChallengePlan, Medal};
use antfront_sim::{Setup, World, codec};
use serde::{Deserialize, Serialize};

use crate::store::json::{self, StoreProblem};
use crate::store::{Shelf, Store};

const NAME: &str = "medals.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Medals {
    /// By the name of a built-in challenge. Any other has a digest after its name, so that it cannot pass for one.
    challenges: BTreeMap<String, Best>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub medal: Medal,
    pub score: u32,
}

impl JsonFile for Medals {
    const VERSION: u32 = 1;
}

impl Medals {
    /// On failure, a sentence for the player.
    pub fn read(store: &dyn Store) -> Result<Self, String> {
        json::read(store, Shelf::Settings, NAME)
            .map(Option::unwrap_or_default)
            .map_err(|problem| problem.sentence(store))
    }

    /// In a built-in challenge.
    pub fn best(&self, challenge: &ChallengePlan) -> Option<Best> {
        self.challenges.get(challenge.name()).copied()
    }

    /// Keeps the medal that a finished challenge has earned, unless a better one is kept. Gives the best from before.
    pub fn record(store: &dyn Store, world: &World) -> Result<Option<Best>, String> {
        let Some((challenge, standing)) = world.challenge().zip(world.standing()) else { return Ok(None) };
        let unwritable =
            |error| format!("The medal cannot be kept in {}: {error}.", store.describe(Shelf::Settings, NAME));
        let mut medals = match json::read::<Self>(store, Shelf::Settings, NAME) {
            Ok(medals) => medals.unwrap_or_default(),
            Err(StoreProblem::Unusable(_, JsonFileError::Damaged(_))) if standing.medal.is_some() => {
                store.set_aside(Shelf::Settings, NAME).map(|_| Self::default()).map_err(unwritable)?
            }
            Err(problem) => return Err(problem.sentence(store)),
        };
        let key = key_of(world.setup(), &challenge.name);
        let before = medals.challenges.get(&key).copied();
        let is_better = |&medal: &Medal| {
            before.is_none_or(|best| {
                medal > best.medal || (medal == best.medal && !challenge.measure.reaches(best.score, standing.score))
            })
        };
        if let Some(medal) = standing.medal.filter(is_better) {
            medals.challenges.insert(key, Best { medal, score: standing.score });
            store.write(Shelf::Settings, NAME, &medals.to_json()).map_err(unwritable)?;
        }
        Ok(before)
    }
}

fn key_of(setup: &Setup, name: &str) -> String {
    let built_in =
        name.parse::<ChallengePlan>().ok().and_then(|plan| plan.setup(setup.teams.len() - 1, setup.seed).ok());
    match built_in.as_ref() == Some(setup) {
        true => name.to_owned(),
        false => format!("{name}#{:016x}", codec::checksum(&codec::encode(&(&setup.challenge, &setup.rules)))),
    }
}
