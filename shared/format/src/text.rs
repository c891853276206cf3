//! Makes a player's text safe to show, to log and to store.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

pub const MAX_NAME_CHARS: usize = 24;
pub const MAX_CHAT_CHARS: usize = 240;

/// A name on one line, with something in it that shows.
pub fn clean_name(text: &str) -> String {
    let name = clean(text, MAX_NAME_CHARS);
    if name.chars().all(|c| is_blank(c) || is_ignorable(c) || is_combining_mark(c)) { "Player".into() } else { name }
}

/// Whether one name could pass for the other: they differ only in letter case, in spacing, in what is invisible, or in
/// characters that Unicode lists as confusable.
pub fn names_alike(a: &str, b: &str) -> bool {
    // A capital I passes both for an i and for an l, so case is dropped before the skeleton is taken, and after.
    let by_shape = |name: &str| shape(&shape(name).to_lowercase());
    let by_letter = |name: &str| shape(&name.nfkd().collect::<String>().to_lowercase());
    by_shape(a) == by_shape(b) || by_letter(a) == by_letter(b)
}

fn shape(name: &str) -> String {
    let plain: String = name.nfkd().collect();
    let skeleton: String = skeleton(&plain).collect();
    skeleton.split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A message on one line. It may come out empty.
pub fn clean_chat(text: &str) -> String {
    clean(text, MAX_CHAT_CHARS)
}

pub(crate) fn clean(text: &str, max_chars: usize) -> String {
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

/// One of Unicode's default ignorable characters, which a skeleton leaves out. Emoji and Persian words need some.
pub(crate) fn is_ignorable(c: char) -> bool {
    !c.is_ascii() && skeleton(c.encode_utf8(&mut [0; 4])).next().is_none()
}

/// White space, and the symbols that are drawn as such: empty Braille, an object's place, and a note with no head.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{2800}' | '\u{fffc}' | '\u{1d159}')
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
        for blank in [" \t\u{200d} \u{200b}", "\u{3164}", "\u{115f}\u{ffa0}", "\u{2800}", "\u{e0041}", "\u{34f}\u{301}"]
        {
            assert_eq!(clean_name(blank), "Player", "{blank:?}");
        }
    }

    #[test]
    fn names_that_look_alike_are_alike() {
        for ada in ["Ada\u{200d}", "A\u{fe0f}da \u{3164}", "ADA", "Аdа", "Αda", "Ａｄａ", "𝐀𝐝𝐚", "Ada\u{2800}"]
        {
            assert!(names_alike("Ada", ada), "{ada:?}");
        }
        for (a, b) in [("The host", "The \u{200c} h0st"), ("Ian", "ian"), ("Bill", "BiII"), ("Zoë", "Zoe\u{308}")] {
            assert!(names_alike(a, b), "{a} and {b}");
        }
        for (a, b) in [("Ada", "Ada 2"), ("Zoe", "Zoë"), ("Ali", "All"), ("蚂蚁", "蚁后"), ("🐜", "🐝")] {
            assert!(!names_alike(a, b), "{a} and {b}");
        }
    }
}
