//! What a lobby has settled on beyond what protocol 1 can say, and what its owner may choose from.

use antfront_sim::{ColonyId, HANDICAPS, MAX_COLONIES, MapKind, MapPlan, Percent, Rulebook, Setup, Size};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Colours, Lobby, LobbyEdit, clean_chat};

/// The most entries in each list of the terms.
const MAX_CHOICES: usize = 64;

/// The lists are the server's, so a later release can add maps, challenges and sizes with no new protocol.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// The first three are the maps of protocol 1.
    pub maps: Vec<Choice>,
    /// Its place in `maps`.
    pub map: u8,
    pub challenges: Vec<Choice>,
    /// Its place in `challenges`. It has its own map, and its rival has the last seat.
    pub challenge: Option<u8>,
    /// One for each seat. Empty where there can be none.
    pub handicaps: Vec<Percent>,
    /// Those that the host allows, the smallest first. Empty where there can be no choice.
    pub sizes: Vec<Choice>,
    /// Its place in `sizes`.
    pub size: u8,
    pub most_seats: u8,
    pub colours: Colours,
    /// For each seat, the matches that it has won since these players came together. Empty before their first.
    pub wins: Vec<u16>,
    /// Above 0 if the match goes on from a moment of a replay.
    pub first_tick: u32,
    /// Whether the server's front page shows the match. None where it cannot.
    pub listed: Option<bool>,
    /// The match as it would start now. None if it cannot, or has rules that this release lacks.
    #[serde(serialize_with = "write_setup", deserialize_with = "read_setup")]
    pub setup: Option<Setup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub name: String,
    pub about: String,
}

impl From<&MapPlan> for Choice {
    fn from(plan: &MapPlan) -> Self {
        Self { name: plan.name().into(), about: plan.about().into() }
    }
}

impl From<Size> for Choice {
    fn from(size: Size) -> Self {
        Self { name: size.name().into(), about: size.about() }
    }
}

impl Terms {
    /// The terms of a lobby on a server that speaks protocol 1, and so sends none.
    pub fn implied_by(lobby: &Lobby) -> Self {
        let setup = Setup::generate_for(1, Rulebook::default().of(1), lobby.map, lobby.teams(), lobby.seed);
        Self {
            maps: MapKind::ALL.map(|kind| Choice { name: kind.name().into(), about: String::new() }).into(),
            map: lobby.map as u8,
            most_seats: MAX_COLONIES as u8,
            setup: setup.ok(),
            ..Self::default()
        }
    }

    /// The edit that picks one of `maps`, in the oldest protocol that can.
    pub fn pick_map(place: u8) -> LobbyEdit {
        MapKind::ALL.get(usize::from(place)).map_or(LobbyEdit::ListedMap(place), |&kind| LobbyEdit::Map(kind))
    }

    /// The seat that follows a challenge's script, with the name that it goes by.
    pub fn rival(&self) -> Option<(ColonyId, &str)> {
        let setup = self.setup.as_ref()?;
        setup.scripted_rival().zip(setup.challenge.as_ref().map(|challenge| challenge.rival.as_str()))
    }

    pub(super) fn clean(&mut self) {
        for choice in self.maps.iter_mut().chain(&mut self.challenges).chain(&mut self.sizes) {
            *choice = Choice { name: clean_chat(&choice.name), about: clean_chat(&choice.about) };
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.maps.len().max(self.challenges.len()).max(self.sizes.len()) <= MAX_CHOICES
            && usize::from(self.map) < self.maps.len()
            && usize::from(self.size) < self.sizes.len().max(1)
            && self.challenge.is_none_or(|place| usize::from(place) < self.challenges.len())
            && self.handicaps.len().max(self.wins.len()).max(self.most_seats.into()) <= MAX_COLONIES
            && self.handicaps.iter().all(|handicap| HANDICAPS.contains(handicap))
    }
}

fn write_setup<S: Serializer>(setup: &Option<Setup>, to: S) -> Result<S::Ok, S::Error> {
    setup.as_ref().map(Setup::to_bytes).unwrap_or_default().serialize(to)
}

fn read_setup<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Setup>, D::Error> {
    Ok(Setup::from_bytes(&Vec::<u8>::deserialize(from)?).ok())
}
