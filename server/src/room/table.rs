//! The seats and the map of a room's next game.

use antfront_format::protocol::{Holder, LobbyEdit, MemberId, Seat};
use antfront_sim::rules::MAX_TIME_LIMIT_SECONDS;
use antfront_sim::{ColonyId, MAX_COLONIES, MapKind, Setup, SetupError, TeamId, World};

use crate::config::Config;

pub(super) struct Table {
    pub seats: Vec<Seat>,
    pub map: MapKind,
    pub seed: u64,
    pub time_limit_seconds: u32,
    /// A position to play on from, in place of a new map.
    position: Option<World>,
}

impl Table {
    /// As the configuration has it: the people's seats first, then the bots'.
    pub(super) fn new(config: &Config, random_seed: u64) -> Self {
        let open = std::iter::repeat_n(Holder::Open, config.players.into());
        let mut holders: Vec<_> = open.chain(config.bots.iter().copied().map(Holder::Bot)).collect();
        let mut teams: Vec<_> = config.teams.iter().copied().map(TeamId).collect();
        if let Some(start) = &config.start_from {
            // Moves the one open seat from the front to the chosen colony.
            holders.get_mut(..=start.colony.index()).into_iter().for_each(|front| front.rotate_left(1));
            teams.clone_from(&start.world.setup().teams);
        }
        let team = |index: usize| teams.get(index).copied().unwrap_or(TeamId(index as u8 + 1));
        Self {
            seats: holders.into_iter().enumerate().map(|(index, holder)| Seat { team: team(index), holder }).collect(),
            map: config.map,
            seed: config.seed.unwrap_or(random_seed),
            time_limit_seconds: config.rules.time_limit_seconds,
            position: config.start_from.as_ref().map(|start| start.world.clone()),
        }
    }

    pub(super) fn seat_of(&self, member: MemberId) -> Option<ColonyId> {
        Holder::Person(member).find_in(&self.seats)
    }

    /// None for a spectator.
    pub(super) fn team_of(&self, member: MemberId) -> Option<TeamId> {
        self.seat_of(member).map(|colony| self.seats[colony.index()].team)
    }

    pub(super) fn open_seat(&self) -> Option<ColonyId> {
        Holder::Open.find_in(&self.seats)
    }

    pub(super) fn is_all_bots(&self) -> bool {
        self.seats.iter().all(|seat| matches!(seat.holder, Holder::Bot(_)))
    }

    pub(super) fn sit(&mut self, member: MemberId, colony: ColonyId) -> Result<(), &'static str> {
        if self.seat(colony)?.holder != Holder::Open {
            return Err("That seat is taken.");
        }
        self.stand(member);
        self.seat(colony)?.holder = Holder::Person(member);
        Ok(())
    }

    pub(super) fn stand(&mut self, member: MemberId) {
        if let Some(colony) = self.seat_of(member) {
            self.seats[colony.index()].holder = Holder::Open;
        }
    }

    pub(super) fn edit(&mut self, edit: LobbyEdit) -> Result<(), &'static str> {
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

    pub(super) fn make_world(&mut self, config: &Config) -> Result<World, SetupError> {
        if let Some(world) = self.position.take() {
            return Ok(world);
        }
        let mut rules = config.rules.clone();
        rules.time_limit_seconds = self.time_limit_seconds;
        World::new(Setup::generate(rules, self.map, self.seats.iter().map(|seat| seat.team).collect(), self.seed)?)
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
