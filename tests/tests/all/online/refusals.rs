//! Each limit turns away the one who passes it, with its own reason.

use antfront_client_core::{JoinOptions, Link};
use antfront_format::protocol::Dismissal;
use antfront_server::config::Config;
use antfront_tests::network::{Conditions, Network};

use super::{duel, finish, ready, started, watching};

const HOME: &str = "198.51.100.1:5";
const ELSEWHERE: &str = "198.51.100.2:5";

fn knock(net: &mut Network, from: &str, options: JoinOptions) -> Result<usize, Dismissal> {
    let who = net.join(options, Conditions::PERFECT);
    net[who].address = from.parse().unwrap();
    net.run(0.1);
    match net.view(who).link {
        Link::Online => Ok(who),
        Link::Closed(antfront_client_core::Problem::Dismissed(why)) => Err(why),
        other => panic!("no clear answer: {other:?}"),
    }
}

fn to(code: &str, password: Option<&str>) -> JoinOptions {
    JoinOptions {
        invite: format!("server.invalid/{code}").parse().unwrap(),
        password: password.map(Into::into),
        ..watching("Eve")
    }
}

#[test]
fn a_full_match_offers_spectating_up_to_a_limit() {
    let mut config = duel(10);
    config.limits.max_spectators = 1;
    let mut net = started(config, Conditions::PERFECT);
    assert_eq!(knock(&mut net, HOME, ready("Eve")), Err(Dismissal::Full));
    let eve = knock(&mut net, HOME, watching("Eve")).unwrap();
    assert_eq!(knock(&mut net, HOME, watching("Fay")), Err(Dismissal::TooManySpectators));
    finish(&mut net, &[0, 1, eve]);
}

#[test]
fn guessing_the_password_locks_out_one_address_for_a_while() {
    let mut net = Network::new(Config { password: Some("sésame".into()), ..duel(10) }, 1);
    assert_eq!(knock(&mut net, HOME, to("main", None)), Err(Dismissal::PasswordNeeded));
    for _ in 0..Config::default().limits.password_tries_per_minute {
        assert_eq!(knock(&mut net, HOME, to("main", Some("guess"))), Err(Dismissal::WrongPassword));
    }
    assert_eq!(knock(&mut net, HOME, to("main", Some("sésame"))), Err(Dismissal::TooManyPasswords));
    assert!(knock(&mut net, ELSEWHERE, to("main", Some("sésame"))).is_ok());
    net.run(60.0);
    assert!(knock(&mut net, HOME, to("main", Some("sésame"))).is_ok());
}

#[test]
fn whoever_opens_a_match_may_lock_it_but_not_the_default_one() {
    let mut net = Network::new(duel(10), 1);
    for code in ["ours", "main"] {
        assert!(knock(&mut net, HOME, to(code, Some("p"))).is_ok());
    }
    assert_eq!(knock(&mut net, ELSEWHERE, to("ours", None)), Err(Dismissal::PasswordNeeded));
    assert!(knock(&mut net, ELSEWHERE, to("ours", Some("p"))).is_ok());
    assert!(knock(&mut net, ELSEWHERE, to("main", None)).is_ok());
}

#[test]
fn matches_are_limited_in_all_by_address_and_by_the_configuration() {
    let mut config = duel(10);
    (config.limits.max_matches, config.limits.max_matches_per_address) = (2, 1);
    let mut net = Network::new(config, 1);
    let opener = knock(&mut net, HOME, to("a", None)).unwrap();
    assert_eq!(knock(&mut net, HOME, to("b", None)), Err(Dismissal::TooManyMatchesFromAddress));
    assert!(knock(&mut net, ELSEWHERE, to("b", None)).is_ok());
    assert_eq!(knock(&mut net, "127.0.0.1:5", to("c", None)), Err(Dismissal::TooManyMatches));
    net.leave(opener);
    net.run(0.1);
    assert!(knock(&mut net, HOME, to("c", None)).is_ok());

    let mut net = Network::new(Config { open_matches: false, ..duel(10) }, 1);
    assert_eq!(knock(&mut net, HOME, to("a", None)), Err(Dismissal::NoSuchMatch));
    assert!(knock(&mut net, HOME, watching("Eve")).is_ok());
}

#[test]
fn sixteen_friends_behind_one_router_play_and_watch_under_the_usual_limits() {
    let mut net = Network::new(Config { players: 8, ..duel(5) }, 1);
    let friends = (0..16).map(|number| knock(&mut net, HOME, if number < 8 { watching("Eve") } else { ready("Ada") }));
    let friends: Vec<_> = friends.collect::<Result<_, _>>().unwrap();
    finish(&mut net, &friends);
}

#[test]
fn connections_are_limited_in_all_and_by_address_but_for_loopback() {
    let mut config = duel(10);
    (config.limits.max_connections_per_address, config.limits.max_connections) = (3, 8);
    let mut net = Network::new(config, 1);
    let mut admitted_from = |address| (0..4).filter(|_| knock(&mut net, address, watching("Eve")).is_ok()).count();
    assert_eq!([admitted_from(HOME), admitted_from("127.0.0.1:5"), admitted_from(ELSEWHERE)], [3, 4, 1]);
    assert_eq!(knock(&mut net, "127.0.0.1:5", watching("Eve")), Err(Dismissal::TooManyConnections));
}

#[test]
fn joining_over_and_over_is_slowed_down() {
    let mut net = Network::new(duel(10), 1);
    let refusal = (0..200).find_map(|_| {
        let answer = knock(&mut net, HOME, watching("Eve"));
        answer.map(|who| net.leave(who)).err()
    });
    assert_eq!(refusal, Some(Dismissal::TooManyJoins));
}
