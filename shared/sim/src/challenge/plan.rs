//! A challenge as its file describes it, for any number of players that it takes.

use std::str::FromStr;
use std::sync::LazyLock;

use super::{Challenge, PLAYERS, RIVAL};
use crate::text_file::TextFile;
use crate::{MapPlan, Percent, Rules, Setup, SetupError, Trait, UnknownName, names};

/// In the order in which they teach best.
const BUILT_IN_TOML: [&str; 9] = [
    include_str!("../../challenges/soldiers.toml"),
    include_str!("../../challenges/trap-jaws.toml"),
    include_str!("../../challenges/spitters.toml"),
    include_str!("../../challenges/majors.toml"),
    include_str!("../../challenges/guarding.toml"),
    include_str!("../../challenges/shelter.toml"),
    include_str!("../../challenges/digging.toml"),
    include_str!("../../challenges/hunting.toml"),
    include_str!("../../challenges/survival.toml"),
];

static BUILT_IN: LazyLock<[ChallengePlan; 9]> = LazyLock::new(|| {
    BUILT_IN_TOML.map(|text| {
        let file = TextFile::from_text("a built-in challenge", text);
        ChallengePlan::from_file(&file).expect("a test reads the embedded challenges")
    })
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChallengePlan {
    /// As it is for one player.
    pub challenge: Challenge,
    pub map: MapPlan,
    pub rules: Rules,
    /// The most that it takes.
    pub players: usize,
    /// None if each match draws its own.
    pub seed: Option<u64>,
    /// Offered whatever the seed.
    pub(super) traits: Vec<Trait>,
    /// What each further player adds to every wave.
    pub(super) per_friend: Percent,
}

impl ChallengePlan {
    pub fn built_in() -> &'static [Self] {
        &*BUILT_IN
    }

    pub fn name(&self) -> &str {
        &self.challenge.name
    }

    /// Its goal, and how many can play, in a line.
    pub fn summary(&self) -> String {
        match self.players {
            1 => format!("{}, alone", self.challenge.goal_in_words()),
            most => format!("{}, with 1 to {most} players", self.challenge.goal_in_words()),
        }
    }

    /// The players have the first colonies, and the rival has the last.
    pub fn setup(&self, players: usize, seed: u64) -> Result<Setup, SetupError> {
        if !(1..=self.players).contains(&players) {
            return Err(SetupError::Challenge("it does not take that many players"));
        }
        let teams = [vec![PLAYERS; players], vec![RIVAL]].concat();
        let mut setup = Setup::generate(self.rules.clone(), &self.map, teams, self.seed.unwrap_or(seed))?;
        setup.offer = self.traits.iter().fold(setup.offer, |offer, &wanted| offer.with(wanted));

        let mut challenge = self.challenge.clone();
        for count in challenge.waves.iter_mut().flat_map(|wave| &mut wave.ants.0) {
            *count += self.per_friend.of(*count * (players as u32 - 1));
        }
        setup.challenge = Some(challenge);
        setup.validate().map(|()| setup)
    }
}

/// A built-in challenge, by its name.
impl FromStr for ChallengePlan {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        names::find("challenge", word, &Vec::from_iter(Self::built_in()), Self::name).cloned()
    }
}
