//! Wording that the screens and the field share.

use antfront_client_core::Problem;
use antfront_client_core::playback::Summary;
pub use antfront_client_core::story::{answer_to, beaten_by};
use antfront_format::protocol::Colours;
use antfront_format::protocol::Dismissal;
use antfront_sim::bots::Strategy;
use antfront_sim::clock::Clock;
use antfront_sim::{Caste, ColonyId, PerCaste, TICKS_PER_SECOND, Trait};

use crate::theme;

/// Errors are worded to follow "error: ". On screen they stand alone.
pub fn sentence(text: &str) -> String {
    let starts_with_word = text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    let text = if starts_with_word { capitalised(text) } else { text.to_owned() };
    if text.ends_with(['.', '?', '!']) { text } else { text + "." }
}

/// Why a join failed. The usual words name a command line's flags.
pub fn refusal(problem: &Problem) -> String {
    match problem {
        Problem::Dismissed(Dismissal::PasswordNeeded) => "This match needs a password. Ask the host for it.".into(),
        other => other.to_string(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn plural(caste: Caste) -> &'static str {
    ["Workers", "Soldiers", "Trap-jaws", "Spitters", "Majors"][caste.index()]
}

pub fn talent(caste: Caste) -> &'static str {
    match caste {
        Caste::Worker => "Carry food, and fight badly.",
        Caste::Soldier => "Cheap and many.",
        Caste::TrapJaw => "Fast. Leap over a line.",
        Caste::Spitter => "Spit acid that softens a foe.",
        Caste::Major => "Armoured. Bite three at once.",
    }
}

pub fn trait_name(gift: Trait) -> String {
    capitalised(&gift.name().replace('-', " "))
}

/// "80 soldiers and 1 major".
pub fn army(ants: &PerCaste<u32>) -> String {
    let counted = |(caste, &count): (Caste, &u32)| format!("{count} {caste}{}", if count == 1 { "" } else { "s" });
    list(&ants.iter().filter(|(_, count)| **count > 0).map(counted).collect::<Vec<_>>())
}

/// "12,300".
pub fn number(value: u32) -> String {
    if value < 1000 { value.to_string() } else { format!("{},{:03}", number(value / 1000), value % 1000) }
}

/// "840", "12k", "1.2k".
pub fn rough_number(value: u32) -> String {
    match value {
        ..1000 => value.to_string(),
        1000..10_000 => format!("{}.{}k", value / 1000, value % 1000 / 100),
        _ => format!("{}k", value / 1000),
    }
}

/// The time until something that is so many ticks away. It reads 0:00 only once that has come.
pub fn wait(ticks: u32) -> Clock {
    Clock(ticks + TICKS_PER_SECOND - 1)
}

pub fn speed(times: f32) -> String {
    match times {
        0.25 => "¼×".into(),
        0.5 => "½×".into(),
        _ => format!("{times}×"),
    }
}

pub fn bot_name(strategy: Strategy) -> String {
    match strategy.name() {
        "adaptive-easy" => "Easy bot".into(),
        "adaptive" => "Normal bot".into(),
        "adaptive-hard" => "Hard bot".into(),
        "open" => "Open-door bot".into(),
        style => format!("{} bot", capitalised(style)),
    }
}

/// What to call each colony, given its player's name and whether that is a bot's.
/// Bots of one kind go by their colours, or "Raid Easy bot's nest" would not say which.
pub fn colony_names<'a>(players: impl Iterator<Item = (&'a str, bool)> + Clone, colours: Colours) -> Vec<String> {
    let name = |((name, is_bot), colony): ((&str, bool), ColonyId)| match name.parse().ok().filter(|_| is_bot) {
        None => name.to_owned(),
        Some(_) if players.clone().filter(|&other| other == (name, true)).count() > 1 => {
            format!("{} bot", theme::colony_name(colours, colony))
        }
        Some(strategy) => bot_name(strategy),
    };
    players.clone().zip((0..).map(ColonyId)).map(name).collect()
}

pub fn with_shown_names(mut summary: Summary) -> Summary {
    let names = colony_names(summary.players.iter().map(|player| (player.name.as_str(), player.bot)), summary.colours);
    summary.players.iter_mut().zip(names).for_each(|(player, name)| player.name = name);
    summary
}

/// "Ada", "Ada and Grace", "Ada, Grace and Mary".
pub fn list(names: &[String]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bots_of_one_kind_are_told_apart_and_people_keep_their_names() {
        let players = [("rusher", false), ("adaptive", true), ("rusher", true), ("adaptive", true)];
        assert_eq!(
            colony_names(players.into_iter(), Colours::default()),
            ["rusher", "Sky bot", "Rusher bot", "Jade bot"]
        );
    }
}
