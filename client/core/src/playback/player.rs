//! Plays a replay, forward and back.

use std::time::Duration;

use antfront_format::replay::{Cursor, Fault, Replay, Tail};
use antfront_server_core::{HostSettings, Start};
use antfront_sim::bots::Strategy;
use antfront_sim::{ColonyId, Rulebook, Size, TICKS_PER_SECOND, World};
use web_time::Instant;

use super::survey::{Survey, Surveyor};

pub const SPEEDS: [f32; 8] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];

/// A machine too slow for the chosen speed plays slower, and still draws.
const MAX_WORK_PER_FRAME: Duration = Duration::from_millis(25);
const SEEK_PER_FRAME: Duration = Duration::from_millis(200);
/// Of each frame, where there is no thread for the survey.
const SURVEY_PER_FRAME: Duration = Duration::from_millis(8);

/// What the replay viewer shows and steers.
pub struct Playback {
    cursor: Cursor,
    surveyor: Surveyor,
    fault: Option<Fault>,
    paused: bool,
    speed: f32,
    /// How far the picture has come from the last tick toward this one.
    blend: f32,
    /// The tick that a seek has yet to reach.
    destination: Option<u32>,
}

impl Playback {
    /// Starts at the first tick, and surveys the rest in the background.
    pub fn new(replay: Replay) -> Result<Self, Fault> {
        let cursor = replay.cursor()?;
        let fault = match replay.tail() {
            Tail::Damaged(fault) => Some(fault),
            Tail::Complete | Tail::Cut => None,
        };
        let surveyor = Surveyor::start(cursor.clone());
        Ok(Self { surveyor, cursor, fault, paused: false, speed: 1.0, blend: 1.0, destination: None })
    }

    pub fn replay(&self) -> &Replay {
        self.cursor.replay()
    }

    pub fn world(&self) -> &World {
        self.cursor.world()
    }

    pub fn tick(&self) -> u32 {
        self.world().tick()
    }

    /// What is known so far of the whole match.
    pub fn survey(&self) -> std::sync::Arc<Survey> {
        self.surveyor.survey()
    }

    /// The first place known to be unsound. Nothing past it is played.
    pub fn fault(&self) -> Option<Fault> {
        self.fault.into_iter().chain(self.survey().fault).min_by_key(|fault| fault.tick)
    }

    fn last_tick(&self) -> u32 {
        self.fault().map_or(self.replay().last_tick(), |fault| fault.tick)
    }

    pub fn at_end(&self) -> bool {
        self.tick() >= self.last_tick()
    }

    pub fn paused(&self) -> bool {
        self.paused
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    pub fn speed(&self) -> f32 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
    }

    /// From 0, where the ants were, to 1, where they are.
    pub fn blend(&self) -> f32 {
        self.blend
    }

    /// Goes to `tick`, or to the nearer end.
    pub fn seek(&mut self, tick: u32) {
        self.head_for(tick);
        self.travel(Duration::MAX);
    }

    /// Starts a seek, which [`advance`](Self::advance) goes on with. In a vast match that can take a minute.
    pub fn head_for(&mut self, tick: u32) {
        let tick = tick.min(self.last_tick()).max(self.replay().first_tick());
        let (here, stored) = (Some(self.tick()).filter(|&here| here <= tick), self.replay().stored_tick(tick));
        if let Some(world) = self.surveyor.last_world_in(here.unwrap_or(0).max(stored) + 1..=tick) {
            self.cursor.jump_to(world);
        } else if here.is_none_or(|here| here < stored) {
            self.fault = self.cursor.seek(stored).err().or(self.fault);
        }
        (self.destination, self.blend) = (Some(tick).filter(|&tick| tick > self.tick()), 1.0);
    }

    pub fn destination(&self) -> Option<u32> {
        self.destination
    }

    fn travel(&mut self, budget: Duration) {
        let began = Instant::now();
        while let Some(tick) = self.destination.filter(|_| began.elapsed() < budget) {
            self.destination = (self.play_tick() && self.tick() < tick).then_some(tick);
        }
    }

    /// A place of its own in the replay, at the tick that is shown.
    pub fn cursor(&self) -> Cursor {
        self.cursor.clone()
    }

    /// Plays one tick, unless this is the last.
    pub fn step(&mut self) -> bool {
        (self.destination, self.blend) = (None, 1.0);
        self.play_tick()
    }

    fn play_tick(&mut self) -> bool {
        !self.at_end() && self.cursor.step().map_err(|fault| self.fault = Some(fault)).is_ok()
    }

    pub fn step_back(&mut self) {
        self.head_for(self.tick().saturating_sub(1));
        self.travel(SEEK_PER_FRAME);
    }

    /// Plays the ticks that fall due in `elapsed` of real time. Call it each frame, paused or not.
    pub fn advance(&mut self, elapsed: Duration, mut each_tick: impl FnMut(&World)) {
        if self.destination.is_some() {
            return self.travel(SEEK_PER_FRAME);
        }
        self.surveyor.work(SURVEY_PER_FRAME);
        if self.paused {
            return;
        }
        let began = Instant::now();
        let mut due = self.blend + elapsed.as_secs_f32() * self.speed * TICKS_PER_SECOND as f32;
        while due > 1.0 && self.step() {
            each_tick(self.world());
            due -= 1.0;
            if began.elapsed() > MAX_WORK_PER_FRAME {
                break;
            }
        }
        self.blend = due.min(1.0);
    }

    /// A match that goes on from here. With no `bots`, the other colonies are for friends.
    pub fn play_from_here(&self, colony: ColonyId, bots: Option<Strategy>) -> HostSettings {
        let world = self.world().clone();
        let setup = world.setup();
        // A rematch is made from a normal match's table, which a larger one does not keep.
        let mut rules = if setup.size == Size::Normal {
            Rulebook::with(setup.revision, setup.rules.clone())
        } else {
            Rulebook::default()
        };
        rules.set_time_limit(setup.rules.time_limit_seconds);
        let (start_from, colours) = (Some(Start { world, colony, others: bots }), self.replay().header().colours);
        HostSettings { rules, start_from, colours, ..HostSettings::default() }
    }
}
