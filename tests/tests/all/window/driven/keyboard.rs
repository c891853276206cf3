//! Playing with no mouse, and typing.

use super::desktop::{Desktop, Home};

#[test]
fn a_match_is_started_played_and_given_up_by_keyboard_alone() {
    let (desktop, home) = (Desktop::new(), Home::of("Ada"));
    let window = desktop.open(&home, 0, &[]);
    let press = |keys: &[&str]| keys.iter().for_each(|key| window.press(key));
    press(&["Down", "Return"]);
    window.sees("Add a colony");
    // Backward from nowhere: "Back", and then "Start".
    press(&["shift+Tab", "shift+Tab", "Return"]);
    window.sees("door soldier");
    press(&["c", "d", "s"]);
    window.wait("a new errand", |seen| (seen.has("Gather ") && !seen.has("Gather your seeds")).then_some(()));
    press(&["shift+2", "s"]);
    window.sees("Raid Easy bot's nest");

    press(&["Escape", "Down", "Down", "Down", "Return"]);
    window.sees("Give up this match?");
    press(&["Tab", "Return"]);
    window.sees("Rematch");
}

#[test]
fn a_composed_letter_keeps_its_place_among_others_in_one_frame() {
    let (desktop, home) = (Desktop::new(), Home::of(""));
    desktop.set_keyboard("fr");
    let window = desktop.open(&home, 0, &[]);
    window.click("Settings");
    window.click("name field");
    // By their positions: f, a dead circumflex, e, t, e.
    window.input(&["key", "--delay", "0", "41", "34", "26", "28", "26"]);
    window.sees("fête");
}
