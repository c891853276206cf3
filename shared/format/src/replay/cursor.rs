//! Plays a replay's commands, and checks the worlds they give against what the file stores.

use super::{End, Fault, FaultKind, Replay, Tail};
use antfront_sim::World;

/// A place in a replay, and the world there.
#[derive(Clone)]
pub struct Cursor {
    replay: Replay,
    world: World,
}

impl Replay {
    /// A cursor at the first tick.
    pub fn cursor(&self) -> Result<Cursor, Fault> {
        Ok(Cursor { replay: self.clone(), world: self.stored_world(self.first_tick())? })
    }

    /// The world at `tick`, or at the nearer end of the replay, played from the last snapshot before it.
    pub fn world_at(&self, tick: u32) -> Result<World, Fault> {
        let mut cursor = self.cursor()?;
        cursor.seek(tick)?;
        Ok(cursor.world)
    }

    /// Plays all of the replay, checks every hash, snapshot and checksum, and gives the last world.
    /// A file that is only cut verifies.
    pub fn verify(&self) -> Result<World, Fault> {
        self.play(|_| {})
    }

    /// Like [`verify`](Self::verify), showing `each_tick` every world from the first to the last.
    pub fn play(&self, mut each_tick: impl FnMut(&World)) -> Result<World, Fault> {
        let mut cursor = self.cursor()?;
        each_tick(&cursor.world);
        while cursor.step()? {
            each_tick(&cursor.world);
        }
        Ok(cursor.world)
    }

    /// The last tick, up to `tick`, whose world can be had without stepping.
    pub fn stored_tick(&self, tick: u32) -> u32 {
        self.snapshot_up_to(tick).map_or(0, |&(tick, _)| tick)
    }

    fn snapshot_up_to(&self, tick: u32) -> Option<&(u32, Vec<u8>)> {
        self.snapshots()[..self.snapshots().partition_point(|&(at, _)| at <= tick)].last()
    }

    fn stored_world(&self, tick: u32) -> Result<World, Fault> {
        let setup = &self.header().setup;
        match self.snapshot_up_to(tick) {
            Some((tick, bytes)) => World::restore(bytes)
                .ok()
                .filter(|world| world.tick() == *tick && world.setup() == setup)
                .filter(|world| self.hash_at(*tick).is_none_or(|stored| stored == world.hash()))
                .ok_or(FaultKind::WrongSnapshot.at(*tick)),
            None if self.first_tick() == 0 => World::new(setup.clone()).map_err(|_| FaultKind::Damaged.at(0)),
            None => Err(FaultKind::Damaged.at(self.first_tick())),
        }
    }
}

impl Cursor {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Plays one tick. Gives `false`, and stays, at the end of a file that is complete or cut.
    pub fn step(&mut self) -> Result<bool, Fault> {
        let tick = self.world.tick() + 1;
        if tick > self.replay.last_tick() {
            return self.check_ending().map(|()| false);
        }
        if self.world.outcome().is_some() {
            return Err(FaultKind::WrongResult.at(self.world.tick()));
        }
        self.world.step(&self.replay.inputs(tick));
        if self.replay.hash_at(tick).is_some_and(|stored| stored != self.world.hash()) {
            return Err(FaultKind::WrongHash.at(tick));
        }
        if self.replay.stored_tick(tick) == tick && self.replay.stored_world(tick)?.hash() != self.world.hash() {
            return Err(FaultKind::WrongSnapshot.at(tick));
        }
        Ok(true)
    }

    /// Goes to `tick`, or to the nearer end of the replay, by the shortest way.
    pub fn seek(&mut self, tick: u32) -> Result<(), Fault> {
        let tick = tick.clamp(self.replay.first_tick(), self.replay.last_tick());
        if !(self.replay.stored_tick(tick)..=tick).contains(&self.world.tick()) {
            self.world = self.replay.stored_world(tick)?;
        }
        while self.world.tick() < tick {
            self.step()?;
        }
        Ok(())
    }

    /// Jumps to a world that an earlier pass over this replay gave.
    pub fn jump_to(&mut self, world: World) {
        self.world = world;
    }

    fn check_ending(&self) -> Result<(), Fault> {
        if let Tail::Damaged(fault) = self.replay.tail() {
            return Err(fault);
        }
        let Some(end) = self.replay.end() else { return Ok(()) };

        if end.hash != self.world.hash() {
            Err(FaultKind::WrongHash.at(end.tick))
        } else if end.by.is_played_out() && End::of(&self.world) != Some(end) {
            Err(FaultKind::WrongResult.at(end.tick))
        } else {
            Ok(())
        }
    }
}
