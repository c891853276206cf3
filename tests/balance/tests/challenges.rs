//! Each built-in challenge can be won, and takes more than one order.

use antfront_balance::{Player, Venue, solution};
use antfront_sim::challenge::{ChallengePlan, Medal};

#[test]
fn a_stored_list_of_commands_earns_each_gold() {
    for plan in ChallengePlan::built_in() {
        let path = format!("{}/solutions/{}.txt", env!("CARGO_MANIFEST_DIR"), plan.name());
        let attempt = solution::play(plan, &solution::read(&std::fs::read_to_string(path).unwrap()).unwrap());
        assert_eq!(attempt.standing.medal, Some(Medal::Gold), "{}: {attempt}", plan.name());
    }
}

#[test]
fn no_single_standing_order_earns_a_medal() {
    for plan in ChallengePlan::built_in() {
        let attempts = solution::single_orders(plan);
        let (order, best) = &attempts[0];
        assert!(attempts.len() > 20 && best.standing.medal.is_none(), "{}: {order}: {best}", plan.name());
    }
}

#[test]
fn in_survival_a_wall_of_majors_falls_by_wave_6() {
    let venue = Venue { challenge: "survival".parse().ok(), ..Venue::default() };
    for players in [&[Player::Wall][..], &[Player::Wall; 2]] {
        let scores: Vec<u32> = venue.free_for_all(players, 2).iter().map(|game| game.standing.unwrap().score).collect();
        assert!(scores.iter().all(|&withstood| withstood < 6), "{scores:?}");
    }
}
