//! Taking up a game where its replay stops.

use antfront_format::protocol::{Control, HASH_PERIOD_TICKS, MemberId};
use antfront_format::replay::{Fault, Note, Replay};
use antfront_sim::{ColonyId, Haste, TickInputs};
use web_time::Instant;

use super::log::Log;
use super::state::{Game, GameSettings};
use super::waiting::Waiting;

/// A client may have been sent ticks that the replay lacks. Those are all empty, and fewer than a hash period. So a
/// server that resumes and runs this many empty ticks is ahead of every client, on the same log.
const TICKS_ON_RESUMING: u32 = 2 * HASH_PERIOD_TICKS;

impl Game {
    /// The game waits for its players, and each of them starts a new grace period when it goes on.
    pub(crate) fn resume(
        now: Instant,
        settings: GameSettings,
        replay: &Replay,
        was_parked: bool,
    ) -> Result<Self, Fault> {
        let world = replay.world_at(replay.last_tick())?;
        let mut game = Self::new(now, settings, replay.header().started_unix, Log::resume(replay), world);
        game.end = replay.end();
        for (controller, player) in game.controllers.iter_mut().zip(&replay.header().players) {
            // The seat of a kicked player was saved as a bot's.
            controller.name.clone_from(&player.name);
            if replay.notes().iter().any(|(_, note)| *note == Note::Resigned { colony: controller.colony }) {
                controller.control = Control::Resigned;
            }
        }
        if game.end.is_none() {
            game.take_up(now, replay, was_parked);
        }
        for controller in game.controllers.iter_mut().filter(|controller| controller.control == Control::Person) {
            controller.start_grace(game.world.tick(), &game.limits);
        }
        game.stop_waiting_if_ready();
        Ok(game)
    }

    fn take_up(&mut self, now: Instant, replay: &Replay, was_parked: bool) {
        if was_parked {
            let playing = self.still_playing().filter(|one| !had_gone(replay, one.colony));
            self.waiting = Some(Waiting::after_parking(playing.filter_map(|one| one.member).collect()));
        } else {
            self.waiting = Some(Waiting::for_anyone());
            self.log.note(Note::Restarted);
        }
        // Every tick before a pause was written with its note, so no client is ahead of a paused or parked game.
        match self.lone_player().filter(|_| was_parked || was_paused(replay)) {
            Some(member) => self.pause.restore(now, member),
            None if was_parked => {}
            None => self.run_ahead(was_paused(replay)),
        }
    }

    fn lone_player(&self) -> Option<MemberId> {
        let mut people = self.controllers.iter().filter(|controller| controller.member.is_some());
        people.next().filter(|only| only.control != Control::Resigned && people.next().is_none())?.member
    }

    /// A pause by vote ends here, as it does whenever its voters are all away.
    fn run_ahead(&mut self, was_paused: bool) {
        if was_paused {
            self.log.note(Note::Unpaused);
        }
        for _ in 0..TICKS_ON_RESUMING {
            self.step(Haste::AllThreads, TickInputs::default());
        }
    }
}

/// Whether a bot was playing for this colony's player when the replay stopped.
fn had_gone(replay: &Replay, player: ColonyId) -> bool {
    let latest = replay.notes().iter().rev().find_map(|(_, note)| match *note {
        Note::Left { colony } | Note::TakenOver { colony } if colony == player => Some(true),
        Note::Rejoined { colony } if colony == player => Some(false),
        _ => None,
    });
    latest.unwrap_or(false)
}

fn was_paused(replay: &Replay) -> bool {
    let latest = replay.notes().iter().rfind(|(_, note)| matches!(note, Note::Paused { .. } | Note::Unpaused));
    matches!(latest, Some(&(tick, Note::Paused { .. })) if tick == replay.last_tick())
}
