//! Reads the names of castes, maps, bots and rules as people type them.

/// No caste, map or bot has this name. The message lists those that there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {word:?}. Choose from: {choices}")]
pub struct UnknownName {
    kind: &'static str,
    word: String,
    choices: String,
}

/// Ignores case, and takes `trap-jaw`, `trap_jaw`, `Trap Jaw` and `trapjaw` alike.
pub(crate) fn find<T: Copy>(
    kind: &'static str,
    word: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let letters = |text: &str| text.replace(['-', '_', ' '], "").to_lowercase();
    let wanted = letters(word.trim());
    all.iter().copied().find(|&item| letters(name(item)) == wanted).ok_or_else(|| UnknownName {
        kind,
        word: word.chars().take(40).collect(),
        choices: all.iter().map(|&item| name(item)).collect::<Vec<_>>().join(", "),
    })
}

/// Gives `Display` and `FromStr` to an enum that has `ALL` and `name`.
macro_rules! named {
    ($type:ty, $kind:literal) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::names::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::names::find($kind, word, &Self::ALL, Self::name)
            }
        }
    };
}
pub(crate) use named;

/// The most characters in the name of a map or a challenge.
const MAX_NAME_CHARS: usize = 24;

/// What is wrong with the name of a map or a challenge, which goes into logs, lobbies and terminals as it is.
pub(crate) fn name_fault(name: &str) -> Option<String> {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_' | ' '));
    (!is_plain || name.trim().is_empty() || name.chars().count() > MAX_NAME_CHARS)
        .then(|| format!("a name takes 1 to {MAX_NAME_CHARS} letters, digits, spaces and hyphens"))
}

/// A name from a file, or its fault. An accent that was saved apart from its letter is joined to it.
pub(crate) fn read_name(written: &str) -> Result<String, String> {
    let name: String = unicode_normalization::UnicodeNormalization::nfc(written.trim()).collect();
    name_fault(&name).map_or(Ok(name), Err)
}

/// Prose from a file, as one line that cannot steer a terminal or turn the text round it.
pub(crate) fn one_line(text: &str) -> String {
    let is_gap = |letter: char| {
        letter.is_whitespace()
            || letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
