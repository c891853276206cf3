//! All that is fixed before a match's first tick.

use crate::scripted::Challenge;
use crate::{ColonyId, HANDICAPS, MAX_COLONIES, Map, MapPlan, Offer, Percent, REVISIONS, RULES_REVISION, Revision};
use crate::{RuleError, Rules, SiteKind, Size, TeamId};

/// The most armies in a scenario.
pub(crate) const MAX_ARMIES: usize = 200;
/// The most ants in a scenario.
pub(crate) const MAX_SCENARIO_ANTS: u32 = 1_000_000;

/// It has no serde form of its own: it is stored as one of its records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// One of [`REVISIONS`].
    pub revision: u32,
    pub rules: Rules,
    pub map: Map,
    /// The team of each colony, or of each army in a scenario.
    pub teams: Vec<TeamId>,
    pub seed: u64,
    /// The traits that can be dug for.
    pub offer: Offer,
    /// Each colony's income, in order. Those that it leaves out are even.
    pub handicaps: Vec<Percent>,
    pub challenge: Option<Challenge>,
    /// The rules and the map have been made to suit it.
    pub size: Size,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error("it follows rules revision {0}, and this version runs those up to {RULES_REVISION}. Update Antfront")]
    Revision(u32),
    #[error("a match takes 2 to {MAX_COLONIES} colonies, not {0}")]
    Colonies(usize),
    #[error("every colony is on one team, and a match needs two")]
    OneTeam,
    #[error("teams count from 1")]
    TeamZero,
    #[error("the map is not playable: {0}")]
    Map(&'static str),
    #[error("{0} is more than revision 1 of the rules has")]
    TooNew(&'static str),
    #[error("there may be one handicap for each colony, from {} to {}", HANDICAPS.start(), HANDICAPS.end())]
    Handicaps,
    #[error("the challenge is not playable: {0}")]
    Challenge(&'static str),
    #[error(transparent)]
    Rules(#[from] RuleError),
    #[error("the match cannot be made {0}. At that size, {1}")]
    AtSize(Size, Box<Self>),
    #[error("army {0} does not fit on the field beside the stones and the other armies")]
    NoRoom(usize),
    #[error("under these rules the armies have {0} ants, and the limit is {MAX_SCENARIO_ANTS}")]
    TooManyAnts(u64),
}

impl Setup {
    pub fn new(rules: Rules, map: Map, teams: Vec<TeamId>, seed: u64) -> Self {
        let (offer, handicaps, challenge, size) = Default::default();
        Self { revision: RULES_REVISION, rules, map, teams, seed, offer, handicaps, challenge, size }
    }

    pub fn generate(rules: Rules, map: impl Into<MapPlan>, teams: Vec<TeamId>, seed: u64) -> Result<Self, SetupError> {
        Self::generate_for(RULES_REVISION, rules, map, teams, seed)
    }

    /// A match under any of [`REVISIONS`].
    pub fn generate_for(
        revision: u32,
        rules: Rules,
        map: impl Into<MapPlan>,
        teams: Vec<TeamId>,
        seed: u64,
    ) -> Result<Self, SetupError> {
        check_sides(&teams)?;
        if !REVISIONS.contains(&revision) {
            return Err(SetupError::Revision(revision));
        }
        let switches = Revision::numbered(revision);
        let map = map.into().lay_out(switches, &teams, seed);
        let offer = if switches.has_living_ground { Offer::of_seed(seed) } else { Offer::default() };
        let setup = Self { revision, offer, ..Self::new(rules.limited_to(revision), map, teams, seed) };
        setup.validate().map(|()| setup)
    }

    /// Even handicaps are no handicaps, so that they make the same match under any revision.
    pub fn with_handicaps(mut self, handicaps: &[Percent]) -> Result<Self, SetupError> {
        self.handicaps = if handicaps.iter().all(|&it| it == Percent::EVEN) { Vec::new() } else { handicaps.into() };
        self.validate().map(|()| self)
    }

    /// Grows the rules and the map of a normal match to this size.
    pub fn at_size(mut self, size: Size) -> Result<Self, SetupError> {
        if size != Size::Normal {
            (self.rules, self.map, self.size) = (self.rules.at(size), self.map.at(size), size);
        }
        self.validate().map(|()| self).map_err(|error| match error {
            SetupError::Rules(_) | SetupError::Map(_) => SetupError::AtSize(size, Box::new(error)),
            _ => error,
        })
    }

    pub fn handicap(&self, colony: ColonyId) -> Percent {
        self.handicaps.get(colony.index()).copied().unwrap_or_default()
    }

    /// Whether this is a match between colonies, and not a scenario's battle.
    pub fn has_nests(&self) -> bool {
        !self.map.nests.is_empty()
    }

    pub fn validate(&self) -> Result<(), SetupError> {
        if !REVISIONS.contains(&self.revision) {
            return Err(SetupError::Revision(self.revision));
        }
        self.rules.validate_at(self.size)?;
        if let Some(fault) = self.map.fault() {
            return Err(SetupError::Map(fault));
        }
        if self.teams.contains(&TeamId(0)) {
            return Err(SetupError::TeamZero);
        }
        if self.has_nests() {
            check_sides(&self.teams)?;
            if self.map.nests.len() != self.teams.len() {
                return Err(SetupError::Map("it needs one nest for each colony"));
            }
        } else if self.teams.len() > MAX_ARMIES {
            return Err(SetupError::Colonies(self.teams.len()));
        }
        let is_stray = |kind: SiteKind| matches!(kind, SiteKind::Seeds { of } | SiteKind::Dig { of } if of.index() >= self.map.nests.len());
        if self.map.sites.iter().any(|site| is_stray(site.kind)) {
            return Err(SetupError::Map("some seeds, or a spoil heap, belong to no colony"));
        }
        if self.handicaps.len() > self.map.nests.len() || !self.handicaps.iter().all(|it| HANDICAPS.contains(it)) {
            return Err(SetupError::Handicaps);
        }
        if self.challenge.is_some() && self.size != Size::Normal {
            return Err(SetupError::Challenge("it has only one size"));
        }
        if let Some(fault) = self.challenge.as_ref().and_then(|challenge| challenge.fault(self)) {
            return Err(SetupError::Challenge(fault));
        }
        match self.newer_than_revision_1().filter(|_| !Revision::numbered(self.revision).has_living_ground) {
            Some(what) => Err(SetupError::TooNew(what)),
            None => Ok(()),
        }
    }

    fn newer_than_revision_1(&self) -> Option<&'static str> {
        let uses = [
            (self.challenge.is_some(), "a challenge"),
            (!self.map.suits_revision_1(), "this map"),
            (!self.handicaps.is_empty(), "a handicap"),
            (self.size != Size::Normal, "this size"),
        ];
        uses.into_iter().find_map(|(is_used, what)| is_used.then_some(what))
    }
}

fn check_sides(teams: &[TeamId]) -> Result<(), SetupError> {
    if !(2..=MAX_COLONIES).contains(&teams.len()) {
        Err(SetupError::Colonies(teams.len()))
    } else if teams.iter().all(|&team| team == teams[0]) {
        Err(SetupError::OneTeam)
    } else {
        Ok(())
    }
}
