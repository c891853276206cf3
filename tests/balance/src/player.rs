//! Anything that can take a seat.

use std::fmt;
use std::str::FromStr;

use antfront_sim::bots::{Recipe, Strategy};
use antfront_sim::{Caste, ColonyId, Command, Order, World};
use serde_json::Value;

use crate::rivals::{drip, spreader, wall};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Bot(Recipe),
    /// It sends its army where the recipe would, but opens a door for only a tick at a time.
    Flicker(Recipe),
    /// With the soldiers that it keeps in reserve.
    Drip(u32),
    Spreader,
    Wall,
}

impl Player {
    /// It does what the tutorial teaches, and no more: it looks once in 15 s, hatches some workers and then only
    /// soldiers, and sends them at the queen whenever they are a fair wave.
    pub const NEWCOMER: Self = Self::Bot(Recipe {
        reaction_ticks: 450,
        first_workers: 100,
        workers: 120,
        takes_prey: false,
        mix: [1, 0, 0, 0],
        wave: 600,
        wave_growth: 0,
        finish_odds: None,
        sally_odds: None,
        minds_countdown: false,
        chambers: 0,
        hunt_odds: None,
        herd_odds: None,
        ..Strategy::Pulser.recipe()
    });

    pub fn recipe(&self) -> Option<Recipe> {
        match *self {
            Self::Bot(recipe) | Self::Flicker(recipe) => Some(recipe),
            Self::Drip(_) | Self::Spreader | Self::Wall => None,
        }
    }
    pub fn commands(&self, world: &World, colony: ColonyId) -> Vec<Command> {
        match self {
            Self::Bot(recipe) => recipe.commands(world, colony),
            Self::Flicker(recipe) => flick(recipe, world, colony),
            Self::Drip(reserve) => drip::decide(world, colony, *reserve),
            Self::Spreader => spreader::decide(world, colony),
            Self::Wall => wall::decide(world, colony),
        }
    }
}

/// Lets out only ants that have rested, and shuts the door behind each, to keep a wave's worth at home.
fn flick(recipe: &Recipe, world: &World, colony: ColonyId) -> Vec<Command> {
    let chambers = &world.colony(colony).chambers;
    let open = Caste::FIGHTERS.into_iter().filter(|&caste| chambers[caste].order != Order::Shut);
    let mut commands: Vec<Command> = open.map(|caste| Order::Shut.command(caste)).collect();
    let is_wanted = |command: &Command| match command.chamber() {
        Caste::Worker => world.tick().is_multiple_of(recipe.reaction_ticks),
        caste => command.order() != Order::Shut && world.rested(colony, caste) > 0,
    };
    commands.extend(Recipe { reaction_ticks: 3, ..*recipe }.commands(world, colony).into_iter().filter(is_wanted));
    commands
}

impl From<Strategy> for Player {
    fn from(strategy: Strategy) -> Self {
        Self::Bot(strategy.recipe())
    }
}

/// A name, and then any changes, each after a colon: `pulser:wave=900:mix=[1,0,0,0]:flicks` or `drip:reserve=60`.
impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = |cause: &dyn fmt::Display| format!("`{}`: {cause}", text.escape_debug());
        let mut parts = text.split(':');
        let strategy = match (parts.next().unwrap_or_default(), text.strip_prefix("drip:reserve=")) {
            (_, Some(reserve)) => return reserve.parse().map(Self::Drip).map_err(|error| wrong(&error)),
            ("drip", _) if text == "drip" => return Ok(Self::Drip(30)),
            ("spreader", _) if text == "spreader" => return Ok(Self::Spreader),
            ("wall", _) if text == "wall" => return Ok(Self::Wall),
            (name, _) => name.parse::<Strategy>().map_err(|error| wrong(&error))?,
        };
        let (mut fields, mut flicks) = (fields(&strategy.recipe()), false);
        for change in parts {
            match change.split_once('=') {
                Some((key, value)) => fields[key] = value.parse().unwrap_or_else(|_| value.into()),
                None if change == "flicks" => flicks = true,
                None => return Err(wrong(&"a change is KEY=VALUE, or `flicks`")),
            }
        }
        let recipe = serde_json::from_value(fields).map_err(|error| wrong(&error))?;
        Ok(if flicks { Self::Flicker(recipe) } else { Self::Bot(recipe) })
    }
}

/// As it parses. A recipe is written as the changes from the built-in one that is most like it.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let recipe = match self {
            Self::Bot(recipe) | Self::Flicker(recipe) => fields(recipe),
            Self::Drip(reserve) => return write!(f, "drip:reserve={reserve}"),
            Self::Spreader => return f.write_str("spreader"),
            Self::Wall => return f.write_str("wall"),
        };
        let from = |strategy: Strategy| {
            let (base, ours) = (fields(&strategy.recipe()), recipe.as_object().into_iter().flatten());
            let changes =
                ours.filter(|&(key, value)| base[key] != *value).map(|(key, value)| format!(":{key}={value}"));
            (changes.collect::<Vec<_>>(), strategy)
        };
        let (changes, base) = Strategy::ALL.map(from).into_iter().min_by_key(|near| near.0.len()).ok_or(fmt::Error)?;
        let flicks = if matches!(self, Self::Flicker(_)) { ":flicks" } else { "" };
        write!(f, "{base}{}{flicks}", changes.concat().replace('"', ""))
    }
}

fn fields(recipe: &Recipe) -> Value {
    serde_json::to_value(recipe).expect("a recipe is plain data")
}
