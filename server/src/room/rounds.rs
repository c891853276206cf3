//! From the lobby into a game, and back for the rematch.

use std::time::Instant;

use antfront_format::protocol::{GameId, Holder, MemberId};
use antfront_format::replay::End;

use super::aftermath::{Aftermath, Unaware};
use super::table::Table;
use super::{Report, Room, RoomOutput};
use crate::game::{Game, Pilot, Terms};

impl Room {
    pub(super) fn start_if_ready(&mut self, now: Instant) {
        if self.game.is_some() || self.closing || self.cannot_start || !self.everyone_is_ready() {
            return;
        }
        let world = match self.table.make_world(&self.config) {
            Ok(world) => world,
            Err(error) => {
                self.cannot_start = true;
                return self.announce(format!("The match cannot start: {error}"));
            }
        };
        let id = GameId(self.outside.random());
        let terms = Terms { id, speed: self.config.speed, pilots: self.pilots(), limits: self.config.limits };
        let started_unix = self.outside.unix_seconds + now.saturating_duration_since(self.outside.now).as_secs() as i64;
        let mut game = Game::start(now, terms, &self.opening.code, started_unix, world);
        self.out.push(RoomOutput::NewReplay);
        game.write(&mut self.out);
        self.game = Some(game);
        self.has_played = true;
        self.save();
        self.out.push(RoomOutput::Started);

        self.people.values_mut().for_each(|person| person.ready = false);
        self.send_lobby();
        self.next_summary = now;
        for (&member, person) in self.people.iter().filter(|(_, person)| !person.departing) {
            if let (Some(game), Some(peer)) = (&mut self.game, person.peer()) {
                self.aftermath.iter_mut().for_each(|aftermath| aftermath.game.disconnect(peer));
                game.enter(now, peer, member, None, &mut self.out);
            }
        }
    }

    fn everyone_is_ready(&self) -> bool {
        let is_ready = |member: MemberId| self.people.get(&member).is_some_and(|person| person.ready);
        if self.table.is_all_bots() {
            return (self.config.players == 0 && !self.has_played) || self.owner().is_some_and(is_ready);
        }
        self.table.seats.iter().all(|seat| match seat.holder {
            Holder::Open => false,
            Holder::Person(member) => is_ready(member),
            Holder::Bot(_) => true,
        })
    }

    pub(super) fn pilots(&self) -> Vec<Pilot> {
        let person = |member| Some(Pilot::Person { member, name: self.people.get(&member)?.identity.name.clone() });
        let pilots = self.table.seats.iter().map(|seat| match seat.holder {
            Holder::Person(member) => person(member),
            Holder::Bot(strategy) => Some(Pilot::Bot(strategy)),
            // Its player was kicked during the game.
            Holder::Open => None,
        });
        pilots.map(|pilot| pilot.unwrap_or(Pilot::Bot(Pilot::STAND_IN))).collect()
    }

    pub(super) fn finish_if_over(&mut self, now: Instant) {
        let Some((end, game)) = self.game.as_mut().and_then(|game| Some((game.end()?, game))) else { return };
        game.write(&mut self.out);
        self.out.push(RoomOutput::Ended(end));
        self.return_to_lobby(now, end, true);
    }

    /// Gives out the result, and makes the room a lobby again: the same seats, with a new seed.
    pub(super) fn return_to_lobby(&mut self, now: Instant, end: End, is_news: bool) {
        let Some(mut game) = self.game.take() else { return };
        let mut unaware = Vec::new();
        for (&member, person) in self.people.iter_mut().filter(|(_, person)| !person.departing) {
            let since = if person.link.is_some() { now } else { person.away_since };
            unaware.extend((!person.quit).then_some(Unaware { member, token: person.identity.token, since }));
            if person.identity.one_game {
                person.departing = true;
                self.table.stand(member);
            }
        }
        self.table.seed = self.outside.seed();
        self.reset_table_if_deserted();
        self.active_at = now;
        self.next_summary = now;
        self.send_lobby();
        game.announce_end(end, &mut self.out);
        let earlier = self.aftermath.replace(Aftermath::new(game, unaware, is_news));
        if earlier.is_some_and(|earlier| earlier.is_news && !earlier.is_settled()) {
            self.out.push(RoomOutput::Report(Report::Settled));
        }
    }

    pub(super) fn tend_aftermath(&mut self, now: Instant) {
        let Some(aftermath) = &mut self.aftermath else { return };
        aftermath.game.poll(now, &mut self.out);
        if aftermath.settle(now, |member| self.people.get(&member).is_some_and(|person| person.link.is_some())) {
            // What is saved now belongs to the next game, if one has begun.
            if self.game.is_none() {
                self.out.push(RoomOutput::Forget);
            }
            if aftermath.is_news {
                self.out.push(RoomOutput::Report(Report::Settled));
            }
        }
        self.aftermath.take_if(|aftermath| !aftermath.is_needed());
    }

    /// Strangers who come next find the server's own defaults, not what the last people left.
    pub(super) fn reset_table_if_deserted(&mut self) {
        if self.game.is_none() && self.people.values().all(|person| person.departing) {
            self.table = Table::new(&self.config, self.outside.seed());
            self.cannot_start = false;
        }
    }
}
