//! A tournament's results, for people.

use antfront_sim::TeamId;
use antfront_sim::clock::Clock;
use antfront_sim::pace::Pace;

use super::game::Game;

pub fn summary(games: &[Game]) -> String {
    let mut bots: Vec<&str> = Vec::new();
    for bot in games.iter().flat_map(|game| game.bots.iter().copied()) {
        if !bots.contains(&bot) {
            bots.push(bot);
        }
    }
    let width = bots.iter().map(|bot| bot.len()).max().unwrap_or(0).max(8) + 1;
    let row = |name: &str, cells: Vec<String>| {
        cells.iter().fold(format!("{name:<width$}"), |line, cell| format!("{line}{cell:>width$}"))
    };
    // Only a duel has one rival to count a win against.
    let rivals = if games.iter().all(|game| game.bots.len() == 2) { &bots[..] } else { &[] };
    let mut lines = vec![row("wins v", rivals.iter().chain(&["overall"]).map(|bot| bot.to_string()).collect())];
    for &bot in &bots {
        let against = rivals.iter().map(|&rival| win_rate(games, bot, Some(rival)));
        lines.push(row(bot, against.chain([win_rate(games, bot, None)]).collect()));
    }
    lines.push(String::new());
    lines.extend(figures(games));
    lines.join("\n")
}

fn win_rate(games: &[Game], bot: &str, rival: Option<&str>) -> String {
    let seats = games.iter().flat_map(|game| (0..game.bots.len()).map(move |seat| (game, seat)));
    let played =
        seats.filter(|&(game, seat)| game.bots[seat] == bot && rival.is_none_or(|rival| game.bots[1 - seat] == rival));
    share(played.map(|(game, seat)| game.winner == Some(TeamId(seat as u8 + 1))))
}

fn figures(games: &[Game]) -> [String; 6] {
    let [shortest, median, longest] = range(games.iter().map(|game| game.ticks)).map(Clock);
    let [_, peak, highest] = range(games.iter().map(|game| game.peak_ants as u32));
    let of_all = |holds: fn(&Game) -> bool| share(games.iter().map(holds));
    let comebacks = games.iter().filter_map(|game| Some(Some(game.first_battle_loser?) == game.winner));
    let mut pace = Pace::default();
    games.iter().for_each(|game| pace.add(game.lead, game.winner, game.ticks));
    let seats = 1..=games.first().map_or(0, |game| game.bots.len() as u8);
    let by_seat = seats.map(|seat| share(games.iter().map(|game| game.winner == Some(TeamId(seat)))));
    [
        format!("{} games. Length: median {median}, from {shortest} to {longest}", games.len()),
        format!(
            "Ended by a queen's death: {}, by the countdown: {}, at the time limit: {}. Drawn: {}",
            of_all(|game| game.by == "queen"),
            of_all(|game| game.countdown),
            of_all(|game| game.by == "harvest" && !game.countdown),
            of_all(|game| game.winner.is_none()),
        ),
        format!("Most ants above ground: median {peak}, highest {highest}"),
        format!("Won by the loser of the first big battle: {} of {}", share(comebacks.clone()), comebacks.count()),
        format!(
            "With a lead of 1.5 to 1: {}. Share of the median match that follows it: {}. Leads that lose: {}",
            of_all(|game| game.lead.is_some()),
            pace.median_tail().map_or("-".into(), |tail| format!("{tail}%")),
            percent(pace.leads_lost() as u64, pace.leads() as u64),
        ),
        format!("Won from each seat: {}", by_seat.collect::<Vec<_>>().join(", ")),
    ]
}

fn share(flags: impl Iterator<Item = bool>) -> String {
    let (yes, all) = flags.fold((0, 0), |(yes, all), flag| (yes + u64::from(flag), all + 1));
    percent(yes, all)
}

fn percent(part: u64, all: u64) -> String {
    (100 * part + all / 2).checked_div(all).map_or("-".into(), |percent| format!("{percent}%"))
}

/// The least, the median and the most.
fn range(values: impl Iterator<Item = u32>) -> [u32; 3] {
    let mut values: Vec<u32> = values.collect();
    values.sort_unstable();
    [values.first(), values.get(values.len() / 2), values.last()].map(|value| value.copied().unwrap_or(0))
}
