//! A server with a small page, and a match on QUIC that must not notice what happens over TCP.

use std::io::Write;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::LazyLock;

use antfront::home::Home;
use antfront::net::Client;
use antfront_client_core::{ClientEvent, Connection, JoinOptions, Link, Problem};
use antfront_format::protocol::Invite;
use antfront_server::Server;
use antfront_server::config::Config;
use antfront_server::web::{File, Page};
use antfront_server_core::Start;
use antfront_sim::bots::{self, Strategy};
use antfront_sim::{Caste, ColonyId, Command, Setup, TeamId, World};
use antfront_tests::programs::eventually;
use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;

pub const INDEX: &str = "<!doctype html><title>Ants</title>";
pub const GAME: &str = "the game's code";

/// Each file's brotli is a word that stands for it, since the server only passes it on.
pub static PAGE: LazyLock<Page> = LazyLock::new(|| {
    let file = |name, content_type, text: &str| {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
        gzip.write_all(text.as_bytes()).unwrap();
        File { name, content_type, gzip: gzip.finish().unwrap().leak(), brotli: b"brotli" }
    };
    let large = File { brotli: vec![0; 8 << 20].leak(), ..file("large.wasm", "application/wasm", "") };
    let files = vec![file("index.html", "text/html", INDEX), file("game.wasm", "application/wasm", GAME), large];
    Page { id: "abc123", files: files.leak() }
});

/// One person against a bot, on a free port.
pub fn config(data_dir: &Path) -> Config {
    let (listen, bots) = ((Ipv4Addr::LOCALHOST, 0).into(), vec![Strategy::Turtle]);
    Config { listen, data_dir: data_dir.into(), players: 1, bots, seed: Some(1), ..Config::default() }
}

/// Starts the match so far in that its snapshot takes several of a WebSocket's pieces.
pub fn crowd(config: &mut Config) {
    config.rules.change(|rules| rules.colony.workers = 1000);
    let setup = Setup::generate(config.rules.newest().clone(), &config.map, vec![TeamId(1), TeamId(2)], 1).unwrap();
    let mut world = World::new(setup).unwrap();
    while world.snapshot().len() <= 24 << 10 {
        assert!(world.tick() < 9000, "the field does not fill");
        (0..300).for_each(|_| world.step(&bots::inputs(&[Strategy::Boomer; 2], &world)));
    }
    config.start_from = Some(Start { world, colony: ColonyId(0), others: config.bots.first().copied() });
}

pub fn join(invite: Invite, name: &str, folder: &TempDir) -> Client {
    Client::join(JoinOptions { ready: true, ..JoinOptions::new(invite, name) }, &Home::at(folder.path().join(name)))
}

pub fn problem_of(client: &Client) -> Problem {
    eventually(
        "a refusal",
        || if let Link::Closed(problem) = &client.view().link { Some(problem.clone()) } else { None },
    )
}

pub struct Scene {
    bystander: Client,
    pub server: Server,
    pub folder: TempDir,
}

impl Scene {
    pub fn new(configure: impl FnOnce(&mut Config)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut config = config(&folder.path().join("server"));
        configure(&mut config);
        let server = Server::start_with_page(config, Some(&PAGE)).unwrap();
        let bystander = join(server.invite(), "Ada", &folder);
        eventually("the match to start", || bystander.view().game.clone());
        Self { bystander, server, folder }
    }

    /// The server has counted a refusal for `reason`, and the bystander plays on, on the same connection.
    pub fn shrugs_off(&self, reason: &str) {
        let is_counted = |line: &str| line.contains(&format!("\"{reason}\"")) && !line.ends_with(" 0");
        eventually(reason, || self.server.metrics().to_string().lines().any(is_counted).then_some(()));
        self.bystander.command(Command::Door { chamber: Caste::Soldier, toward: None });
        eventually("a command to run", || self.bystander.view().pending.is_empty().then_some(()));
        let mut events = Vec::new();
        self.bystander.events(&mut events);
        let is_trouble = |event: &ClientEvent| {
            matches!(event, ClientEvent::Repaired { .. } | ClientEvent::Rejoined { .. } | ClientEvent::Closed(_))
        };
        assert_eq!(events.into_iter().find(is_trouble), None);
    }
}
