//! A tournament's results, for people.

use antfront_sim::TeamId;
use antfront_sim::clock::Clock;

use super::game::Game;

pub fn summary(games: &[Game]) -> String {
    let mut bots: Vec<&str> = Vec::new();
    for bot in games.iter().flat_map(|game| game.bots) {
        if !bots.contains(&bot) {
            bots.push(bot);
        }
    }
    let width = bots.iter().map(|bot| bot.len()).max().unwrap_or(0).max(8) + 1;
    let row = |name: &str, cells: Vec<String>| {
        cells.iter().fold(format!("{name:<width$}"), |line, cell| format!("{line}{cell:>width$}"))
    };
    let mut lines = vec![row("wins v", bots.iter().chain(&["overall"]).map(|bot| bot.to_string()).collect())];
    for &bot in &bots {
        let against = bots.iter().map(|&rival| win_rate(games, bot, |other| other == rival));
        lines.push(row(bot, against.chain([win_rate(games, bot, |_| true)]).collect()));
    }
    lines.push(String::new());
    lines.extend(figures(games));
    lines.join("\n")
}

fn win_rate(games: &[Game], bot: &str, is_rival: impl Fn(&str) -> bool) -> String {
    let seats = games.iter().flat_map(|game| [0, 1].map(|seat| (game, seat)));
    let played = seats.filter(|&(game, seat)| game.bots[seat] == bot && is_rival(game.bots[1 - seat]));
    share(played.map(|(game, seat)| game.winner == Some(TeamId(seat as u8 + 1))))
}

fn figures(games: &[Game]) -> [String; 5] {
    let [shortest, median, longest] = range(games.iter().map(|game| game.ticks)).map(Clock);
    let [_, peak, highest] = range(games.iter().map(|game| game.peak_ants as u32));
    let of_all = |holds: fn(&Game) -> bool| share(games.iter().map(holds));
    let comebacks = games.iter().filter_map(|game| Some(Some(game.first_battle_loser?) == game.winner));
    [
        format!("{} games. Length: median {median}, from {shortest} to {longest}", games.len()),
        format!(
            "Ended by a queen's death: {}, by harvest: {}. Drawn: {}",
            of_all(|game| game.by == "queen"),
            of_all(|game| game.by == "harvest"),
            of_all(|game| game.winner.is_none()),
        ),
        format!("Most ants above ground: median {peak}, highest {highest}"),
        format!("Won by the loser of the first big battle: {} of {}", share(comebacks.clone()), comebacks.count()),
        format!("Won from the first seat: {}", of_all(|game| game.winner == Some(TeamId(1)))),
    ]
}

fn share(flags: impl Iterator<Item = bool>) -> String {
    let (yes, all) = flags.fold((0, 0), |(yes, all), flag| (yes + u64::from(flag), all + 1));
    (100 * yes + all / 2).checked_div(all).map_or("-".into(), |percent| format!("{percent}%"))
}

/// The least, the median and the most.
fn range(values: impl Iterator<Item = u32>) -> [u32; 3] {
    let mut values: Vec<u32> = values.collect();
    values.sort_unstable();
    [values.first(), values.get(values.len() / 2), values.last()].map(|value| value.copied().unwrap_or(0))
}
