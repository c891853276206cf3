//! What clients do to a game: come, go and command. None of it touches the world but by a tick.

use antfront_format::protocol::{
    ClientDatagram, Control, Entrance, MAX_UNREAD_BYTES, MemberId, Resume, ServerMessage, SnapshotReason,
};
use antfront_format::replay::Note;
use antfront_sim::{ColonyId, Command};
use web_time::Instant;

use super::follower::Follower;
use super::state::Game;
use crate::output::{Outputs, RoomEvent};
use crate::peer::PeerId;

impl Game {
    pub(crate) fn colony_of(&self, member: MemberId) -> Option<ColonyId> {
        self.controllers.iter().find(|controller| controller.member == Some(member)).map(|controller| controller.colony)
    }

    /// Whether `member` has a colony that is still alive, and has not resigned it.
    pub(crate) fn may_be_played_by(&self, member: MemberId) -> bool {
        self.colony_of(member).is_some_and(|colony| {
            self.controllers[colony.index()].control != Control::Resigned && self.world.colony(colony).is_alive()
        })
    }

    pub(crate) fn is_followed_by(&self, peer: PeerId) -> bool {
        self.followers.contains_key(&peer)
    }

    /// Sends a client the world as it is now, then the log that its replay lacks.
    pub(crate) fn enter(
        &mut self,
        now: Instant,
        peer: PeerId,
        member: MemberId,
        resume: Option<Resume>,
        out: &mut Outputs,
    ) {
        let colony = self.colony_of(member);
        if let Some(controller) =
            colony.filter(|_| self.end.is_none()).map(|colony| &mut self.controllers[colony.index()])
            && matches!(controller.control, Control::Away | Control::Bot)
        {
            controller.control = Control::Person;
            self.log.note(Note::Rejoined { colony: controller.colony });
        }
        self.stop_waiting_if_ready();
        self.write(out);
        let has = resume.filter(|resume| resume.game == self.id).and_then(|resume| resume.log);
        let snapshot = self.world.snapshot();
        let (past, history) = self.log.history(has, MAX_UNREAD_BYTES / 2);
        let entrance = Entrance {
            game: self.id,
            started_unix: self.started_unix,
            speed: self.speed,
            colony,
            standing: self.announce_standing(out),
            past,
            snapshot,
        };
        out.send(peer, ServerMessage::Enter(entrance));
        if let Some(span) = history {
            out.send(peer, ServerMessage::History(span));
        }
        if let Some(key) = self.replay_key {
            out.send(peer, ServerMessage::ReplayKey(key));
        }
        if !self.park_votes.is_empty() {
            out.send(peer, ServerMessage::ParkVote(self.park_votes.state()));
        }
        if let Some(end) = self.end {
            out.send(peer, ServerMessage::Ended(end, self.log.waiting_notes().to_vec()));
        }
        self.followers.insert(peer, Follower::new(peer, colony, self.world.tick(), now));
    }

    /// The connection is gone. Its colony's orders stand, and a bot takes over after the grace period.
    pub(crate) fn disconnect(&mut self, peer: PeerId) {
        let Some(colony) = self.followers.remove(&peer).and_then(|follower| follower.colony) else { return };
        let controller = &mut self.controllers[colony.index()];
        controller.forget_queued();
        if controller.control == Control::Person && self.end.is_none() {
            controller.start_grace(self.world.tick(), &self.limits);
            self.log.note(Note::Dropped { colony });
        }
    }

    /// A player has quit or been kicked, so a bot takes over at once.
    pub(crate) fn hand_to_bot(&mut self, member: MemberId, note: fn(ColonyId) -> Note) {
        let Some(colony) = self.colony_of(member) else { return };
        let controller = &mut self.controllers[colony.index()];
        if controller.control != Control::Resigned {
            controller.control = Control::Bot;
        }
        self.log.note(note(colony));
        self.stop_expecting(member);
    }

    pub(crate) fn handle_datagram(&mut self, peer: PeerId, datagram: ClientDatagram, out: &mut Outputs) {
        let Some(follower) = self.followers.get_mut(&peer).filter(|_| datagram.game == self.id.tag()) else { return };
        let colony = follower.colony;
        for (number, command) in follower.receive(datagram, self.world.tick()) {
            if let Err((label, why)) = self.accept(colony, command) {
                out.event(RoomEvent::Refused(label));
                out.send(peer, ServerMessage::CommandRefused { number, why });
            }
        }
    }

    /// Queues a command for the next tick, or gives a label for the metrics and a sentence for the sender.
    fn accept(&mut self, colony: Option<ColonyId>, command: Command) -> Result<(), (&'static str, String)> {
        let controller = colony
            .map(|colony| &mut self.controllers[colony.index()])
            .filter(|controller| controller.control == Control::Person);
        let controller = controller.ok_or_else(|| ("not_your_colony", "You have no colony to command.".to_owned()))?;
        if !controller.allows_command(self.world.tick()) {
            let limit = self.limits.commands_per_second;
            return Err(("command_rate", format!("Too many commands: the limit is {limit} a second.")));
        }
        self.world.check(controller.colony, command).map_err(|refusal| ("invalid_command", refusal.to_string()))?;
        controller.queue(command);
        Ok(())
    }

    pub(crate) fn want_snapshot(&mut self, peer: PeerId, reason: SnapshotReason, out: &mut Outputs) {
        let Some(follower) = self.followers.get_mut(&peer) else { return };
        if !follower.want_snapshot() {
            out.event(RoomEvent::Refused("snapshot_rate"));
        } else if let SnapshotReason::Desync(tick) = reason {
            tracing::warn!(peer = peer.0, tick, "a client's hash differs; repairing it");
            out.event(RoomEvent::Repair);
            if let Some(colony) = follower.colony {
                self.log.note(Note::Repaired { colony });
            }
        }
    }
}
