//! From the lobby into a game, and back for the rematch.

use antfront_format::protocol::{Dismissal, GameId, Holder, MemberId, ReplayKey};
use antfront_format::replay::End;
use antfront_sim::Setup;
use antfront_sim::bots::Strategy;
use web_time::Instant;

use super::finished::{FinishedGame, Unaware};
use super::state::{NextGame, Room};
use crate::game::{Entrant, Game, GameSettings};
use crate::line_up::{Contestant, LineUp};
use crate::output::{Report, RoomEvent, RoomWrite};
use crate::seating::Seating;

impl Room {
    pub(super) fn start_if_ready(&mut self, now: Instant) {
        let may_start = matches!(self.next_game, NextGame::First | NextGame::Rematch);
        if self.game.is_some() || !may_start || !self.everyone_is_ready() {
            return;
        }
        let revision = self.revision().revision;
        let world = match self.seating.make_world(&self.settings, revision) {
            Ok(world) => world,
            Err(error) => {
                self.next_game = NextGame::Impossible;
                return self.announce(format!("The match cannot start: {error}"));
            }
        };
        self.note_line_up(world.setup());
        let id = GameId(self.outside.random());
        let settings = self.game_settings(id, self.settings.speed);
        let mut game = Game::start(now, settings, &self.opening.code, self.outside.unix_seconds_at(now), world);
        let is_for_people = |member| self.roster.people.get(&member).is_some_and(|person| !person.identity.one_game);
        if self.seating.seats.iter().any(|seat| matches!(seat.holder, Holder::Person(it) if is_for_people(it))) {
            game.count_down(now, self.settings.countdown_seconds);
        }
        self.out.write(RoomWrite::NewReplay);
        game.write(&mut self.out);
        self.game = Some(game);
        self.next_game = NextGame::Rematch;
        self.save();
        self.out.event(RoomEvent::Started);

        self.roster.make_everyone_unready();
        self.send_lobby();
        self.published.next_summary = now;
        for member in self.roster.members(|_, _| true) {
            self.bring_into_game(now, member);
        }
    }

    /// Gives the key that the shell has made for the replay of the game, which may have just ended.
    pub fn share_replay(&mut self, key: ReplayKey) {
        if let Some(game) = self.game.as_mut().or(self.finished.as_mut().map(|finished| &mut finished.game)) {
            game.share_replay(key, &mut self.out);
        }
    }

    /// For someone who is in the room already.
    pub(super) fn bring_into_game(&mut self, now: Instant, member: MemberId) {
        let Some(person) = self.roster.people.get(&member).filter(|person| !person.departing) else { return };
        let Some((game, peer)) = self.game.as_mut().zip(person.peer()) else { return };
        // Spectators do not hold a lobby back, so one may lack the rules that it has settled on.
        if person.revision < Some(game.revision()) {
            return self.remove(member, Some(Dismissal::NewerRules));
        }
        if let Some(finished) = &mut self.finished {
            finished.game.disconnect(peer);
        }
        game.enter(now, peer, member, None, &mut self.out);
    }

    fn everyone_is_ready(&self) -> bool {
        let is_ready = |member: MemberId| self.roster.people.get(&member).is_some_and(|person| person.ready);
        if self.seating.is_all_bots() {
            let is_unattended = self.settings.players == 0 && self.next_game == NextGame::First;
            return is_unattended || self.roster.owner().is_some_and(is_ready);
        }
        self.seating.seats.iter().all(|seat| match seat.holder {
            Holder::Open => false,
            Holder::Person(member) => is_ready(member),
            Holder::Bot(_) => true,
        })
    }

    pub(super) fn game_settings(&self, id: GameId, speed: f64) -> GameSettings {
        GameSettings {
            id,
            speed,
            entrants: self.entrants(),
            colours: self.seating.colours,
            limits: self.settings.limits,
        }
    }

    pub(super) fn entrants(&self) -> Vec<Entrant> {
        let person = |member| Some(Entrant::Person { member, name: self.roster.name_of(member)?.to_owned() });
        let entrants = self.seating.seats.iter().map(|seat| match seat.holder {
            Holder::Person(member) => person(member),
            Holder::Bot(strategy) => Some(Entrant::Bot(strategy)),
            // Its player was kicked during the game.
            Holder::Open => None,
        });
        entrants.map(|entrant| entrant.unwrap_or(Entrant::Bot(Entrant::STAND_IN))).collect()
    }

    /// Notes who plays. It is done at the start, since a player who is banned later leaves no trace in the room.
    pub(super) fn note_line_up(&mut self, setup: &Setup) {
        let contestant = |(entrant, &team)| match entrant {
            Entrant::Bot(strategy) => Contestant { name: Strategy::name(strategy).into(), key: None, team, bot: true },
            Entrant::Person { member, name } => {
                Contestant { name, key: self.roster.people.get(&member).map(|it| it.identity.key), team, bot: false }
            }
        };
        let mut players: Vec<_> = self.entrants().into_iter().zip(&setup.teams).map(contestant).collect();
        if let Some((challenge, rival)) = setup.challenge.as_ref().zip(players.last_mut()) {
            rival.name.clone_from(&challenge.rival);
        }
        self.line_up = LineUp { map: setup.map.name().into(), players, is_listed: self.seating.is_listed };
    }

    pub(super) fn finish_if_over(&mut self, now: Instant) {
        let Some((end, game)) = self.game.as_mut().and_then(|game| Some((game.end()?, game))) else { return };
        game.write(&mut self.out);
        for news in game.take_news() {
            self.announce(news);
        }
        self.out.event(RoomEvent::Ended(end));
        self.return_to_lobby(now, end, true);
    }

    /// Gives out the result, and makes the room a lobby again: the same seats, with a new seed.
    pub(super) fn return_to_lobby(&mut self, now: Instant, end: End, is_news: bool) {
        let Some(mut game) = self.game.take() else { return };
        if let Some(winner) = end.winner {
            self.seating.series.count(&self.seating.seats, winner);
        }
        let mut unaware = Vec::new();
        for (&member, person) in self.roster.people.iter_mut().filter(|(_, person)| !person.departing) {
            let since = if person.link.is_some() { now } else { person.away_since };
            if !person.quit {
                unaware.push(Unaware { member, token: person.identity.token, since });
            }
            person.active_at = now;
            if person.identity.one_game {
                person.departing = true;
                self.seating.stand(member);
            }
        }
        self.seating.seed = self.outside.seed();
        // A lobby that has chosen a map from outside the rotation keeps it.
        if let Some(played) = self.settings.rotation.iter().position(|map| *map == self.seating.map) {
            self.opening.turn = played + 1;
            self.seating.map = self.settings.map_at(played + 1).clone();
        }
        self.reset_seating_if_deserted();
        self.active_at = now;
        self.published.next_summary = now;
        self.published.lobby_is_stale = true;
        self.send_lobby();
        game.announce_end(end, &mut self.out);
        let earlier = self.finished.replace(FinishedGame::new(game, unaware, is_news));
        if earlier.is_some_and(|earlier| earlier.is_news && !earlier.is_settled()) {
            self.out.report(Report::Settled);
        }
    }

    pub(super) fn tend_finished_game(&mut self, now: Instant) {
        let Some(finished) = &mut self.finished else { return };
        finished.game.poll(now, &mut self.out);
        if finished.settle(now, |member| self.roster.people.get(&member).is_some_and(|person| person.link.is_some())) {
            // What is saved now belongs to the next game, if one has begun.
            if self.game.is_none() {
                self.out.write(RoomWrite::Forget);
            }
            if finished.is_news {
                self.out.report(Report::Settled);
            }
        }
        self.finished.take_if(|finished| !finished.is_needed());
    }

    /// Strangers who come next find the server's own defaults, not what the last people left.
    pub(super) fn reset_seating_if_deserted(&mut self) {
        let is_deserted = self.roster.lapsed.is_empty() && self.roster.people.values().all(|person| person.departing);
        if self.game.is_none() && is_deserted {
            self.seating = Seating::at_opening(&self.opening, self.outside.seed());
            self.try_starting_again();
        }
    }

    /// For when the seating has changed.
    pub(super) fn try_starting_again(&mut self) {
        if self.next_game == NextGame::Impossible {
            self.next_game = NextGame::Rematch;
        }
    }
}
