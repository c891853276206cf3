//! Clients and a server, on a virtual network and on loopback.

mod admin;
mod bad_links;
mod embedded;
mod fair_play;
mod faults;
mod home_files;
mod lobby;
mod local_host;
mod misbehaving;
mod moderation;
mod old_release;
mod parking;
mod processes;
mod recording;
mod recovery;
mod refusals;
mod rematches;
mod table_manners;
mod terms;
mod wire;

use antfront_client_core::{GameView, JoinOptions};
use antfront_format::protocol::Lobby;
use antfront_format::replay::End;
use antfront_server::config::Config;
use antfront_sim::{Caste, Command};
use antfront_tests::network::{Conditions, Network};

const SHUT: Command = Command::Door { chamber: Caste::Soldier, toward: None };

/// Two people, on a fixed map.
fn duel(seconds: u32) -> Config {
    let mut config = Config { players: 2, seed: Some(1), countdown_seconds: 0, ..Config::default() };
    config.rules.set_time_limit(seconds);
    config
}

fn ready(name: &str) -> JoinOptions {
    JoinOptions { ready: true, ..Network::options(name) }
}

fn watching(name: &str) -> JoinOptions {
    JoinOptions { watch: true, ..Network::options(name) }
}

/// Joins on a perfect link, and waits for the answer.
fn arrive(net: &mut Network, options: JoinOptions) -> usize {
    let who = net.join(options, Conditions::PERFECT);
    net.run(0.2);
    who
}

/// A match that has just begun. Participant N holds colony N.
fn started(config: Config, link: Conditions) -> Network {
    let players = usize::from(config.players);
    let mut net = Network::new(config, 1);
    for name in &["Ada", "Bo", "Cy", "Di"][..players] {
        let who = net.join(ready(name), link);
        net.run_until(10.0, |net| net.view(who).me.is_some());
    }
    net.run_until(10.0, |net| (0..players).all(|who| net.view(who).game.is_some()));
    net
}

fn game(net: &Network, who: usize) -> GameView {
    net.view(who).game.expect("not in a game")
}

fn lobby(net: &Network, who: usize) -> Lobby {
    Lobby::clone(&net.view(who).lobby.expect("not in a lobby"))
}

/// How many ticks a client is behind the server.
fn lag(net: &Network, who: usize) -> u32 {
    net.server_tick().unwrap().saturating_sub(net.view(who).game.map_or(0, |game| game.world.tick()))
}

/// Plays on until `clients` have the result, and checks that it is the server's and that all replays bear it out.
#[track_caller]
fn finish(net: &mut Network, clients: &[usize]) -> End {
    net.run_until(1000.0, |net| clients.iter().all(|&who| !net[who].results().is_empty()));
    let end = net.server_results()[0];
    let servers = net.server_replays().remove(0);
    assert_eq!(servers.verify().unwrap().hash(), end.hash);
    for &who in clients {
        let replay = net[who].replay();
        assert_eq!((net[who].results(), replay.end()), (vec![end], Some(end)));
        assert_eq!((replay.first_tick(), replay.commands()), (0, servers.commands()));
    }
    end
}
