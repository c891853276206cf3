//! A map as its file describes it: one colony's slice of ground, for any number of colonies and any seed.

use std::str::FromStr;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{CreatureKind, MapKind};
use crate::text_file::TextFile;
use crate::{Percent, UnknownName, names};

/// The first three are the [`MapKind`]s.
const BUILT_IN_TOML: [&str; 7] = [
    include_str!("../../maps/meadow.toml"),
    include_str!("../../maps/passes.toml"),
    include_str!("../../maps/pond.toml"),
    include_str!("../../maps/pasture.toml"),
    include_str!("../../maps/thicket.toml"),
    include_str!("../../maps/gully.toml"),
    include_str!("../../maps/dunes.toml"),
];

static BUILT_IN: LazyLock<Vec<MapPlan>> = LazyLock::new(|| {
    let read = |(index, text): (usize, &&str)| {
        let plan = MapPlan::from_file(&TextFile::from_text("a built-in map", text));
        MapPlan { kind: MapKind::ALL.get(index).copied(), ..plan.expect("a test reads the embedded maps") }
    };
    BUILT_IN_TOML.iter().enumerate().map(read).collect()
});

/// What a map is made from. Lengths are in u.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapPlan {
    pub(super) kind: Option<MapKind>,
    pub(super) name: String,
    pub(super) about: String,
    /// Between neighbouring nests.
    pub(super) spacing: i32,
    pub(super) has_pond: bool,
    pub(super) has_ridge: bool,
    pub(super) scattered_stones: usize,
    pub(super) aphids: SiteDesign,
    pub(super) sites: Vec<SiteDesign>,
    /// Each with its radius.
    pub(super) stones: Vec<(Place, i32)>,
}

/// A site, of which each colony has a copy unless it is at the very centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SiteDesign {
    pub holds: Holding,
    pub place: Place,
    pub worth: Percent,
    pub least_colonies: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Holding {
    Beetle,
    Spider,
    Herd,
    Aphids,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub from: Landmark,
    /// Away from the centre of the field.
    pub out: i32,
    /// To the left of that.
    pub aside: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Landmark {
    Nest,
    /// Halfway between two neighbouring nests.
    Border,
    /// Halfway from there to the centre.
    Halfway,
    /// The pond's edge, toward a border.
    Shore,
    #[serde(alias = "center")]
    Centre,
}

impl Holding {
    pub(super) fn creature(self) -> Option<CreatureKind> {
        match self {
            Self::Beetle => Some(CreatureKind::Beetle),
            Self::Spider => Some(CreatureKind::Spider),
            Self::Herd | Self::Aphids => None,
        }
    }
}

impl MapPlan {
    /// In the order that they are listed in.
    pub fn built_in() -> &'static [Self] {
        &BUILT_IN
    }

    /// As it prints and parses.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What sets it apart, in a line.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// None for a map that revision 1 lacks.
    pub fn kind(&self) -> Option<MapKind> {
        self.kind
    }
}

impl Default for MapPlan {
    fn default() -> Self {
        MapKind::default().into()
    }
}

impl From<MapKind> for MapPlan {
    fn from(kind: MapKind) -> Self {
        BUILT_IN[kind as usize].clone()
    }
}

impl From<&MapPlan> for MapPlan {
    fn from(plan: &MapPlan) -> Self {
        plan.clone()
    }
}

/// A built-in map, by its name.
impl FromStr for MapPlan {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        names::find("map", word, &Vec::from_iter(Self::built_in()), Self::name).cloned()
    }
}
