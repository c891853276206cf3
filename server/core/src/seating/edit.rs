//! The changes that a lobby can make to its seating, and why each may be refused.

use antfront_format::protocol::{Holder, LobbyEdit, Seat};
use antfront_sim::challenge::{ChallengePlan, PLAYERS, RIVAL};
use antfront_sim::rules::MAX_TIME_LIMIT_SECONDS;
use antfront_sim::{ColonyId, HANDICAPS, MAX_COLONIES, Percent, TeamId};

use super::Seating;
use crate::output::Answer;
use crate::settings::HostSettings;

impl Seating {
    pub fn edit(&mut self, edit: LobbyEdit, settings: &HostSettings) -> Answer {
        use LobbyEdit::{Handicap, ListedMap, Map, Team, TimeLimit};
        match edit {
            Map(_) | ListedMap(_) | TimeLimit(_) | Team(..) | Handicap(..) | LobbyEdit::Size(_)
                if self.challenge.is_some() =>
            {
                return Err("A challenge has its own map, size, teams, incomes and time limit.");
            }
            Map(kind) => self.map = kind.into(),
            ListedMap(place) => self.map = settings.maps().nth(place.into()).ok_or("There is no such map.")?.clone(),
            LobbyEdit::Challenge(Some(place)) => {
                self.choose_challenge(settings.challenges().nth(place.into()).ok_or("There is no such challenge.")?)?;
            }
            LobbyEdit::Challenge(None) => self.give_up_challenge(),
            LobbyEdit::Size(place) => {
                self.size = settings.sizes().nth(place.into()).ok_or("This server does not allow that size.")?
            }
            LobbyEdit::Seed(seed) => self.seed = seed,
            TimeLimit(limit @ 1..=MAX_TIME_LIMIT_SECONDS) => self.time_limit_seconds = limit,
            TimeLimit(_) => return Err("The time limit is from one second to two hours."),
            LobbyEdit::AddSeat => self.add_seat()?,
            LobbyEdit::RemoveSeat(_) if self.seats.len() <= 2 => return Err("A match needs at least two seats."),
            LobbyEdit::RemoveSeat(colony) => {
                self.unoccupied_seat(colony)?;
                self.seats.remove(colony.index());
                self.handicaps.remove(colony.index());
                self.colours.remove(colony);
            }
            LobbyEdit::Bot(colony, bot) => self.unoccupied_seat(colony)?.holder = bot.map_or(Holder::Open, Holder::Bot),
            Team(colony, team) if (1..=MAX_COLONIES as u8).contains(&team.0) => self.seat(colony)?.team = team,
            Team(..) => return Err("Teams are numbered from one to eight."),
            Handicap(..) if !settings.has_later_rules() => return Err("This server's rules have no handicaps."),
            Handicap(colony, income) if HANDICAPS.contains(&income) => {
                *self.handicaps.get_mut(colony.index()).ok_or("There is no such seat.")? = income;
            }
            Handicap(..) => return Err("A seat's income is from 25% to 400%."),
            LobbyEdit::Colour(colony, colour) => self.set_colour(colony, colour)?,
            LobbyEdit::Listed(_) if settings.signboard.is_none() => return Err("This server has no front page."),
            LobbyEdit::Listed(is_listed) => self.is_listed = is_listed,
        }
        // Any other change makes it a new match, which no longer goes on from the replay.
        if !matches!(edit, LobbyEdit::Bot(..) | LobbyEdit::Colour(..) | LobbyEdit::Listed(_)) {
            self.position = None;
        }
        Ok(())
    }

    fn set_colour(&mut self, colony: ColonyId, colour: u8) -> Answer {
        self.seat(colony)?;
        let wearer = self.colours.wearer(colour).ok_or("There is no such colour.")?;
        if wearer != colony && self.seats.get(wearer.index()).is_some_and(|it| matches!(it.holder, Holder::Person(_))) {
            return Err("Someone else has that colour.");
        }
        self.colours.swap(colony, wearer);
        Ok(())
    }

    fn add_seat(&mut self) -> Answer {
        let (place, team) = match self.challenge {
            Some(_) if self.seats.len() >= self.most_seats() => return Err("This challenge takes no more players."),
            None if self.seats.len() >= self.most_seats() => return Err("A match has at most eight seats."),
            Some(_) => (self.player_seats().len(), PLAYERS),
            None => (self.seats.len(), self.unused_team()),
        };
        self.seats.insert(place, Seat { team, holder: Holder::Open });
        self.handicaps.insert(place, Percent::EVEN);
        Ok(())
    }

    /// The people keep their seats, and as many others stay open as there is room for. The bots were rivals, and go.
    fn choose_challenge(&mut self, challenge: &ChallengePlan) -> Answer {
        let holders = || self.seats.iter().map(|seat| seat.holder);
        let mut kept: Vec<_> = holders().filter(|holder| matches!(holder, Holder::Person(_))).collect();
        if kept.len() > challenge.players {
            return Err("More people have seats than that challenge takes. Some can watch.");
        }
        let open = holders().filter(|&holder| holder == Holder::Open).count();
        kept.resize((kept.len() + open).clamp(1, challenge.players), Holder::Open);
        self.seat_for_challenge(challenge, kept);
        Ok(())
    }

    /// Each plays for itself again. The rival's seat goes, unless a match needs it.
    fn give_up_challenge(&mut self) {
        if self.challenge.take().is_some() {
            self.seats.pop();
            self.seats.resize(self.seats.len().max(2), Seat { team: RIVAL, holder: Holder::Open });
            self.seats.iter_mut().zip(1..).for_each(|(seat, team)| seat.team = TeamId(team));
            self.handicaps.truncate(self.seats.len());
        }
    }

    fn unoccupied_seat(&mut self, colony: ColonyId) -> Answer<&mut Seat> {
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
