//! The seats and the map of a room's next game.

mod edit;
mod series;

use antfront_format::protocol::{Choice, Colours, Holder, ListedMatch, MatchCode, MemberId, Seat, Terms};
use antfront_sim::bots::Strategy;
use antfront_sim::challenge::{ChallengePlan, PLAYERS, RIVAL};
use antfront_sim::{ColonyId, MAX_COLONIES, MapPlan, Percent, Setup, SetupError, Size, TeamId, World};

use self::series::Series;
use crate::input::Opening;
use crate::output::Answer;
use crate::settings::{HostSettings, Start};

/// The seat of a challenge's rival. A bot gives that colony no commands, so any strategy will do.
const SCRIPTED: Seat = Seat { team: RIVAL, holder: Holder::Bot(Strategy::Turtle) };

#[derive(Clone, Debug)]
pub struct Seating {
    pub seats: Vec<Seat>,
    pub map: MapPlan,
    pub seed: u64,
    pub time_limit_seconds: u32,
    pub(crate) colours: Colours,
    pub(crate) series: Series,
    /// On the server's front page.
    pub(crate) is_listed: bool,
    /// Of a match that is no challenge.
    size: Size,
    /// One for each seat.
    handicaps: Vec<Percent>,
    /// With one, the last seat is its rival's.
    challenge: Option<ChallengePlan>,
    /// A position to play on from, in place of a new map.
    position: Option<Start>,
}

impl Seating {
    /// As the settings have it: the people's seats first, then the bots'.
    pub fn new(settings: &HostSettings, random_seed: u64) -> Self {
        let open = std::iter::repeat_n(Holder::Open, settings.players.into());
        let mut holders: Vec<_> = open.chain(settings.bots.iter().copied().map(Holder::Bot)).collect();
        let mut teams: Vec<_> = settings.teams.iter().copied().map(TeamId).collect();
        if let Some(start) = &settings.start_from {
            (holders, teams) = (start.holders(), start.world.setup().teams.clone());
        }
        let team = |index: usize| teams.get(index).copied().unwrap_or(TeamId(index as u8 + 1));
        let mut seating = Self {
            seats: holders.iter().zip(0..).map(|(&holder, index)| Seat { team: team(index), holder }).collect(),
            map: settings.map.clone(),
            seed: settings.seed.unwrap_or(random_seed),
            time_limit_seconds: settings.rules.newest().time_limit_seconds,
            size: settings.size,
            handicaps: (0..holders.len())
                .map(|seat| settings.handicaps.get(seat).copied().unwrap_or_default())
                .collect(),
            colours: settings.colours,
            series: Series::default(),
            is_listed: false,
            challenge: None,
            position: settings.start_from.clone(),
        };
        if let Some(start) = &settings.start_from {
            seating.copy_terms_of(start.world.setup(), settings);
        }
        if let Some(challenge) = &settings.challenge {
            seating.seat_for_challenge(challenge, holders);
        }
        seating
    }

    /// As a room opens: on the map that the rotation has come to.
    pub(crate) fn at_opening(opening: &Opening, random_seed: u64) -> Self {
        let settings = &opening.settings;
        let seating = Self { is_listed: opening.is_listed, ..Self::new(settings, random_seed) };
        if settings.rotation.is_empty() {
            seating
        } else {
            Self { map: settings.map_at(opening.turn).clone(), ..seating }
        }
    }

    /// The settings from which [`Seating::new`] makes this seating again, except that the people's seats come first.
    pub fn to_settings(&self) -> HostSettings {
        let bot = |seat: &Seat| if let Holder::Bot(strategy) = seat.holder { Some(strategy) } else { None };
        let mut seats: Vec<_> = self.player_seats().iter().zip(&self.handicaps).collect();
        seats.sort_by_key(|(seat, _)| bot(seat).is_some());
        let bots: Vec<_> = seats.iter().filter_map(|(seat, _)| bot(seat)).collect();
        let mut settings = HostSettings {
            players: (seats.len() - bots.len()) as u8,
            bots,
            teams: seats.iter().map(|(seat, _)| seat.team.0).collect(),
            handicaps: seats.iter().map(|(_, handicap)| **handicap).collect(),
            map: self.map.clone(),
            size: self.size,
            challenge: self.challenge.clone(),
            seed: Some(self.seed),
            colours: self.colours,
            ..HostSettings::default()
        };
        settings.rules.set_time_limit(self.time_limit_seconds);
        settings
    }

    /// Takes the terms of a match that is resumed, so that its rematch is like it. A map that the server no longer has
    /// is not taken, and nor is such a challenge.
    pub(crate) fn copy_terms_of(&mut self, setup: &Setup, settings: &HostSettings) {
        self.challenge = setup.challenge.as_ref().and_then(|played| {
            let is_played = |plan: &&ChallengePlan| plan.name() == played.name && self.seats.len() <= plan.players + 1;
            settings.challenges().filter(is_played).last().cloned()
        });
        if let Some(map) = settings.maps().filter(|map| map.name() == setup.map.name()).last() {
            self.map = map.clone();
        }
        self.handicaps = (0..self.seats.len() as u8).map(|seat| setup.handicap(ColonyId(seat))).collect();
        self.size = setup.size.min(settings.max_size);
        (self.seed, self.time_limit_seconds) = (setup.seed, setup.rules.time_limit_seconds);
    }

    pub(crate) fn seat_of(&self, member: MemberId) -> Option<ColonyId> {
        Holder::Person(member).find_in(&self.seats)
    }

    /// None for a spectator.
    pub(crate) fn team_of(&self, member: MemberId) -> Option<TeamId> {
        self.seat_of(member).map(|colony| self.seats[colony.index()].team)
    }

    pub(crate) fn open_seat(&self) -> Option<ColonyId> {
        let is_open = |colony: &ColonyId| self.seats[colony.index()].holder == Holder::Open;
        let chosen = self.position.as_ref().map(|start| start.colony).filter(is_open);
        chosen.or_else(|| Holder::Open.find_in(&self.seats))
    }

    pub(crate) fn is_all_bots(&self) -> bool {
        self.seats.iter().all(|seat| matches!(seat.holder, Holder::Bot(_)))
    }

    pub(crate) fn sit(&mut self, member: MemberId, colony: ColonyId) -> Answer {
        if self.seat(colony)?.holder != Holder::Open {
            return Err("That seat is taken.");
        }
        self.stand(member);
        self.seat(colony)?.holder = Holder::Person(member);
        Ok(())
    }

    pub(crate) fn stand(&mut self, member: MemberId) {
        if let Some(colony) = self.seat_of(member) {
            self.seats[colony.index()].holder = Holder::Open;
        }
    }

    /// The terms that a lobby shows, if it plays this revision.
    pub fn terms(&self, settings: &HostSettings, revision: u32) -> Terms {
        let choice = |plan: &ChallengePlan| Choice { name: plan.challenge.title.clone(), about: plan.summary() };
        let has_handicaps = settings.has_later_rules() && self.challenge.is_none();
        let has_sizes = settings.sizes().count() > 1 && self.challenge.is_none();
        let position = self.position.as_ref().map(|start| &start.world);
        Terms {
            maps: settings.maps().map(Choice::from).collect(),
            map: settings.maps().position(|map| *map == self.map).unwrap_or_default() as u8,
            challenges: settings.challenges().map(choice).collect(),
            challenge: settings
                .challenges()
                .position(|it| Some(it) == self.challenge.as_ref())
                .map(|place| place as u8),
            handicaps: if has_handicaps { self.handicaps.clone() } else { Vec::new() },
            sizes: settings.sizes().filter(|_| has_sizes).map(Choice::from).collect(),
            size: if has_sizes { self.size as u8 } else { 0 },
            most_seats: self.most_seats() as u8,
            colours: self.colours,
            wins: self.series.wins(&self.seats),
            listed: settings.signboard.as_ref().map(|_| self.is_listed),
            first_tick: position.map_or(0, World::tick),
            setup: position.map(|world| world.setup().clone()).or_else(|| self.setup(settings, revision).ok()),
        }
    }

    /// As the front page shows it, with nobody in it yet.
    pub(crate) fn listing(&self, code: &MatchCode) -> ListedMatch {
        ListedMatch {
            code: code.clone(),
            map: self.challenge.as_ref().map_or(self.map.name(), |plan| &plan.challenge.title).into(),
            open_seats: self.seats.iter().filter(|seat| seat.holder == Holder::Open).count() as u8,
            ..ListedMatch::default()
        }
    }

    /// The revision of the rules that a position to play on from has fixed.
    pub(crate) fn fixed_revision(&self) -> Option<u32> {
        self.position.as_ref().map(|start| start.world.setup().revision)
    }

    /// The oldest revision that has all that was chosen.
    pub(crate) fn least_revision(&self) -> u32 {
        let is_even = self.handicaps.iter().all(|&income| income == Percent::EVEN);
        if self.challenge.is_none() && self.map.kind().is_some() && is_even && self.size == Size::Normal {
            1
        } else {
            2
        }
    }

    pub(crate) fn make_world(&mut self, settings: &HostSettings, revision: u32) -> Result<World, SetupError> {
        self.position.take().map_or_else(|| World::new(self.setup(settings, revision)?), |start| Ok(start.world))
    }

    fn setup(&self, settings: &HostSettings, revision: u32) -> Result<Setup, SetupError> {
        if let Some(challenge) = &self.challenge {
            return challenge.setup(self.player_seats().len(), self.seed);
        }
        let mut rules = settings.rules.of(revision);
        rules.time_limit_seconds = self.time_limit_seconds;
        let teams = self.seats.iter().map(|seat| seat.team).collect();
        Setup::generate_for(revision, rules, &self.map, teams, self.seed)?
            .with_handicaps(&self.handicaps)?
            .at_size(self.size)
    }

    /// Every seat but that of a challenge's rival.
    fn player_seats(&self) -> &[Seat] {
        &self.seats[..self.seats.len() - usize::from(self.challenge.is_some())]
    }

    fn most_seats(&self) -> usize {
        self.challenge.as_ref().map_or(MAX_COLONIES, |challenge| challenge.players + 1)
    }

    fn seat_for_challenge(&mut self, challenge: &ChallengePlan, holders: Vec<Holder>) {
        self.seats = holders.into_iter().map(|holder| Seat { team: PLAYERS, holder }).chain([SCRIPTED]).collect();
        self.handicaps = vec![Percent::EVEN; self.seats.len()];
        self.challenge = Some(challenge.clone());
    }

    fn seat(&mut self, colony: ColonyId) -> Answer<&mut Seat> {
        if self.challenge.is_some() && colony.index() == self.player_seats().len() {
            return Err("That is the seat of the challenge's rival.");
        }
        self.seats.get_mut(colony.index()).ok_or("There is no such seat.")
    }
}
