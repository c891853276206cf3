//! The way into a game: the server's snapshot, then the log before it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use antfront_format::protocol::{Entrance, Past, Span};
use antfront_format::replay::{self, Header, Note};
use antfront_sim::World;

use super::orders::Orders;
use super::pacer::Pacer;
use super::play::Play;
use super::problem::garbled;
use super::recorder::Recorder;
use super::{ClientEvent, Output, Problem, Session};

impl Session {
    /// Starts from the server's snapshot. Of a game that we were in, the orders, the graphs and the replay go on.
    pub(super) fn enter(&mut self, now: Instant, entrance: Entrance) -> Result<(), Problem> {
        let world = World::restore(&entrance.snapshot).map_err(garbled)?;
        if world.colonies().len() != entrance.standing.players.len() || world.colonies().is_empty() {
            return Err(garbled("a world that does not fit its players"));
        }
        if self.play.as_ref().is_some_and(|play| play.id != entrance.game) {
            self.play_out(now)?;
        }
        self.play.iter_mut().for_each(|play| play.recorder.write(&mut self.out));
        let (mut orders, history, recorder) = match self.play.take().filter(|play| play.id == entrance.game) {
            Some(play) => (play.orders, play.history, Some(play.recorder)),
            None => {
                self.out.event(ClientEvent::Started);
                (Orders::new(now), Arc::default(), self.recalled.take().and_then(|(_, recorder)| recorder))
            }
        };
        let recorder = self.recorder_for(&entrance, &world, recorder)?;
        orders.doubt();
        if !recorder.is_awaiting_history() {
            orders.resolve();
        }
        self.out.push(Output::Remember { game: entrance.game, watch: entrance.colony.is_none() });
        if std::mem::take(&mut self.rejoining) {
            self.out.event(ClientEvent::Rejoined { tick: world.tick() });
        }
        self.entered = true;
        let play = self.play.insert(Play {
            id: entrance.game,
            colony: entrance.colony,
            speed: entrance.speed,
            standing: entrance.standing,
            tick: world.tick(),
            world: Arc::new(world),
            ahead: VecDeque::new(),
            pacer: Pacer::new(entrance.speed, now),
            orders,
            recorder,
            awaiting: None,
            repairs: 0,
            announced_end: None,
            result: None,
            history,
            ticked_at: now,
        });
        play.sample();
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
                play.confirm_orders(now, entry);
            }
        }
        play.orders.resolve();
        play.recorder.fill_in(history);
        Ok(())
    }
}
