//! Going out: by a lost connection, by choice, or by force.

use antfront_format::protocol::{Dismissal, MemberId};
use antfront_format::replay::Note;
use web_time::Instant;

use super::state::Room;
use crate::peer::PeerId;

impl Room {
    pub(super) fn dropped(&mut self, now: Instant, peer: PeerId) {
        self.out.remove_peer(peer);
        let Some(member) = self.roster.member_on(peer) else { return };
        self.disconnect(member, None);
        if let Some(person) = self.roster.people.get_mut(&member) {
            person.away_since = now;
            person.ready = false;
        }
        self.announce_of(member, "lost the connection");
    }

    /// A player who quits a game keeps their seat in it, and may come back.
    pub(super) fn quit(&mut self, now: Instant, member: MemberId) {
        // Whoever looks in on a game that is still waiting, and goes again, has not given it up.
        if let Some(game) = self.game.as_mut().filter(|game| !game.is_waiting()) {
            game.hand_to_bot(member, |colony| Note::Left { colony });
        }
        if let Some(finished) = &mut self.finished {
            finished.stop_waiting_for(member);
        }
        self.disconnect(member, None);
        self.announce_of(member, "left");
        if let Some(person) = self.roster.people.get_mut(&member) {
            person.away_since = now;
            person.quit = true;
        }
    }

    /// Puts a person out for good.
    pub(super) fn expel(&mut self, member: MemberId, why: Dismissal) {
        let Some(key) = self.roster.people.get(&member).map(|person| person.identity.key) else { return };
        if let Some(game) = &mut self.game {
            game.hand_to_bot(member, |colony| Note::Kicked { colony });
        }
        self.announce_of(member, if why == Dismissal::Banned { "was banned" } else { "was kicked" });
        self.remove(member, Some(why));
        if why == Dismissal::Kicked {
            self.roster.bar(key);
        }
        self.save();
    }

    pub(super) fn dismiss_all(&mut self, why: Dismissal) {
        self.roster.lapsed.clear();
        for member in self.roster.members(|_, _| true) {
            self.remove(member, Some(why));
        }
        if let Some(finished) = &mut self.finished {
            finished.stop_waiting();
        }
    }

    pub(super) fn remove(&mut self, member: MemberId, tell: Option<Dismissal>) {
        self.disconnect(member, tell);
        self.seating.stand(member);
        self.roster.people.remove(&member);
        if let Some(finished) = self.finished.as_mut().filter(|_| tell.is_some()) {
            finished.stop_waiting_for(member);
        }
        self.reset_seating_if_deserted();
    }

    pub(super) fn disconnect(&mut self, member: MemberId, tell: Option<Dismissal>) {
        self.published.lobby_is_stale = true;
        let Some((peer, _)) = self.roster.people.get_mut(&member).and_then(|person| person.link.take()) else { return };
        for game in self.game.iter_mut().chain(self.finished.as_mut().map(|finished| &mut finished.game)) {
            game.disconnect(peer);
        }
        if let Some(why) = tell {
            self.out.dismiss(peer, why);
        }
    }
}
