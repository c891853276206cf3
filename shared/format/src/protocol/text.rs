//! Makes a player's text safe to show, to log and to store.

pub const MAX_NAME_CHARS: usize = 24;
pub const MAX_CHAT_CHARS: usize = 240;

/// A name on one line, never empty.
pub fn clean_name(text: &str) -> String {
    let name = clean(text, MAX_NAME_CHARS);
    if name.chars().all(is_joiner) { "Player".into() } else { name }
}

/// A message on one line. It may come out empty.
pub fn clean_chat(text: &str) -> String {
    clean(text, MAX_CHAT_CHARS)
}

fn clean(text: &str, max_chars: usize) -> String {
    let visible: String = text.chars().filter(|&c| c.is_whitespace() || !is_hidden(c)).collect();
    let spaced = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    spaced.chars().take(max_chars).collect::<String>().trim_end().into()
}

/// Control codes, and the marks that reorder or hide the text around them.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fff9}'..='\u{fffb}')
}

/// Invisible alone, but needed inside emoji and Persian words.
fn is_joiner(c: char) -> bool {
    matches!(c, ' ' | '\u{200c}' | '\u{200d}' | '\u{fe0f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_emoji_and_punctuation_are_carried() {
        for name in ["Zoë Ångström", "Μυρμήγκι", "Муравей", "🐜👩‍🔬", "../etc"] {
            assert_eq!(clean_name(name), name);
        }
    }

    #[test]
    fn nothing_can_start_a_line_or_steer_a_terminal() {
        assert_eq!(clean_chat("hi\r\nINFO\u{2028}forged\u{85}line"), "hi INFO forged line");
        assert_eq!(clean_chat("\u{1b}[2J\u{7}\0a\u{202e}b\u{9b}"), "[2Jab");
    }

    #[test]
    fn a_name_is_short_and_never_blank() {
        assert_eq!(clean_name(&"é".repeat(100)).chars().count(), MAX_NAME_CHARS);
        assert_eq!(clean_name(" \t\u{200d} \u{200b}"), "Player");
    }
}
