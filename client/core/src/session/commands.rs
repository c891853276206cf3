//! The player's commands, from being given until their tick has run. Each is applied once, whatever the network does.
//!
//! On one connection, numbers tell a repeat from a new command. Across connections the server remembers nothing, as
//! it may have restarted: the client looks for its commands in the log that it missed, and sends the rest anew.

use std::collections::VecDeque;
use std::time::Duration;

use antfront_format::protocol::{ClientDatagram, GameId, MAX_UNCONFIRMED_COMMANDS};
use antfront_sim::Command;
use web_time::Instant;

const SHORTEST_GAP: Duration = Duration::from_millis(10);
/// While a command has no receipt.
const REPEAT_GAP: Duration = Duration::from_millis(25);
/// With only ticks to acknowledge.
const IDLE_GAP: Duration = Duration::from_millis(100);

struct Given {
    command: Command,
    given_at: Instant,
    sent: Option<Sent>,
}

#[derive(Clone, Copy)]
struct Sent {
    /// On the connection that it was sent on.
    number: u32,
    /// The client had the log up to here, so the command can only be in a later tick.
    after_tick: u32,
}

pub(super) struct PendingCommands {
    waiting: VecDeque<Given>,
    /// The latest commands that were found in the log, by their numbers on this connection.
    confirmed: VecDeque<(u32, Command)>,
    next_number: u32,
    /// The server has the commands below this number.
    receipt: u32,
    /// The numbers are from an old connection, and the log has yet to show which of them got through.
    in_doubt: bool,
    sent_at: Instant,
    pub last_given_tick: u32,
    pub input_delay: Option<Duration>,
}

impl PendingCommands {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            waiting: VecDeque::new(),
            confirmed: VecDeque::new(),
            next_number: 0,
            receipt: 0,
            in_doubt: false,
            sent_at: now,
            last_given_tick: 0,
            input_delay: None,
        }
    }

    pub(super) fn pending(&self) -> impl DoubleEndedIterator<Item = Command> {
        self.waiting.iter().map(|given| given.command)
    }

    /// False if too many are waiting.
    pub(super) fn give(&mut self, now: Instant, tick: u32, command: Command) -> bool {
        let has_room = self.waiting.len() < MAX_UNCONFIRMED_COMMANDS;
        if has_room {
            self.waiting.push_back(Given { command, given_at: now, sent: None });
            self.last_given_tick = tick;
        }
        has_room
    }

    /// The log holds `command` for our colony at `tick`.
    pub(super) fn confirm(&mut self, now: Instant, tick: u32, command: Command) {
        let is_it = |given: &Given| given.command == command && given.sent.is_some_and(|sent| sent.after_tick < tick);
        if let Some(given) = self.take_first(is_it) {
            self.input_delay = Some(now.saturating_duration_since(given.given_at));
        }
    }

    pub(super) fn refused(&mut self, number: u32) {
        // A refusal can come after the tick of a later, equal command, which was then taken for this one.
        match self.confirmed.iter().find(|&&(confirmed, _)| confirmed == number) {
            Some(&(_, command)) => drop(self.take_first(|given| given.command == command && given.sent.is_some())),
            None => self.waiting.retain(|given| given.sent.is_none_or(|sent| sent.number != number)),
        }
        self.acknowledged(number.saturating_add(1));
    }

    fn take_first(&mut self, is_it: impl Fn(&Given) -> bool) -> Option<Given> {
        let given = self.waiting.remove(self.waiting.iter().position(is_it)?)?;
        self.confirmed.extend(given.sent.map(|sent| (sent.number, given.command)));
        self.confirmed.drain(..self.confirmed.len().saturating_sub(MAX_UNCONFIRMED_COMMANDS));
        Some(given)
    }

    pub(super) fn acknowledged(&mut self, count: u32) {
        self.receipt = self.receipt.max(count.min(self.next_number));
    }

    /// A new connection has entered the game.
    pub(super) fn doubt(&mut self) {
        self.in_doubt = true;
        (self.next_number, self.receipt) = (0, 0);
    }

    /// The missed log has been read, so whatever still waits did not get through.
    pub(super) fn resolve(&mut self) {
        self.in_doubt = false;
        self.confirmed.clear();
        self.waiting.iter_mut().for_each(|given| given.sent = None);
    }

    pub(super) fn clear(&mut self) {
        self.waiting.clear();
    }

    pub(super) fn deadline(&self) -> Instant {
        let has_new = !self.in_doubt && self.waiting.back().is_some_and(|given| given.sent.is_none());
        let has_unreceipted = self.unreceipted().next().is_some();
        self.sent_at
            + if has_new {
                SHORTEST_GAP
            } else if has_unreceipted {
                REPEAT_GAP
            } else {
                IDLE_GAP
            }
    }

    /// The datagram to send now, if one is due.
    pub(super) fn datagram(&mut self, now: Instant, game: GameId, ticks_received: u32) -> Option<ClientDatagram> {
        if now < self.deadline() {
            return None;
        }
        self.sent_at = now;
        for given in self.waiting.iter_mut().filter(|given| given.sent.is_none() && !self.in_doubt) {
            given.sent = Some(Sent { number: self.next_number, after_tick: ticks_received });
            self.next_number += 1;
        }
        let commands: Vec<_> = self.unreceipted().collect();
        let first_command = self.next_number - commands.len() as u32;
        Some(ClientDatagram { game: game.tag(), ticks_received, first_command, commands })
    }

    fn unreceipted(&self) -> impl Iterator<Item = Command> {
        let lacks_receipt =
            |given: &&Given| !self.in_doubt && given.sent.is_some_and(|sent| sent.number >= self.receipt);
        self.waiting.iter().filter(lacks_receipt).map(|given| given.command)
    }
}

#[cfg(test)]
mod tests {
    use antfront_sim::Caste;

    use super::*;

    #[test]
    fn nothing_stays_pending_when_refusals_come_after_the_tick_of_an_equal_command() {
        let (now, shut) = (Instant::now(), Command::Door { chamber: Caste::Soldier, toward: None });
        let mut commands = PendingCommands::new(now);
        (0..3).for_each(|_| assert!(commands.give(now, 0, shut)));
        assert_eq!(commands.datagram(now + IDLE_GAP, GameId(0), 0).unwrap().commands.len(), 3);
        commands.confirm(now, 1, shut);
        commands.refused(0);
        commands.refused(1);
        assert_eq!(commands.pending().count(), 0);
    }
}
