//! The way into a game: the server's snapshot, then the log before it.

use antfront_format::protocol::{Entrance, Past, Span};
use antfront_format::replay::{self, Header, Note};
use antfront_sim::World;
use web_time::Instant;

use super::commands::PendingCommands;
use super::io::Keep;
use super::play::Play;
use super::recorder::Recorder;
use super::state::Session;
use crate::event::ClientEvent;
use crate::problem::{Problem, garbled};

impl Session {
    /// Starts from the server's snapshot. Of a game that we were in, the commands, the story and the replay go on.
    pub(super) fn enter(&mut self, now: Instant, entrance: Entrance) -> Result<(), Problem> {
        let world = World::restore(&entrance.snapshot).map_err(garbled)?;
        if world.colonies().len() != entrance.standing.players.len() || world.colonies().is_empty() {
            return Err(garbled("a world that does not fit its players"));
        }
        if self.play.as_ref().is_some_and(|play| play.id != entrance.game) {
            self.play_out(now)?;
        }
        if let Some(play) = &mut self.play {
            play.recorder.write(&mut self.out);
        }
        let (mut commands, chronicler, recorder) = match self.play.take().filter(|play| play.id == entrance.game) {
            Some(play) => (play.commands, Some(play.chronicler), Some(play.recorder)),
            None => {
                self.out.event(ClientEvent::Started);
                (PendingCommands::new(now), None, self.recalled.take().and_then(|(_, recorder)| recorder))
            }
        };
        let recorder = self.recorder_for(&entrance, &world, recorder)?;
        commands.doubt();
        if !recorder.is_awaiting_history() {
            commands.resolve();
        }
        self.out.keep(Keep::Remember { game: entrance.game, watch: entrance.colony.is_none() });
        if std::mem::take(&mut self.rejoining) {
            self.out.event(ClientEvent::Rejoined { tick: world.tick() });
        }
        self.entered = true;
        let play = self.play.insert(Play::new(now, entrance, world, commands, recorder));
        play.colours = self.terms.colours;
        if let Some(chronicler) = chronicler {
            play.chronicler = chronicler;
        }
        play.download_time = self.welcomed_at.take().map(|at| now.saturating_duration_since(at)).unwrap_or_default();
        Ok(())
    }

    fn recorder_for(
        &mut self,
        entrance: &Entrance,
        world: &World,
        earlier: Option<Recorder>,
    ) -> Result<Recorder, Problem> {
        let players = entrance.standing.players.iter();
        let players = players.map(|player| replay::Player { name: player.name.clone(), bot: player.bot }).collect();
        let header = Header::new(self.options.code(), entrance.started_unix, players, world.setup().clone());
        let header = Header { colours: self.terms.colours, ..header };
        let mut recorder = match entrance.past {
            Past::None => return Ok(Recorder::new(&header, world, &mut self.out)),
            Past::Missed => earlier.ok_or_else(|| garbled("the rest of a log that we do not have"))?,
            Past::Whole => Recorder::new(&header, &World::new(header.setup.clone()).map_err(garbled)?, &mut self.out),
        };
        recorder.await_history(world.tick());
        Ok(recorder)
    }

    pub(super) fn fill_in(&mut self, now: Instant, history: Span) -> Result<(), Problem> {
        let play = self.playing()?;
        if !play.recorder.awaits(&history) {
            return Err(garbled("a history that does not fit"));
        }
        // A bot that stood in for us may have given the very command that we are looking for.
        let mut was_bot = false;
        for entry in &history.entries {
            for note in &entry.notes {
                match *note {
                    Note::TakenOver { colony } if Some(colony) == play.colony => was_bot = true,
                    Note::Rejoined { colony } if Some(colony) == play.colony => was_bot = false,
                    _ => {}
                }
            }
            if !was_bot {
                play.confirm_commands(now, entry);
            }
        }
        play.commands.resolve();
        play.recorder.fill_in(history);
        Ok(())
    }
}
