//! A link as a QR code, for a phone to read from a terminal.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

/// Cameras want dark on light, whatever the terminal's own colours are.
const BLACK_ON_WHITE: &str = "\x1b[38;5;16;48;5;231m";
const PLAIN: &str = "\x1b[0m";

/// Lines of block characters. None if the link is too long for a QR code.
pub(super) fn qr_text(link: &str, with_colours: bool) -> Option<String> {
    // A screen is never smudged, and the least correction makes the smallest code.
    let picture = QrCode::with_error_correction_level(link, EcLevel::L).ok()?.render::<Dense1x2>().build();
    let (on, off) = if with_colours { (BLACK_ON_WHITE, PLAIN) } else { ("", "") };
    let lines: Vec<_> = picture.lines().map(|line| format!("{on}{line}{off}")).collect();
    Some(lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_usual_link_fits_a_terminal_of_80_by_24_and_leaves_its_colours_as_they_were() {
        let text = qr_text("http://192.168.100.100:26870/friday#00112233445566778899aabbccddeeff", true).unwrap();
        assert!(text.lines().count() <= 24);
        for line in text.lines() {
            let picture = line.strip_prefix(BLACK_ON_WHITE).unwrap().strip_suffix(PLAIN).unwrap();
            assert_eq!(picture.chars().count(), 41);
            assert!(picture.starts_with("    ") && picture.chars().all(|c| " ▀▄█".contains(c)));
        }
        assert_eq!(qr_text(&"x".repeat(3000), true), None);
    }
}
