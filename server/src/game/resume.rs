//! Taking up a game where its replay stops.

use std::time::Instant;

use antfront_format::protocol::{Control, HASH_PERIOD_TICKS, MemberId};
use antfront_format::replay::{Fault, Note, Replay};
use antfront_sim::TickInputs;

use super::log::Log;
use super::{Game, Terms};

/// Only empty ticks are ever sent unwritten, and fewer than a hash period of them. Running this many on
/// resuming therefore puts the server ahead of every client, on the same log.
const TICKS_ON_RESUMING: u32 = 2 * HASH_PERIOD_TICKS;

impl Game {
    /// Every player starts a new grace period.
    pub(crate) fn resume(now: Instant, terms: Terms, replay: &Replay) -> Result<Self, Fault> {
        let world = replay.world_at(replay.last_tick())?;
        let mut game = Self::new(now, terms, replay.header().started_unix, Log::resume(replay), world);
        game.end = replay.end();
        if game.end.is_none() {
            game.log.note(Note::Restarted);
            match game.lone_player().filter(|_| was_paused(replay)) {
                // Every tick before a pause was written with its note, so no client is ahead.
                Some(member) => game.pause.restore(now, member),
                None => game.run_ahead(was_paused(replay)),
            }
        }
        for (helm, player) in game.helms.iter_mut().zip(&replay.header().players) {
            // The seat of a kicked player was saved as a bot's.
            helm.name.clone_from(&player.name);
            if replay.notes().iter().any(|(_, note)| *note == Note::Resigned { colony: helm.colony }) {
                helm.control = Control::Resigned;
            } else if helm.member.is_some() {
                helm.start_grace(game.world.tick(), &game.limits);
            }
        }
        Ok(game)
    }

    fn lone_player(&self) -> Option<MemberId> {
        let mut members = self.helms.iter().filter_map(|helm| helm.member);
        members.next().filter(|_| members.next().is_none())
    }

    /// A pause by vote ends here, as it does whenever its voters are all away.
    fn run_ahead(&mut self, was_paused: bool) {
        if was_paused {
            self.log.note(Note::Unpaused);
        }
        for _ in 0..TICKS_ON_RESUMING {
            self.step(TickInputs::default());
        }
    }
}

fn was_paused(replay: &Replay) -> bool {
    let latest = replay.notes().iter().rfind(|(_, note)| matches!(note, Note::Paused { .. } | Note::Unpaused));
    matches!(latest, Some(&(tick, Note::Paused { .. })) if tick == replay.last_tick())
}
