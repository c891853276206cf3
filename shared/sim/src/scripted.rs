//! What a match knows of its challenge: the goal, the medals and the rival's waves.

use serde::{Deserialize, Serialize};

use crate::{Caste, ColonyId, PerCaste, Rules, Setup, SiteId, SiteKind, TeamId, name_fault, one_line};

/// The team of every player.
pub const PLAYERS: TeamId = TeamId(1);
/// The team of the last colony, which follows the script.
pub const RIVAL: TeamId = TeamId(2);

pub const MAX_TITLE_CHARS: usize = 32;
pub const MAX_BRIEF_CHARS: usize = 300;
pub(crate) const MAX_WAVES: usize = 100;
pub(crate) const MAX_WAVE_ANTS: u32 = 8000;

/// What a match needs to know of its challenge. It travels with the match, so nobody else needs the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    pub name: String,
    pub title: String,
    /// What the player is told before it starts.
    pub brief: String,
    /// What the rival is called.
    pub rival: String,
    pub goal: Goal,
    /// How much of the goal it takes.
    pub amount: u32,
    pub measure: Measure,
    /// The score that earns each of [`Medal::ALL`].
    pub medals: [u32; 3],
    /// What each player starts with.
    pub ants: PerCaste<u32>,
    /// What the rival starts with, and keeps at home.
    pub garrison: PerCaste<u32>,
    /// Whether the rival's guards hold their ground until they are beaten.
    pub guards_stay: bool,
    /// In the order of their ticks.
    pub waves: Vec<Wave>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Kill the rival's queen.
    Queen,
    Kills,
    Harvest,
    Creatures,
    Chambers,
    /// Keep a queen alive through every wave.
    Survive,
}

/// What medals are given for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// The seconds that the goal took.
    Time,
    /// The ants that it cost.
    Losses,
    /// The waves that were withstood. These count even in a defeat.
    Waves,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wave {
    /// When it sets out.
    pub tick: u32,
    pub ants: PerCaste<u32>,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// It raids a player.
    Queen,
    /// It guards its own nest.
    Home,
    /// It guards this site.
    Site(SiteId),
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "bronze",
            Self::Silver => "silver",
            Self::Gold => "gold",
        }
    }
}

impl Measure {
    /// Whether `score` is at least as good as `mark`.
    pub fn reaches(self, score: u32, mark: u32) -> bool {
        if self == Self::Waves { score >= mark } else { score <= mark }
    }
}

impl Wave {
    /// In food.
    pub fn worth(&self, rules: &Rules) -> u32 {
        self.ants.iter().map(|(caste, count)| count * rules.castes[caste].food).sum()
    }
}

impl Challenge {
    /// The best medal that this score earns.
    pub fn medal_for(&self, score: u32) -> Option<Medal> {
        Medal::ALL.into_iter().rfind(|&medal| self.measure.reaches(score, self.medals[medal as usize]))
    }

    /// What is wrong with a challenge that came from outside, if anything.
    pub(crate) fn fault(&self, setup: &Setup) -> Option<&'static str> {
        let is_line = |text: &str, most: usize| one_line(text) == text && text.chars().count() <= most;
        let total = |ants: &PerCaste<u32>| ants.0.iter().copied().map(u64::from).sum::<u64>();
        let can_guard = |site: SiteId| {
            setup
                .map
                .sites
                .get(site.index())
                .is_some_and(|plan| !matches!(plan.kind, SiteKind::Seeds { .. } | SiteKind::Dig { .. }))
        };
        let is_sound = |wave: &Wave| {
            let has_target = if let Target::Site(site) = wave.target { can_guard(site) } else { true };
            has_target && wave.ants[Caste::Worker] == 0 && total(&wave.ants) <= u64::from(MAX_WAVE_ANTS)
        };
        let (rival, players) = setup.teams.split_last()?;
        if !setup.has_nests() || *rival != RIVAL || players.iter().any(|&team| team != PLAYERS) {
            Some("its players must be team 1, and its rival team 2")
        } else if name_fault(&self.name).or(name_fault(&self.rival)).is_some()
            || !is_line(&self.title, MAX_TITLE_CHARS)
            || !is_line(&self.brief, MAX_BRIEF_CHARS)
        {
            Some("its words are too long, or not plain")
        } else if total(&self.ants).max(total(&self.garrison)) > u64::from(setup.rules.colony.max_ants) {
            Some("it starts with more ants than a colony holds")
        } else if self.waves.len() > MAX_WAVES || !self.waves.is_sorted_by(|one, next| one.tick < next.tick) {
            Some("its waves are too many, or out of order")
        } else if !self.waves.iter().all(is_sound) {
            Some("a wave is too large, has workers, or leads nowhere")
        } else {
            None
        }
    }
}

impl Setup {
    /// The colony that follows a challenge's script.
    pub fn scripted_rival(&self) -> Option<ColonyId> {
        self.challenge.as_ref().map(|_| ColonyId(self.teams.len().saturating_sub(1) as u8))
    }

    /// Whether this nest cannot be raided. Killing its queen would be a way round the challenge's goal.
    pub(crate) fn is_sealed(&self, nest: ColonyId) -> bool {
        self.scripted_rival() == Some(nest) && self.challenge.as_ref().is_some_and(|it| it.goal != Goal::Queen)
    }
}
