//! What players decide besides their commands: to pause, to stop for the day, and to resign.

use antfront_format::protocol::{Control, MemberId};
use antfront_format::replay::Note;
use antfront_sim::ColonyId;
use web_time::Instant;

use super::park_votes::ParkVotes;
use super::state::Game;
use crate::output::{Answer, Outputs};

impl Game {
    pub(crate) fn vote_pause(&mut self, now: Instant, member: MemberId, for_pause: bool) -> Answer {
        let colony = self.playing(member).ok_or("Only players can vote to pause.")?;
        if let Some(waiting) = &mut self.waiting {
            waiting.vote(member, for_pause);
            self.stop_waiting_if_ready();
            return Ok(());
        }
        if for_pause && self.pause.is_spent() {
            return Err("This match has used up its time for pauses.");
        }
        self.pause.cast(now, member, for_pause);
        self.count_pause_votes(now, Some(colony));
        Ok(())
    }

    pub(crate) fn vote_park(&mut self, now: Instant, member: MemberId, to_park: bool) -> Answer {
        let colony = self.playing(member).filter(|&colony| self.world.colony(colony).is_alive());
        let colony = colony.ok_or("Only those who are still playing can stop the match.")?;
        let is_first = to_park && self.park_votes.is_empty();
        self.park_votes.cast(now, member, to_park);
        self.count_park_votes(now);
        if is_first && !self.wants_to_park() {
            let name = &self.controllers[colony.index()].name;
            self.news.push(format!("{name} would like to stop, and finish another day. It takes every player's vote."));
        }
        Ok(())
    }

    pub(crate) fn wants_to_park(&self) -> bool {
        self.end.is_none() && self.park_votes.have_carried()
    }

    pub(crate) fn forget_park_votes(&mut self) {
        self.park_votes = ParkVotes::default();
    }

    /// Writes all that is unwritten, so that the game can go on from exactly this tick.
    pub(crate) fn park(&mut self, out: &mut Outputs) {
        if !self.pause.is_paused() && !self.is_waiting_after_parking() {
            self.log.note(Note::Paused { colony: None });
        }
        self.log.flush();
        self.write(out);
    }

    pub(crate) fn resign(&mut self, now: Instant, member: MemberId) -> Answer {
        let colony = self.playing(member).ok_or("You have no colony to resign.")?;
        let controller = &mut self.controllers[colony.index()];
        controller.control = Control::Resigned;
        self.news.push(format!("{} resigned.", controller.name));
        self.log.note(Note::Resigned { colony });
        self.stop_expecting(member);
        self.pause.cast(now, member, false);
        self.count_pause_votes(now, None);
        self.end_if_decided();
        Ok(())
    }

    fn playing(&self, member: MemberId) -> Option<ColonyId> {
        self.colony_of(member).filter(|colony| self.controllers[colony.index()].control == Control::Person)
    }
}
