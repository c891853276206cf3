//! What clients do to a game: come, go, command, vote and resign. None of it touches the world but by a tick.

use std::time::Instant;

use antfront_format::protocol::{
    ClientDatagram, Control, Entrance, MAX_UNREAD_BYTES, MemberId, Resume, ServerMessage, SnapshotReason,
};
use antfront_format::replay::Note;
use antfront_sim::{ColonyId, Command};

use super::Game;
use super::feed::Feed;
use crate::gate::PeerId;
use crate::room::{Outputs, RoomOutput, Tally};

impl Game {
    pub(crate) fn colony_of(&self, member: MemberId) -> Option<ColonyId> {
        self.helms.iter().find(|helm| helm.member == Some(member)).map(|helm| helm.colony)
    }

    pub(crate) fn feeds(&self, peer: PeerId) -> bool {
        self.feeds.contains_key(&peer)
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
        if let Some(helm) = colony.filter(|_| self.end.is_none()).map(|colony| &mut self.helms[colony.index()])
            && matches!(helm.control, Control::Away | Control::Bot)
        {
            helm.control = Control::Person;
            self.log.note(Note::Rejoined { colony: helm.colony });
        }
        self.write(out);
        let has = resume.filter(|resume| resume.game == self.id).and_then(|resume| resume.log);
        let snapshot = self.world.snapshot();
        let (past, history) = self.log.history(has, MAX_UNREAD_BYTES.saturating_sub(snapshot.len()) / 2);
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
        history.into_iter().for_each(|span| out.send(peer, ServerMessage::History(span)));
        if let Some(end) = self.end {
            out.send(peer, ServerMessage::Ended(end, self.log.waiting_notes().to_vec()));
        }
        self.feeds.insert(peer, Feed::new(peer, colony, self.world.tick(), now));
    }

    /// The connection is gone. Its colony's orders stand, and a bot takes over after the grace period.
    pub(crate) fn disconnect(&mut self, peer: PeerId) {
        let Some(colony) = self.feeds.remove(&peer).and_then(|feed| feed.colony) else { return };
        let helm = &mut self.helms[colony.index()];
        helm.forget_queued();
        if helm.control == Control::Person && self.end.is_none() {
            helm.start_grace(self.world.tick(), &self.limits);
            self.log.note(Note::Dropped { colony });
        }
    }

    /// A player has quit or been kicked, so a bot takes over at once.
    pub(crate) fn hand_to_bot(&mut self, member: MemberId, note: fn(ColonyId) -> Note) {
        let Some(colony) = self.colony_of(member) else { return };
        let helm = &mut self.helms[colony.index()];
        if helm.control != Control::Resigned {
            helm.control = Control::Bot;
        }
        self.log.note(note(colony));
    }

    pub(crate) fn handle_datagram(&mut self, peer: PeerId, datagram: ClientDatagram, out: &mut Outputs) {
        let Some(feed) = self.feeds.get_mut(&peer).filter(|_| datagram.game == self.id.tag()) else { return };
        let colony = feed.colony;
        for (number, command) in feed.receive(datagram, self.world.tick()) {
            if let Err((label, why)) = self.accept(colony, command) {
                out.push(RoomOutput::Tally(Tally::Refused(label)));
                out.send(peer, ServerMessage::CommandRefused { number, why });
            }
        }
    }

    /// Queues a command for the next tick, or gives a label for the metrics and a sentence for the sender.
    fn accept(&mut self, colony: Option<ColonyId>, command: Command) -> Result<(), (&'static str, String)> {
        let helm = colony.map(|colony| &mut self.helms[colony.index()]).filter(|helm| helm.control == Control::Person);
        let helm = helm.ok_or_else(|| ("not_your_colony", "You have no colony to command.".to_owned()))?;
        if !helm.allows_command(self.world.tick()) {
            let limit = self.limits.commands_per_second;
            return Err(("command_rate", format!("Too many commands: the limit is {limit} a second.")));
        }
        self.world.check(helm.colony, command).map_err(|refusal| ("invalid_command", refusal.to_string()))?;
        helm.queue(command);
        Ok(())
    }

    pub(crate) fn want_snapshot(&mut self, peer: PeerId, reason: SnapshotReason, out: &mut Outputs) {
        let Some(feed) = self.feeds.get_mut(&peer) else { return };
        if !feed.want_snapshot() {
            out.push(RoomOutput::Tally(Tally::Refused("snapshot_rate")));
        } else if let SnapshotReason::Desync(tick) = reason {
            tracing::warn!(peer = peer.0, tick, "a client's hash differs; repairing it");
            out.push(RoomOutput::Tally(Tally::Repair));
            feed.colony.into_iter().for_each(|colony| self.log.note(Note::Repaired { colony }));
        }
    }

    pub(crate) fn vote_pause(&mut self, now: Instant, member: MemberId, for_pause: bool) -> Result<(), &'static str> {
        let colony = self.playing(member).ok_or("Only players can vote to pause.")?;
        if for_pause && self.pause.is_spent() {
            return Err("This match has used up its time for pauses.");
        }
        self.pause.cast(now, member, for_pause);
        self.count_pause_votes(now, Some(colony));
        Ok(())
    }

    pub(crate) fn resign(&mut self, now: Instant, member: MemberId) -> Result<(), &'static str> {
        let colony = self.playing(member).ok_or("You have no colony to resign.")?;
        let helm = &mut self.helms[colony.index()];
        helm.control = Control::Resigned;
        self.news.push(format!("{} resigned.", helm.name));
        self.log.note(Note::Resigned { colony });
        self.pause.cast(now, member, false);
        self.count_pause_votes(now, None);
        self.end_if_uncontested();
        Ok(())
    }

    fn playing(&self, member: MemberId) -> Option<ColonyId> {
        self.colony_of(member).filter(|colony| self.helms[colony.index()].control == Control::Person)
    }
}
