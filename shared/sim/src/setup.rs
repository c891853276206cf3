//! All that is fixed before a match's first tick.

use crate::{MAX_COLONIES, Map, MapKind, REVISIONS, RULES_REVISION, RuleError, Rules, SiteKind, TeamId};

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
    #[error(transparent)]
    Rules(#[from] RuleError),
    #[error("army {0} does not fit on the field beside the stones and the other armies")]
    NoRoom(usize),
    #[error("under these rules the armies have {0} ants, and the limit is {MAX_SCENARIO_ANTS}")]
    TooManyAnts(u64),
}

impl Setup {
    pub fn new(rules: Rules, map: Map, teams: Vec<TeamId>, seed: u64) -> Self {
        Self { revision: RULES_REVISION, rules, map, teams, seed }
    }

    pub fn generate(rules: Rules, kind: MapKind, teams: Vec<TeamId>, seed: u64) -> Result<Self, SetupError> {
        Self::generate_for(RULES_REVISION, rules, kind, teams, seed)
    }

    /// A match under any of [`REVISIONS`].
    pub fn generate_for(
        revision: u32,
        rules: Rules,
        kind: MapKind,
        teams: Vec<TeamId>,
        seed: u64,
    ) -> Result<Self, SetupError> {
        check_sides(&teams)?;
        let rules = rules.limited_to(revision);
        let setup = Self { revision, rules, map: Map::generate(kind, &teams, seed), teams, seed };
        setup.validate().map(|()| setup)
    }

    /// Whether this is a match between colonies, and not a scenario's battle.
    pub fn has_nests(&self) -> bool {
        !self.map.nests.is_empty()
    }

    pub fn validate(&self) -> Result<(), SetupError> {
        if !REVISIONS.contains(&self.revision) {
            return Err(SetupError::Revision(self.revision));
        }
        self.rules.validate()?;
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
        let is_stray = |kind: SiteKind| matches!(kind, SiteKind::Seeds { of } if of.index() >= self.map.nests.len());
        match self.map.sites.iter().any(|site| is_stray(site.kind)) {
            true => Err(SetupError::Map("some seeds belong to no colony")),
            false => Ok(()),
        }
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
