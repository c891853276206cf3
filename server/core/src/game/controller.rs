//! Who plays a colony: its player, or the bot that stands in for them.

use antfront_format::protocol::{Control, MemberId};
use antfront_sim::bots::{Bot, Strategy};
use antfront_sim::{ColonyId, Command, TICKS_PER_SECOND, World};
use web_time::Instant;

use crate::limits::Limits;
use crate::throttle::Throttle;
use crate::time::seconds;

/// For each colony, so that the commands of all eight fit one tick of a replay.
const MAX_COMMANDS_PER_TICK: usize = antfront_format::replay::MAX_COMMANDS_PER_TICK / antfront_sim::MAX_COLONIES;

/// Who a colony is given to.
#[derive(Clone, Debug)]
pub(crate) enum Entrant {
    Person { member: MemberId, name: String },
    Bot(Strategy),
}

impl Entrant {
    /// Plays for someone who is away.
    pub(crate) const STAND_IN: Strategy = Strategy::Adaptive;

    pub(super) fn name(&self, world: &World, colony: ColonyId) -> String {
        match (self, world.challenge().filter(|_| world.setup().scripted_rival() == Some(colony))) {
            (Self::Person { name, .. }, _) => name.clone(),
            (Self::Bot(_), Some(challenge)) => challenge.rival.clone(),
            (Self::Bot(strategy), None) => strategy.name().into(),
        }
    }
}

pub(super) struct Controller {
    pub(super) colony: ColonyId,
    pub(super) name: String,
    /// None for a seat that a bot had from the start.
    pub(super) member: Option<MemberId>,
    pub(super) control: Control,
    bot: Bot,
    takeover_tick: u32,
    queued: Vec<Command>,
    /// Runs on game time: `origin` stands for tick 0.
    rate: Throttle,
    origin: Instant,
}

impl Controller {
    pub(super) fn new(colony: ColonyId, entrant: Entrant, world: &World, limits: &Limits, origin: Instant) -> Self {
        let name = entrant.name(world, colony);
        let (member, control, strategy) = match entrant {
            Entrant::Person { member, .. } => (Some(member), Control::Person, Entrant::STAND_IN),
            Entrant::Bot(strategy) => (None, Control::Bot, strategy),
        };
        let rate =
            Throttle::per_second(limits.commands_per_second, limits.commands_per_second.saturating_mul(2), origin);
        let bot = Bot::new(strategy, colony);
        Self { colony, name, member, control, bot, takeover_tick: 0, queued: Vec::new(), rate, origin }
    }

    pub(super) fn allows_command(&mut self, tick: u32) -> bool {
        self.rate.allow(self.origin + seconds(tick) / TICKS_PER_SECOND)
    }

    pub(super) fn queue(&mut self, command: Command) {
        self.queued.push(command);
    }

    /// A returning client sends again whatever it does not find in the log, so nothing may linger from before.
    pub(super) fn forget_queued(&mut self) {
        self.queued.clear();
    }

    pub(super) fn start_grace(&mut self, tick: u32, limits: &Limits) {
        self.control = Control::Away;
        self.takeover_tick = tick.saturating_add(limits.grace_seconds.saturating_mul(TICKS_PER_SECOND));
    }

    pub(super) fn grace_is_over(&self, tick: u32) -> bool {
        self.control == Control::Away && tick >= self.takeover_tick
    }

    /// This colony's commands for the next tick.
    pub(super) fn commands(&mut self, world: &World) -> impl Iterator<Item = (ColonyId, Command)> {
        if matches!(self.control, Control::Bot | Control::Resigned) {
            self.queued = self.bot.commands(world);
        }
        let colony = self.colony;
        self.queued.drain(..self.queued.len().min(MAX_COMMANDS_PER_TICK)).map(move |command| (colony, command))
    }
}
