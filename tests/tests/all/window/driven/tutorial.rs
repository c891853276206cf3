//! A newcomer's first minutes.

use super::desktop::{Desktop, Home};

#[test]
fn the_first_start_offers_a_tutorial_that_is_finished_by_doing_what_it_says() {
    let (desktop, home) = (Desktop::new(), Home::new(None));
    let window = desktop.open(&home, 0, &[]);
    window.click("Play the tutorial");
    window.sees("Click the aphids");
    window.click("site 3");
    window.sees("Click Feed");
    window.click("feed soldier");
    window.sees("Hold a wave");
    window.sees("Open the soldiers' door");
    window.press("2");
    window.sees("Shut the soldiers' door");
    window.press("space");
    window.sees("Kill the queen");
    window.click("door soldier");
    window.sees("The queen is dead");
    window.click("Main menu");
    window.sees("Skirmish");
    window.quit();

    let window = desktop.open(&home, 0, &[]);
    window.sees("Skirmish");
    window.pass_frames(3);
    assert!(!window.look().has("Play the tutorial"), "the offer is made once");
}
