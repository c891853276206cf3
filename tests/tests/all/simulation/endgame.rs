//! What keeps a match open and then ends it, from revision 2 on: the queen's reserve and the countdown.

use antfront_sim::Caste::{self, Soldier, Worker};
use antfront_sim::{Ending, Event, Order, Outcome, Rules, SiteKind, TeamId};

use super::game::{Match, THEM, US};

/// They soon stop gathering, so a countdown starts within two minutes.
fn far_ahead(change: impl FnOnce(&mut Rules)) -> Match {
    let mut game = Match::new(|rules| {
        (rules.countdown.lead, rules.countdown.last_brood_percent) = (300, 1000);
        change(rules);
    });
    game.wait(40).order(THEM, Worker, Order::Shut);
    while game.world.countdown().is_none() {
        assert!(game.wait(1).world.tick() < 120 * 30);
    }
    game
}

#[test]
fn a_lead_that_is_held_through_the_countdown_wins() {
    let mut game = far_ahead(|_| {});
    assert!(game.world.lead(TeamId(1)) >= game.world.lead_to_start(TeamId(1)).map(i64::from));
    let (seconds, ends_at) = (game.world.rules().countdown.seconds, game.world.countdown().unwrap().ends_at);
    assert_eq!(game.wait(seconds - 2).world.outcome(), None);
    assert_eq!(game.wait(2).world.outcome(), Some(Outcome { winner: Some(TeamId(1)), by: Ending::Countdown }));
    assert_eq!(game.world.tick(), ends_at);
}

#[test]
fn the_last_brood_hatches_once_and_its_raid_breaks_the_countdown() {
    let mut game = far_ahead(|rules| rules.raid.queen_health = 30_000);
    assert!(Caste::FIGHTERS.into_iter().all(|caste| game.figures(THEM).ants[caste] >= 14));
    for caste in Caste::FIGHTERS {
        game.order(THEM, caste, Order::Fight { toward: US });
    }
    game.wait(5);
    for caste in Caste::FIGHTERS {
        game.order(THEM, caste, Order::Shut);
    }
    game.wait(50);
    assert_eq!(game.count(|event| matches!(event, Event::CountdownBroken { team: TeamId(1) })), 1);

    let aphids = game.gather(SiteKind::Aphids, Worker);
    game.order(US, Worker, aphids).wait(600);
    assert!(game.count(|event| matches!(event, Event::CountdownStarted { team: TeamId(1) })) >= 2);
    assert_eq!(game.count(|event| matches!(event, Event::LastBrood { colony: THEM })), 1);
}

#[test]
fn the_lead_that_starts_a_countdown_shrinks_and_none_starts_too_late_to_end() {
    let mut game = Match::new(|rules| (rules.time_limit_seconds, rules.countdown.lead) = (200, 4000));
    assert_eq!(game.world.lead_to_start(TeamId(1)), Some(4000));
    assert_eq!(game.wait(100).world.lead_to_start(TeamId(1)), Some(2000));
    assert_eq!(game.wait(30).world.lead_to_start(TeamId(1)), None);
    for (teams, lead) in [(&[1, 1, 2][..], 8000), (&[1, 2, 3, 4], 2000)] {
        assert_eq!(Match::of(teams, |rules| rules.countdown.lead = 4000).world.lead_to_start(TeamId(1)), Some(lead));
    }
}

#[test]
fn only_a_queen_who_is_outnumbered_and_behind_draws_on_her_reserve_and_it_runs_out() {
    // Nobody fights here, so a queen who waits for losses keeps hers.
    for (after_losses, left, times_spent) in [(0, 0, 1), (1, 200, 0)] {
        let mut game = Match::new(|rules| {
            (rules.reserve.food, rules.reserve.after_losses, rules.countdown.seconds) = (200, after_losses, 0);
        });
        assert_eq!(game.wait(20).world.colony(THEM).reserve, 200);
        let aphids = game.gather(SiteKind::Aphids, Soldier);
        game.order(THEM, Worker, Order::Shut).order(US, Worker, aphids).wait(180);
        assert_eq!([US, THEM].map(|colony| game.world.colony(colony).reserve), [200, left]);
        assert_eq!(game.count(|event| matches!(event, Event::ReserveSpent { colony: THEM })), times_spent);
    }
}

#[test]
fn revision_1_has_neither() {
    let mut game = Match::of_revision_1(|rules| *rules = Rules::default());
    let aphids = game.gather(SiteKind::Aphids, Worker);
    game.order(THEM, Worker, Order::Shut).order(US, Worker, aphids).wait(300);
    assert!(game.world.lead(TeamId(1)) > Some(Rules::default().countdown.lead.into()));
    assert_eq!((game.world.countdown(), game.world.outcome(), game.world.colony(THEM).reserve), (None, None, 0));
}

#[test]
fn a_colony_that_has_gathered_little_has_a_small_last_brood() {
    let mut game = far_ahead(|rules| rules.countdown.last_brood_percent = 30);
    let (harvest, majors) = (game.figures(THEM).harvest, game.wait(1).figures(THEM).ants[Caste::Major]);
    assert!((200..800).contains(&harvest));
    assert_eq!(majors, harvest * 30 / 100 / 4 / 32);
}
