//! The seats and the map of a room's next game.

use antfront_format::protocol::{Holder, LobbyEdit, MemberId, Seat};
use antfront_sim::rules::MAX_TIME_LIMIT_SECONDS;
use antfront_sim::{ColonyId, MAX_COLONIES, MapKind, Setup, SetupError, TeamId, World};

use crate::settings::HostSettings;

#[derive(Clone, Debug)]
pub struct Seating {
    pub seats: Vec<Seat>,
    pub map: MapKind,
    pub seed: u64,
    pub time_limit_seconds: u32,
    /// A position to play on from, in place of a new map.
    position: Option<World>,
}

impl Seating {
    /// As the settings have it: the people's seats first, then the bots'.
    pub fn new(settings: &HostSettings, random_seed: u64) -> Self {
        let open = std::iter::repeat_n(Holder::Open, settings.players.into());
        let mut holders: Vec<_> = open.chain(settings.bots.iter().copied().map(Holder::Bot)).collect();
        let mut teams: Vec<_> = settings.teams.iter().copied().map(TeamId).collect();
        if let Some(start) = &settings.start_from {
            // Moves the one open seat from the front to the chosen colony.
            if let Some(front) = holders.get_mut(..=start.colony.index()) {
                front.rotate_left(1);
            }
            teams.clone_from(&start.world.setup().teams);
        }
        let team = |index: usize| teams.get(index).copied().unwrap_or(TeamId(index as u8 + 1));
        Self {
            seats: holders.into_iter().enumerate().map(|(index, holder)| Seat { team: team(index), holder }).collect(),
            map: settings.map,
            seed: settings.seed.unwrap_or(random_seed),
            time_limit_seconds: settings.rules.newest().time_limit_seconds,
            position: settings.start_from.as_ref().map(|start| start.world.clone()),
        }
    }

    /// Settings that give this seating, but for putting the people's seats first.
    pub fn to_settings(&self) -> HostSettings {
        let bot = |seat: &Seat| if let Holder::Bot(strategy) = seat.holder { Some(strategy) } else { None };
        let (bots, people): (Vec<Seat>, Vec<Seat>) = self.seats.iter().partition(|seat| bot(seat).is_some());
        let mut settings = HostSettings {
            players: people.len() as u8,
            bots: bots.iter().filter_map(bot).collect(),
            teams: people.iter().chain(&bots).map(|seat| seat.team.0).collect(),
            map: self.map,
            seed: Some(self.seed),
            ..HostSettings::default()
        };
        settings.rules.set_time_limit(self.time_limit_seconds);
        settings
    }

    pub fn seat_of(&self, member: MemberId) -> Option<ColonyId> {
        Holder::Person(member).find_in(&self.seats)
    }

    /// None for a spectator.
    pub fn team_of(&self, member: MemberId) -> Option<TeamId> {
        self.seat_of(member).map(|colony| self.seats[colony.index()].team)
    }

    pub fn open_seat(&self) -> Option<ColonyId> {
        Holder::Open.find_in(&self.seats)
    }

    pub fn is_all_bots(&self) -> bool {
        self.seats.iter().all(|seat| matches!(seat.holder, Holder::Bot(_)))
    }

    pub fn sit(&mut self, member: MemberId, colony: ColonyId) -> Result<(), &'static str> {
        if self.seat(colony)?.holder != Holder::Open {
            return Err("That seat is taken.");
        }
        self.stand(member);
        self.seat(colony)?.holder = Holder::Person(member);
        Ok(())
    }

    pub fn stand(&mut self, member: MemberId) {
        if let Some(colony) = self.seat_of(member) {
            self.seats[colony.index()].holder = Holder::Open;
        }
    }

    pub fn edit(&mut self, edit: LobbyEdit) -> Result<(), &'static str> {
        match edit {
            LobbyEdit::Map(map) => self.map = map,
            LobbyEdit::Seed(seed) => self.seed = seed,
            LobbyEdit::TimeLimit(limit @ 1..=MAX_TIME_LIMIT_SECONDS) => self.time_limit_seconds = limit,
            LobbyEdit::TimeLimit(_) => return Err("The time limit is from one second to two hours."),
            LobbyEdit::AddSeat if self.seats.len() >= MAX_COLONIES => return Err("A match has at most eight seats."),
            LobbyEdit::AddSeat => self.seats.push(Seat { team: self.unused_team(), holder: Holder::Open }),
            LobbyEdit::RemoveSeat(_) if self.seats.len() <= 2 => return Err("A match needs at least two seats."),
            LobbyEdit::RemoveSeat(colony) => {
                self.unoccupied_seat(colony)?;
                self.seats.remove(colony.index());
            }
            LobbyEdit::Bot(colony, bot) => self.unoccupied_seat(colony)?.holder = bot.map_or(Holder::Open, Holder::Bot),
            LobbyEdit::Team(colony, team) if (1..=MAX_COLONIES as u8).contains(&team.0) => {
                self.seat(colony)?.team = team
            }
            LobbyEdit::Team(..) => return Err("Teams are numbered from one to eight."),
        }
        self.position = None;
        Ok(())
    }

    /// The revision of the rules that a position to play on from has fixed.
    pub(crate) fn fixed_revision(&self) -> Option<u32> {
        self.position.as_ref().map(|world| world.setup().revision)
    }

    pub(crate) fn make_world(&mut self, settings: &HostSettings, revision: u32) -> Result<World, SetupError> {
        if let Some(world) = self.position.take() {
            return Ok(world);
        }
        let mut rules = settings.rules.of(revision);
        rules.time_limit_seconds = self.time_limit_seconds;
        let teams = self.seats.iter().map(|seat| seat.team).collect();
        World::new(Setup::generate_for(revision, rules, self.map, teams, self.seed)?)
    }

    fn seat(&mut self, colony: ColonyId) -> Result<&mut Seat, &'static str> {
        self.seats.get_mut(colony.index()).ok_or("There is no such seat.")
    }

    fn unoccupied_seat(&mut self, colony: ColonyId) -> Result<&mut Seat, &'static str> {
        match self.seat(colony)? {
            Seat { holder: Holder::Person(_), .. } => {
                Err("Someone is in that seat. They can move, or you can kick them.")
            }
            seat => Ok(seat),
        }
    }

    fn unused_team(&self) -> TeamId {
        let mut teams = (1..=MAX_COLONIES as u8).map(TeamId);
        teams.find(|&team| self.seats.iter().all(|seat| seat.team != team)).unwrap_or(TeamId(1))
    }
}
