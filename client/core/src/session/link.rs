//! When to dial, and when to give up.

use std::time::Duration;

use web_time::Instant;

use crate::problem::Problem;
use crate::view::Link;

const FIRST_JOIN_PATIENCE: Duration = Duration::from_secs(10);
const REJOIN_PATIENCE: Duration = Duration::from_secs(120);
/// QUIC backs off within an attempt, so a fresh one is the quickest way to notice that the link is back.
const REDIAL_GAP: Duration = Duration::from_millis(750);
/// A poll that is this late comes after a sleep: a locked phone, a closed lid or a hidden tab.
const OVERSLEPT: Duration = Duration::from_secs(2);

pub(super) enum Phase {
    Dialling {
        next_dial: Instant,
    },
    /// Connected, and waiting for the welcome.
    Joining,
    Online,
    Closed(Problem),
}

pub(super) struct LinkState {
    pub phase: Phase,
    /// The server has welcomed us before.
    pub has_place: bool,
    give_up_at: Instant,
    dialled_at: Option<Instant>,
    polled_at: Instant,
}

impl LinkState {
    pub(super) fn new(now: Instant) -> Self {
        let phase = Phase::Dialling { next_dial: now };
        Self { phase, has_place: false, give_up_at: now + FIRST_JOIN_PATIENCE, dialled_at: None, polled_at: now }
    }

    pub(super) fn is_online(&self) -> bool {
        matches!(self.phase, Phase::Online)
    }

    pub(super) fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Closed(_))
    }

    pub(super) fn welcomed(&mut self) {
        self.phase = Phase::Online;
        self.has_place = true;
    }

    pub(super) fn lost(&mut self, now: Instant) {
        if self.is_online() {
            (self.give_up_at, self.polled_at) = (now + REJOIN_PATIENCE, now);
        }
        if !self.is_closed() {
            self.phase = Phase::Dialling { next_dial: self.dialled_at.map_or(now, |last| last + REDIAL_GAP) };
        }
    }

    pub(super) fn dial_at_once(&mut self, now: Instant) {
        self.dialled_at = None;
        self.lost(now);
    }

    /// Time asleep does not count, since nothing was tried in it.
    pub(super) fn has_given_up(&mut self, now: Instant) -> bool {
        let gap = now.saturating_duration_since(std::mem::replace(&mut self.polled_at, now));
        if gap > OVERSLEPT {
            self.give_up_at += gap;
        }
        matches!(self.phase, Phase::Dialling { .. } | Phase::Joining) && now >= self.give_up_at
    }

    pub(super) fn should_dial(&mut self, now: Instant) -> bool {
        let is_due = matches!(self.phase, Phase::Dialling { next_dial } if now >= next_dial);
        if is_due {
            self.phase = Phase::Dialling { next_dial: now + REDIAL_GAP };
            self.dialled_at = Some(now);
        }
        is_due
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Dialling { next_dial } => Some(next_dial.min(self.give_up_at)),
            // Often enough that waiting is not taken for sleep.
            Phase::Joining => Some(self.give_up_at.min(self.polled_at + REDIAL_GAP)),
            Phase::Online | Phase::Closed(_) => None,
        }
    }

    pub(super) fn view(&self, now: Instant) -> Link {
        match &self.phase {
            Phase::Online => Link::Online,
            Phase::Closed(problem) => Link::Closed(problem.clone()),
            _ if !self.has_place => Link::Connecting,
            _ => Link::Reconnecting { seconds_left: self.give_up_at.saturating_duration_since(now).as_secs() as u32 },
        }
    }
}
