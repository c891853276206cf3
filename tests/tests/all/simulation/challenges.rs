//! A challenge's file, its script and its end. tests/balance plays the built-in ones.

use antfront_sim::challenge::{ChallengePlan, Medal, PLAYERS, RIVAL};
use antfront_sim::text_file::TextFile;
use antfront_sim::{Caste, ColonyId, Ending, Errand, Order, Refusal, SiteId, World};

use super::game::{Match, US};

const PAGE: &str = include_str!("../../../../docs/challenges.md");

const SIEGE: &str = r#"name = "siege"
title = "A siege"
brief = "Hold out."
players = 2
per_friend_percent = 50
map = "meadow"
goal = { kind = "survive" }
medals = { by = "waves", bronze = 1, silver = 2, gold = 3 }
ants = { major = 30 }

wave = [
    { at = "0:05", to = "queen", ants = { soldier = 20 } },
    { at = "0:50", to = "queen", ants = { soldier = 20, spitter = 4 } },
    { at = "1:40", to = "queen", ants = { soldier = 40 } },
]

[rules]
colony.queen_food = 0
"#;

fn read(text: &str) -> Result<ChallengePlan, String> {
    ChallengePlan::from_file(&TextFile::read("mine.toml", text.as_bytes()).unwrap()).map_err(|error| error.to_string())
}

fn start(text: &str, players: usize) -> Match {
    Match { world: World::new(read(text).unwrap().setup(players, 1).unwrap()).unwrap(), events: Vec::new() }
}

#[test]
fn waves_grow_with_the_players_and_raid_each_in_turn_as_announced() {
    let mut game = start(SIEGE, 2);
    for (target, ants, wait) in [(US, 30, 10), (ColonyId(1), 36, 45), (US, 60, 50)] {
        assert_eq!(game.world.coming_wave().unwrap().order, Order::Fight { toward: target });
        game.wait(wait);
        assert_eq!(game.world.ants().iter().filter(|ant| ant.errand == Errand::Raid(target)).count(), ants);
        assert_eq!(World::restore(&game.world.snapshot()).unwrap().hash(), game.world.hash());
    }
    assert_eq!(game.world.standing().unwrap().medal, None);
    let outcome = game.wait(100).world.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.by), (Some(PLAYERS), Ending::Goal));
    assert_eq!(game.world.standing().unwrap().medal, Some(Medal::Gold));
}

#[test]
fn waves_that_were_withstood_earn_a_medal_even_in_a_defeat() {
    let mut game = start(&SIEGE.replace("soldier = 40", "soldier = 900"), 1);
    assert_eq!(game.wait(200).world.outcome().unwrap().winner, Some(RIVAL));
    let standing = game.world.standing().unwrap();
    assert_eq!((standing.score, standing.medal), (2, Some(Medal::Silver)));
}

#[test]
fn the_rival_takes_no_commands_and_cannot_be_raided_unless_its_queen_is_the_goal() {
    let (world, rival) = (start(SIEGE, 1).world, ColonyId(1));
    assert_eq!(world.check(rival, Order::Shut.command(Caste::Soldier)), Err(Refusal::Scripted));
    assert_eq!(world.check(US, Order::Fight { toward: rival }.command(Caste::Major)), Err(Refusal::Sealed));
    assert_eq!(world.check(US, Order::Gather { site: SiteId(2), feeds: Caste::Major }.command(Caste::Major)), Ok(()));
}

#[test]
fn a_goal_that_is_not_met_in_time_earns_nothing() {
    let goal = SIEGE
        .replace("\"survive\"", "\"harvest\", amount = 50")
        .replace("[rules]", "[rules]\ntime_limit_seconds = 110");
    let mut game = start(
        &goal.replace("\"waves\", bronze = 1, silver = 2, gold = 3", "\"losses\", bronze = 9, silver = 8, gold = 7"),
        1,
    );
    assert_eq!(game.wait(110).world.outcome().unwrap().winner, Some(RIVAL));
    let standing = game.world.standing().unwrap();
    assert_eq!((standing.score, standing.medal), (0, None));
}

#[test]
fn a_file_reads_the_same_however_it_was_typed_and_the_manuals_example_is_one() {
    let typed =
        SIEGE.replace("soldier", "Soldier").replace("\"queen\"", "\" Queen\"").replace("gold = 3", "Gold = \"3\"");
    assert_eq!(read(&format!("\u{feff}{}", typed.replace('\n', "\r\n"))), Ok(read(SIEGE).unwrap()));
    read(PAGE.split("```toml\n").nth(1).unwrap().split("```").next().unwrap()).unwrap();
}

#[test]
fn a_wrong_file_gets_its_line_and_cause() {
    let own_map = format!(
        "{}\n[map]\nname = \"m\"\nspacing = 5\naphids = {{ from = \"border\" }}\nsite = []",
        SIEGE.replace("map = \"meadow\"", "")
    );
    for (text, line, cause) in [
        (SIEGE.replace("meadow", "medow"), 6, "unknown map \"medow\""),
        (own_map, 22, "`spacing` is 5"),
        (SIEGE.replace("players = 2", "players = 8"), 4, "from 1 to 7"),
        (SIEGE.replace("\"survive\"", "\"kills\""), 7, "needs an `amount`"),
        (SIEGE.replace("gold = 3", "gold = 2"), 8, "harder to earn"),
        (SIEGE.replace("major = 30", "major = 3000"), 9, "the limit is 2000"),
        (SIEGE.replace("0:50", "0:04"), 13, "later than the one before"),
        (SIEGE.replace("0:50", "soon"), 13, "such as 4:30"),
        (SIEGE.replace("1:40", "15:00"), 14, "time limit"),
        (SIEGE.replace("0:50\", to = \"queen", "0:50\", to = \"site 3"), 13, "with 2 playing"),
        (SIEGE.replace("spitter = 4", "worker = 4"), 13, "no workers"),
        (SIEGE.replace("queen_food", "queen_fod"), 18, "Did you mean `colony.queen_food`?"),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.starts_with(&format!("mine.toml, line {line}: ")) && error.contains(cause), "{error}");
    }
}
