//! What can be typed in the chat after a slash.

use super::bans::Kind;
use super::period::Period;

pub(crate) const HELP: &str = "/who, /kick WHO, /mute WHO [2h] [REASON], /ban WHO [2h] [REASON], /unmute WHO, /unban WHO. \
                               WHO is an id, or a name. Put a name with spaces in quotes.";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ChatCommand {
    /// Anyone may ask for their own.
    Key,
    Help,
    Who,
    Kick(String),
    Impose {
        kind: Kind,
        who: String,
        period: Option<Period>,
        reason: String,
    },
    Lift(Kind, String),
}

impl ChatCommand {
    /// None for ordinary chat, which may also begin with a slash.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let (verb, rest) = first_word(text.strip_prefix('/')?);
        let (who, rest) = first_word(rest);
        let (word, reason) = first_word(rest);
        let period = word.parse().ok();
        // A mistyped time must not pass for a reason, and make the ban last for ever. Nor may the number that
        // the server puts after a namesake, or the ban would hit the other one.
        let is_whole =
            !who.is_empty() && (period.is_some() || !word.starts_with(|it: char| it.is_ascii_digit() || it == '('));
        let impose =
            |kind| Self::Impose { kind, who: who.into(), period, reason: period.map_or(rest, |_| reason).into() };
        Some(match verb.to_lowercase().as_str() {
            "key" => Self::Key,
            "who" => Self::Who,
            "kick" if is_whole && rest.is_empty() => Self::Kick(who.into()),
            "ban" if is_whole => impose(Kind::Ban),
            "mute" if is_whole => impose(Kind::Mute),
            "unban" if is_whole => Self::Lift(Kind::Ban, who.into()),
            "unmute" if is_whole => Self::Lift(Kind::Mute, who.into()),
            "help" | "kick" | "ban" | "mute" | "unban" | "unmute" => Self::Help,
            _ => return None,
        })
    }
}

/// The first word, or the first words in quotes, and then the rest. A phone types curly quotes.
fn first_word(text: &str) -> (&str, &str) {
    let quoted = text.strip_prefix(['"', '“', '„']).and_then(|inner| inner.split_once(['"', '”', '“']));
    let (word, rest) = quoted.or_else(|| text.split_once(' ')).unwrap_or((text, ""));
    (word, rest.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_and_a_reason_may_each_be_left_out() {
        let ban = |who: &str, period, reason: &str| {
            Some(ChatCommand::Impose { kind: Kind::Ban, who: who.into(), period, reason: reason.into() })
        };
        assert_eq!(ChatCommand::read("/Ban “Bo (2)” 2h too rude"), ban("Bo (2)", Some(Period(7200)), "too rude"));
        assert_eq!(ChatCommand::read("/ban 7 too rude"), ban("7", None, "too rude"));
        assert_eq!(
            ["/ban", "/ban Bo 2 hours", "/ban Bo (2)", "/kick Bo Peep"].map(ChatCommand::read),
            [const { Some(ChatCommand::Help) }; 4]
        );
        assert_eq!(["/shrug", "ban Bo", "/"].map(ChatCommand::read), [const { None }; 3]);
    }
}
