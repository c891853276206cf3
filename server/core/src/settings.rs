//! What a host has chosen.

use std::net::IpAddr;
use std::ops::RangeInclusive;
use std::sync::Arc;

use antfront_format::protocol::{Colours, Holder, MatchCode};
use antfront_format::secret::{Digest, derive_secret, digest_of};
use antfront_sim::bots::Strategy;
use antfront_sim::challenge::ChallengePlan;
use antfront_sim::{Colony, ColonyId, MapPlan, Percent, RULES_REVISION, Rulebook, Size, World};

use crate::limits::Limits;
use crate::moderation::Target;

/// The server's `defaults.toml` explains the fields that a file can set.
#[derive(Clone, Debug)]
pub struct HostSettings {
    pub password: Option<String>,
    pub open_matches: bool,
    pub matches: Option<u32>,
    pub players: u8,
    pub bots: Vec<Strategy>,
    pub teams: Vec<u8>,
    pub map: MapPlan,
    /// Played in turn, in place of `map`.
    pub rotation: Vec<MapPlan>,
    pub size: Size,
    /// The largest that a lobby may choose.
    pub max_size: Size,
    /// In the order of the colonies. Those that it leaves out are even.
    pub handicaps: Vec<Percent>,
    /// Played in place of the map and the rules. The people and the bots are then all on one team.
    pub challenge: Option<ChallengePlan>,
    pub seed: Option<u64>,
    pub speed: f64,
    pub colours: Colours,
    /// A match in which a person plays begins this many seconds after it is shown.
    pub countdown_seconds: u32,
    /// With the time limit applied.
    pub rules: Rulebook,
    pub limits: Limits,
    /// Makes the first match go on from a replay, in place of the seats and the map above.
    pub start_from: Option<Start>,
    /// The revisions of the rules under which a match may start.
    pub revisions: RangeInclusive<u32>,
    /// The server runs inside a player's game. No friend is turned away for want of a seat, and that player may kick
    /// anyone.
    pub hosted_by_player: bool,
    pub allow: Vec<Target>,
    pub moderators: Vec<Digest>,
    pub presets: Vec<Preset>,
    /// None if the server has no front page.
    pub signboard: Option<Signboard>,
    /// Whether the main match, or a preset's own, is on the front page from the start.
    pub listed: bool,
}

/// The host's words on the front page.
#[derive(Clone, Debug, Default)]
pub struct Signboard {
    pub name: String,
    pub welcome: String,
}

/// The settings of the match with this code, and of those whose codes go on from it with a `-`.
#[derive(Clone, Debug)]
pub struct Preset {
    pub code: MatchCode,
    pub settings: Arc<HostSettings>,
}

/// A world to go on from.
#[derive(Clone, Debug)]
pub struct Start {
    pub world: World,
    /// Whoever comes first takes it.
    pub colony: ColonyId,
    /// What plays the other colonies. With none, their seats are open to friends.
    pub others: Option<Strategy>,
}

impl Start {
    pub(crate) fn holders(&self) -> Vec<Holder> {
        let holder = |(colony, id): (&Colony, ColonyId)| match self.others {
            _ if id == self.colony => Holder::Open,
            None if colony.is_alive() => Holder::Open,
            bot => Holder::Bot(bot.unwrap_or(Strategy::Adaptive)),
        };
        self.world.colonies().iter().zip((0..).map(ColonyId)).map(holder).collect()
    }
}

impl Default for HostSettings {
    fn default() -> Self {
        Self {
            password: None,
            open_matches: true,
            matches: None,
            players: 2,
            bots: Vec::new(),
            teams: Vec::new(),
            map: MapPlan::default(),
            size: Size::Normal,
            max_size: Size::Vast,
            handicaps: Vec::new(),
            challenge: None,
            seed: None,
            speed: 1.0,
            colours: Colours::default(),
            countdown_seconds: 0,
            rules: Rulebook::default(),
            limits: Limits::default(),
            start_from: None,
            revisions: 1..=RULES_REVISION,
            hosted_by_player: false,
            rotation: Vec::new(),
            allow: Vec::new(),
            moderators: Vec::new(),
            presets: Vec::new(),
            signboard: None,
            listed: false,
        }
    }
}

impl HostSettings {
    pub(crate) fn password_digest(&self) -> Option<Digest> {
        self.password.as_ref().map(|password| digest_of(&derive_secret(&[password.as_bytes()]).0))
    }

    pub(crate) fn allows(&self, key: Digest, address: IpAddr) -> bool {
        let is_listed = self.allow.iter().any(|allowed| allowed.covers(key, Some(address)));
        self.allow.is_empty() || is_listed || self.moderators.contains(&key)
    }

    /// Whether the host has made this match, and not a player: it is the main one, or a preset's own.
    pub(crate) fn is_standing(&self, code: &MatchCode) -> bool {
        *code == MatchCode::default() || self.presets.iter().any(|preset| preset.code == *code)
    }

    /// The one that fits most of the code.
    pub(crate) fn preset_for(&self, code: &MatchCode) -> Option<&Preset> {
        let fits = |preset: &&Preset| {
            code.as_str()
                .strip_prefix(preset.code.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        self.presets.iter().filter(fits).max_by_key(|preset| preset.code.as_str().len())
    }

    pub(crate) fn map_at(&self, turn: usize) -> &MapPlan {
        turn.checked_rem(self.rotation.len()).map_or(&self.map, |place| &self.rotation[place])
    }

    /// Whether a match here can have the maps, sizes, handicaps and challenges that came after revision 1.
    pub(crate) fn has_later_rules(&self) -> bool {
        *self.revisions.end() > 1
    }

    /// Those that a lobby can choose from: the built-in ones, and then the host's own.
    pub(crate) fn maps(&self) -> impl Iterator<Item = &MapPlan> {
        let own = (0..self.rotation.len().max(1))
            .map(|turn| self.map_at(turn))
            .filter(|own| !MapPlan::built_in().contains(own));
        MapPlan::built_in().iter().chain(own).filter(|map| map.kind().is_some() || self.has_later_rules())
    }

    pub(crate) fn sizes(&self) -> impl Iterator<Item = Size> {
        let largest = if self.has_later_rules() { self.max_size } else { Size::Normal };
        Size::ALL.into_iter().filter(move |&size| size <= largest)
    }

    pub(crate) fn challenges(&self) -> impl Iterator<Item = &ChallengePlan> {
        let own = self.challenge.as_ref().filter(|own| !ChallengePlan::built_in().contains(own));
        ChallengePlan::built_in().iter().chain(own).filter(|_| self.has_later_rules())
    }
}
