//! Plays a challenge by a list of commands, to show that its gold can be earned and that no single order earns a medal.

use std::fmt;

use antfront_sim::challenge::{ChallengePlan, PLAYERS, Standing};
use antfront_sim::clock::Clock;
use antfront_sim::{Caste, ColonyId, Command, Order, SiteId, TickInputs, World};
use rayon::prelude::*;

use crate::Player;

const PLAYER: ColonyId = ColonyId(0);

/// A challenge, played to its end.
pub struct Attempt {
    pub standing: Standing,
    pub is_won: bool,
    ticks: u32,
}

/// Each line is a time, a door or `fighters`, and then `shut`, `nest N`, or `site N` with the caste to feed if the
/// door is the workers'. `#` starts a comment.
pub fn read(text: &str) -> Result<Vec<(u32, Command)>, String> {
    let mut commands = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let words: Vec<&str> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        if !words.is_empty() {
            commands
                .extend(read_line(&words).ok_or(format!("line {number}: write it as `1:30 worker site 3 soldier`"))?);
        }
    }
    Ok(commands)
}

fn read_line(words: &[&str]) -> Option<Vec<(u32, Command)>> {
    let [time, door, order @ ..] = words else { return None };
    let Clock(tick) = time.parse().ok()?;
    let index = |number: &str| number.parse::<u8>().ok()?.checked_sub(1);
    let order = match order {
        ["shut"] => Order::Shut,
        ["nest", number] => Order::Fight { toward: ColonyId(index(number)?) },
        ["site", number] => Order::Gather { site: SiteId(index(number)?), feeds: Caste::Worker },
        ["site", number, feeds] => Order::Gather { site: SiteId(index(number)?), feeds: feeds.parse().ok()? },
        _ => return None,
    };
    let doors = if *door == "fighters" { Caste::FIGHTERS.into() } else { vec![door.parse().ok()?] };
    Some(doors.into_iter().map(|door| (tick, order.command(door))).collect())
}

/// The list that a bot gives. It replays the same if the bot acts only on whole seconds.
pub fn record(plan: &ChallengePlan, player: Player) -> String {
    let (mut world, mut list) = (start(plan), String::new());
    while world.outcome().is_none() {
        let commands = player.commands(&world, PLAYER);
        for command in &commands {
            let order = match command.order() {
                Order::Shut => "shut".into(),
                Order::Fight { toward } => format!("nest {}", toward.number()),
                Order::Gather { site, feeds: Caste::Worker } => format!("site {}", site.number()),
                Order::Gather { site, feeds } => format!("site {} {feeds}", site.number()),
            };
            list += &format!("{} {} {order}\n", Clock(world.tick()), command.chamber());
        }
        world.step(&TickInputs { commands: commands.into_iter().map(|command| (PLAYER, command)).collect() });
    }
    list
}

fn start(plan: &ChallengePlan) -> World {
    plan.setup(1, 1).and_then(World::new).expect("the challenge was checked when it was read")
}

/// For one player.
pub fn play(plan: &ChallengePlan, commands: &[(u32, Command)]) -> Attempt {
    let mut world = start(plan);
    loop {
        if let Some((outcome, standing)) = world.outcome().zip(world.standing()) {
            return Attempt { standing, is_won: outcome.winner == Some(PLAYERS), ticks: world.tick() };
        }
        let due = commands.iter().filter(|(tick, _)| *tick == world.tick());
        world.step(&TickInputs { commands: due.map(|&(_, command)| (PLAYER, command)).collect() });
    }
}

/// Every order that the first tick would obey, given once and left standing, and that order given to all the fighters
/// at once. The best come first.
pub fn single_orders(plan: &ChallengePlan) -> Vec<(String, Attempt)> {
    let world = start(plan);
    let nests = (0..world.colonies().len() as u8).map(|nest| Order::Fight { toward: ColonyId(nest) });
    let sites = |feeds| (0..world.sites().len() as u8).map(move |site| Order::Gather { site: SiteId(site), feeds });
    let for_fighters: Vec<Order> = nests.clone().chain(sites(Caste::Worker)).collect();
    let for_workers = nests.chain(Caste::ALL.into_iter().flat_map(sites)).chain([Order::Shut]);

    // A caste that has no ants at the start gets none, since the food goes on feeding workers.
    let castes: Vec<Caste> = Caste::FIGHTERS.into_iter().filter(|&caste| plan.challenge.ants[caste] > 0).collect();
    let doors = castes.chunks(1).chain((castes.len() > 1).then_some(&castes[..]));
    let given_to = |doors: &[Caste], order: Order| Vec::from_iter(doors.iter().map(|&door| (0, order.command(door))));
    let mut lists: Vec<_> = for_workers.map(|order| given_to(&[Caste::Worker], order)).collect();
    lists.extend(doors.flat_map(|doors| for_fighters.iter().map(move |&order| given_to(doors, order))));
    lists.retain(|list| world.check(PLAYER, list[0].1).is_ok());

    let name = |list: &[(u32, Command)]| Vec::from_iter(list.iter().map(|(_, it)| it.to_string())).join(", and ");
    let mut attempts: Vec<_> = lists.par_iter().map(|list| (name(list), play(plan, list))).collect();
    attempts.sort_by_key(|(_, it)| (std::cmp::Reverse((it.standing.medal, it.standing.progress)), it.standing.score));
    attempts
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Standing { progress, score, medal } = self.standing;
        let (result, medal) = (if self.is_won { "won" } else { "lost" }, medal.map_or("no medal", |it| it.name()));
        write!(f, "{result} at {}, with {progress} of the goal, a score of {score} and {medal}", Clock(self.ticks))
    }
}
