//! Bans with an end, mutes, the allow-list and moderators.

use std::time::Duration;

use antfront_client_core::{ClientEvent, JoinOptions, Link, Problem};
use antfront_format::protocol::{Audience, Dismissal, Request};
use antfront_format::secret::{Digest, digest_of};
use antfront_server::config::Config;
use antfront_server::ops::{AdminCommand, Sentence};
use antfront_server_core::HostSettings;
use antfront_tests::network::{Conditions, Network};

use super::{arrive, duel, lobby, started, watching};

fn key(net: &Network, who: usize) -> Digest {
    digest_of(&net[who].key().0)
}

fn ban(net: &mut Network, who: &str, period: Option<&str>) -> Result<String, String> {
    let sentence = Sentence { period: period.map(|it| it.parse().unwrap()), reason: Some("rude\n\u{1b}[2J".into()) };
    let answer = AdminCommand::Ban { player: who.into(), address: false, sentence }.carry_out(net.hub());
    net.run(0.2);
    answer.map(|answer| answer.to_string())
}

fn reload(net: &mut Network, change: impl FnOnce(&mut HostSettings)) {
    let mut settings = net.hub().settings().clone();
    change(&mut settings);
    net.hub().reload(settings.into());
}

/// Gives the last line that they have been sent.
fn say(net: &mut Network, who: usize, text: &str) -> String {
    net.request(who, Request::Chat { text: text.into(), audience: Audience::All });
    net.run(2.0);
    let line = |event: &_| {
        if let ClientEvent::Chat(line) = event { Some(line.text.clone()) } else { None }
    };
    net[who].pick(line).pop().unwrap()
}

fn comes_back(net: &mut Network, who: usize) -> Option<Dismissal> {
    net.restart(who);
    net.run(1.0);
    net.problem(who).map(|problem| if let Problem::Dismissed(why) = problem { why } else { panic!("{problem}") })
}

#[test]
fn someone_who_has_left_is_banned_by_name_until_the_time_is_over() {
    let mut net = Network::new(duel(60), 1);
    let [eve, fay] = ["Eve", "Fay"].map(|name| arrive(&mut net, watching(name)));
    [eve, fay].into_iter().for_each(|who| net.leave(who));
    net.run(60.0);
    assert!(net.hub().list().is_empty());
    assert_eq!(
        ban(&mut net, "Eve", Some("2h")).unwrap(),
        format!("Banned Eve for 2 hours, by key {}. The reason: rude [2J", key(&net, eve))
    );
    assert_eq!(comes_back(&mut net, eve), Some(Dismissal::Suspended { minutes: 120 }));

    net.skip(Duration::from_secs(24 * 3600));
    net.run(2.0);
    assert!(net.hub().bans().is_empty() && comes_back(&mut net, eve).is_none());
    assert!(ban(&mut net, "Fay", None).unwrap_err().contains("no player"));
}

#[test]
fn a_range_is_banned_and_an_address_is_no_name() {
    let mut net = started(duel(60), Conditions::PERFECT);
    net[1].address = "203.0.113.9:1".parse().unwrap();
    assert_eq!(comes_back(&mut net, 1), None);
    let namesake = arrive(&mut net, watching("203.0.113.0/24"));
    ban(&mut net, "203.0.113.0/24", None).unwrap();
    assert_eq!([0, 1, namesake].map(|who| net.problem(who)), [None, Some(Dismissal::Banned.into()), None]);
}

#[test]
fn a_moderator_mutes_and_bans_from_the_chat_and_nobody_else_can() {
    let mut net = started(duel(60), Conditions::PERFECT);
    let [ada, bo, cy] = [0, 1, arrive(&mut net, watching("Cy"))];
    assert!(say(&mut net, ada, "/mute Bo").starts_with("Only a moderator"));
    assert!(say(&mut net, ada, "/key").contains(&key(&net, ada).to_string()));
    let moderators = vec![key(&net, ada), key(&net, cy)];
    reload(&mut net, |settings| settings.moderators = moderators.clone());

    assert!(say(&mut net, ada, "/mute Bo 1h spam").starts_with("Muted Bo for 1 hour"));
    assert_eq!(say(&mut net, bo, "buy gold"), "You are muted for 1 hour. The reason: spam");
    net.restart_server();
    net.run(5.0);
    reload(&mut net, |settings| settings.moderators = moderators);
    say(&mut net, bo, "buy more gold");
    say(&mut net, ada, "/unmute Bo");
    say(&mut net, bo, "sorry");
    assert_eq!(net[cy].heard(), ["Bo: sorry"]);

    AdminCommand::Mute { who: "Cy".into(), sentence: Sentence::default() }.carry_out(net.hub()).unwrap();
    assert_eq!(say(&mut net, cy, "/unmute Cy"), "Only the host can do that to a moderator.");
    let id = net.hub().list()[0].people.iter().find(|person| person.name == "Cy").unwrap().id;
    AdminCommand::Unmute { who: id.to_string() }.carry_out(net.hub()).unwrap();
    assert_eq!(say(&mut net, ada, "/ban Cy"), "Only the host can do that to a moderator.");
    assert_eq!(say(&mut net, ada, "/ban 0.0.0.0/0"), "Only the host can do that to an address.");
    say(&mut net, cy, "/ban Bo");
    assert_eq!((net.problem(bo), net.hub().bans()[0].by.as_deref()), (Some(Dismissal::Banned.into()), Some("Cy")));
}

#[test]
fn whoever_is_not_on_the_list_is_told_the_key_to_ask_with() {
    let mut net = Network::new(Config { allow: vec!["198.51.100.0/24".parse().unwrap()], ..duel(60) }, 1);
    let eve = arrive(&mut net, watching("Eve"));
    let key = key(&net, eve);
    assert_eq!(net.problem(eve), Some(Dismissal::NotListed { key }.into()));
    reload(&mut net, |settings| settings.allow.push(key.to_string().parse().unwrap()));
    assert_eq!((comes_back(&mut net, eve), net.view(eve).link), (None, Link::Online));
}

#[test]
fn a_drain_outlasts_a_restart_until_it_is_cancelled() {
    let mut net = started(duel(60), Conditions::PERFECT);
    AdminCommand::Drain.carry_out(net.hub()).unwrap();
    net.run(0.2);
    assert!(net[0].heard()[0].contains("No new match"));
    net.restart_server();
    net.run(5.0);
    let late = arrive(&mut net, JoinOptions::new("server.invalid/other".parse().unwrap(), "Eve"));
    assert_eq!(net.problem(late), Some(Dismissal::Closing.into()));

    AdminCommand::Undrain.carry_out(net.hub()).unwrap();
    net.run(0.2);
    net.restart_server();
    assert_eq!(comes_back(&mut net, late), None);
    assert!(AdminCommand::Undrain.carry_out(net.hub()).is_err());
}

#[test]
fn a_name_that_two_have_had_today_is_ambiguous() {
    let mut net = Network::new(duel(60), 1);
    let first = arrive(&mut net, watching("Player"));
    net.leave(first);
    net.run(60.0);
    arrive(&mut net, watching("Player"));
    assert!(ban(&mut net, "Player", None).unwrap_err().contains("ambiguous"));
}

#[test]
fn a_new_password_for_the_server_does_not_unlock_a_private_match() {
    let mut net = Network::new(duel(60), 1);
    let with = |password: &str| JoinOptions {
        password: Some(password.into()),
        ..JoinOptions::new("server.invalid/den".parse().unwrap(), password)
    };
    arrive(&mut net, with("ours"));
    reload(&mut net, |settings| settings.password = Some("everyone's".into()));
    let [stranger, friend] = ["everyone's", "ours"].map(|password| arrive(&mut net, with(password)));
    assert_eq!([stranger, friend].map(|who| net.problem(who)), [Some(Dismissal::WrongPassword.into()), None]);
}

#[test]
fn someone_who_is_muted_cannot_speak_through_a_new_name() {
    let mut net = started(duel(60), Conditions::PERFECT);
    let eve = arrive(&mut net, watching("Rude words"));
    AdminCommand::Mute { who: "Rude words".into(), sentence: Sentence::default() }.carry_out(net.hub()).unwrap();
    net.leave(eve);
    net.run(1.0);
    assert_eq!(comes_back(&mut net, eve), None);
    assert_eq!(lobby(&net, 0).members[2].name, "Muted player");
}
