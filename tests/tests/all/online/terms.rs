//! What a lobby can choose under revision 2: any map, handicaps and challenges.

use std::time::Instant;

use antfront_client_core::Medals;
use antfront_client_core::store::{MemoryStore, Shelf, Store};
use antfront_format::protocol::{
    ClientMessage, Dismissal, Greeting, Holder, Join, LobbyEdit, Request, Secret, ServerMessage, decode_server_message,
};
use antfront_format::replay::EndReason;
use antfront_server::config::Config;
use antfront_server_core::{Host, HostOutput, HostSettings, Origin, PeerId, Surroundings};
use antfront_sim::bots::Strategy;
use antfront_sim::challenge::{ChallengePlan, Medal};
use antfront_sim::{Caste, ColonyId, Order, Percent, SiteId, Size, TeamId, TickInputs, World, codec};
use antfront_tests::network::{Conditions, Network};

use super::{arrive, duel, finish, game, lobby, started};

const SURVIVAL: LobbyEdit = LobbyEdit::Challenge(Some(8));

fn edit(net: &mut Network, who: usize, edits: impl IntoIterator<Item = LobbyEdit>) {
    edits.into_iter().for_each(|edit| net.request(who, Request::Edit(edit)));
    net.run(0.2);
}

#[test]
fn all_see_the_map_and_the_handicaps_that_the_owner_sets_and_the_match_has_them() {
    let mut net = Network::new(duel(5), 1);
    let [ada, bo] = ["Ada", "Bo"].map(|name| arrive(&mut net, Network::options(name)));
    edit(&mut net, ada, [LobbyEdit::ListedMap(3), LobbyEdit::Handicap(ColonyId(1), Percent(150))]);
    edit(&mut net, ada, [LobbyEdit::ListedMap(99), LobbyEdit::Handicap(ColonyId(0), Percent(5))]);
    edit(&mut net, bo, [LobbyEdit::Handicap(ColonyId(1), Percent(400))]);
    assert_eq!([ada, bo].map(|who| net[who].notices().len()), [2, 1]);

    let terms = net.view(bo).terms;
    assert_eq!(
        (terms.maps[usize::from(terms.map)].name.as_str(), &terms.handicaps[..]),
        ("pasture", &[100, 150].map(Percent)[..])
    );
    [ada, bo].into_iter().for_each(|who| net.request(who, Request::Ready(true)));
    finish(&mut net, &[ada, bo]);
    assert_eq!(terms.setup.as_ref(), Some(&net[bo].replay().header().setup));
}

#[test]
fn a_lobby_chooses_a_size_up_to_the_hosts_cap_and_the_match_keeps_it_through_a_restart() {
    let mut net = Network::new(Config { max_size: Size::Large, ..duel(8) }, 1);
    let [ada, bo] = ["Ada", "Bo"].map(|name| arrive(&mut net, Network::options(name)));
    edit(&mut net, ada, [LobbyEdit::Size(1), LobbyEdit::Size(2)]);
    assert_eq!(net[ada].notices(), ["This server does not allow that size."]);
    let terms = net.view(bo).terms;
    assert_eq!((Vec::from_iter(terms.sizes.iter().map(|it| &it.name[..])), terms.size), (vec!["normal", "large"], 1));

    [ada, bo].into_iter().for_each(|who| net.request(who, Request::Ready(true)));
    net.run(5.0);
    net.restart_server();
    finish(&mut net, &[ada, bo]);
    assert_eq!(net[bo].replay().header().setup.size, Size::Large);
}

#[test]
fn friends_take_on_survival_together_and_can_go_back_to_a_match() {
    let mut net = Network::new(duel(900), 1);
    let [ada, bo] = ["Ada", "Bo"].map(|name| arrive(&mut net, Network::options(name)));
    edit(&mut net, ada, [LobbyEdit::Challenge(Some(0)), SURVIVAL, LobbyEdit::Team(ColonyId(0), TeamId(2))]);
    edit(&mut net, ada, [LobbyEdit::Bot(ColonyId(2), None), LobbyEdit::RemoveSeat(ColonyId(2))]);
    assert_eq!(net[ada].notices().len(), 4, "{:?}", net[ada].notices());
    assert_eq!(lobby(&net, bo).teams(), [1, 1, 2].map(TeamId));

    edit(&mut net, ada, [LobbyEdit::Challenge(None)]);
    assert_eq!((lobby(&net, bo).teams(), net.view(bo).terms.challenge), (vec![TeamId(1), TeamId(2)], None));

    edit(&mut net, ada, [SURVIVAL, LobbyEdit::AddSeat, LobbyEdit::Bot(ColonyId(2), Some(Strategy::Turtle))]);
    assert_eq!(lobby(&net, bo).seats[2].holder, Holder::Bot(Strategy::Turtle));
    [ada, bo].into_iter().for_each(|who| net.request(who, Request::Ready(true)));
    net.run(1.0);
    let names: Vec<_> = game(&net, bo).players.iter().map(|player| player.name.clone()).collect();
    assert_eq!(names, ["Ada", "Bo", "turtle", "Wild ants"]);
}

#[test]
fn a_challenge_outlasts_a_restart_and_ends_by_its_goal() {
    let mut challenge: ChallengePlan = "digging".parse().unwrap();
    challenge.rules.time_limit_seconds = 20;
    let mut net = started(Config { players: 1, challenge: Some(challenge), ..Config::default() }, Conditions::PERFECT);
    net.run(5.0);
    net.restart_server();
    let end = finish(&mut net, &[0]);
    assert_eq!((end.by, end.winner, net.view(0).terms.challenge), (EndReason::Goal, Some(TeamId(2)), Some(9)));
}

/// A server, and clients of either protocol that say just what they are told to.
struct Mixed {
    host: Host,
    now: Instant,
    heard: Vec<(PeerId, ServerMessage)>,
}

impl Mixed {
    fn new() -> Self {
        let (now, disk) = (Instant::now(), antfront_server_core::MemoryStore::default());
        let host = Host::new(HostSettings::default(), &disk, Surroundings { now, unix_seconds: 0, entropy: 1 });
        Self { host, now, heard: Vec::new() }
    }

    fn join(&mut self, number: u8, protocol: u32, watch: bool) -> PeerId {
        let peer = self.host.connect(self.now, Origin::local()).unwrap();
        self.host.handle_frame(
            self.now,
            peer,
            &Greeting { protocol, rules_revision: protocol, ..Greeting::ours() }.encode(),
        );
        let (code, name, key, token) =
            (Default::default(), format!("P{number}"), Secret([number; 32]), Secret([number; 32]));
        let join =
            Join { code, name, key, token, password: None, watch, one_game: false, resume: None, result_seen: None };
        self.say(peer, ClientMessage::Join(Box::new(join)));
        peer
    }

    fn say(&mut self, peer: PeerId, message: ClientMessage) {
        self.host.handle_frame(self.now, peer, &codec::encode(&message));
        self.host.poll(self.now, &mut antfront_server_core::MemoryStore::default());
        while let Some(output) = self.host.next_output() {
            if let HostOutput::Frame(peer, bytes) = output {
                self.heard.extend(decode_server_message(&bytes).map(|message| (peer, message)));
            }
        }
    }

    fn was_told(&self, who: PeerId, words: &str) -> bool {
        self.heard.iter().any(|(peer, message)| {
            *peer == who && matches!(message, ServerMessage::Notice(text) if text.contains(words))
        })
    }
}

#[test]
fn what_an_old_player_lacks_cannot_be_chosen_and_once_chosen_keeps_old_clients_out() {
    for edit in [LobbyEdit::ListedMap(3), LobbyEdit::Handicap(ColonyId(0), Percent(150)), LobbyEdit::Size(1), SURVIVAL]
    {
        let (mut room, choose) = (Mixed::new(), ClientMessage::Request(Request::Edit(edit)));
        let [owner, player, watcher] =
            [(1, 2, false), (2, 1, false), (3, 1, true)].map(|(n, protocol, watch)| room.join(n, protocol, watch));
        room.say(owner, choose.clone());
        assert!(room.was_told(owner, "has an older game") && !room.was_told(watcher, "newer rules"), "{edit:?}");

        room.say(player, ClientMessage::Leave);
        room.say(owner, choose);
        let latecomer = room.join(4, 1, false);
        let why = Dismissal::NewerRules.to_string();
        assert!(room.was_told(watcher, &why) && room.was_told(latecomer, &why), "{edit:?}");
        assert!(room.heard.iter().all(|(peer, message)| *peer == owner || message.first_protocol() == 1));
    }
}

/// The challenge `trap-jaws`, with the raid sent at this time.
fn raided_at(plan: &ChallengePlan, seconds: u32) -> World {
    let mut world = World::new(plan.setup(1, 1).unwrap()).unwrap();
    let feed = Order::Gather { site: SiteId(0), feeds: Caste::TrapJaw }.command(Caste::Worker);
    let raid = Order::Fight { toward: ColonyId(1) }.command(Caste::TrapJaw);
    while world.outcome().is_none() {
        world
            .step(&TickInputs { commands: vec![(ColonyId(0), if world.tick() < 30 * seconds { feed } else { raid })] });
    }
    world
}

#[test]
fn the_best_medal_is_kept_and_an_easier_file_of_the_same_name_cannot_earn_it() {
    let (store, plan) = (MemoryStore::default(), "trap-jaws".parse::<ChallengePlan>().unwrap());
    let best = || Medals::read(&store).unwrap().best(&plan).map(|best| best.medal);
    let mut easier = plan.clone();
    easier.rules.raid.queen_health = 1;
    assert_eq!((Medals::record(&store, &raided_at(&easier, 45)), best()), (Ok(None), None));

    for (seconds, kept) in [(100, Medal::Bronze), (45, Medal::Gold), (65, Medal::Gold)] {
        Medals::record(&store, &raided_at(&plan, seconds)).unwrap();
        assert_eq!(best(), Some(kept));
    }
}

#[test]
fn a_damaged_file_of_medals_is_set_aside_and_a_newer_one_is_left_alone() {
    let won = raided_at(&"trap-jaws".parse().unwrap(), 45);
    for (text, kept_as) in [("{ oops", "medals.damaged-1.json"), ("{ \"version\": 9 }", "medals.json")] {
        let store = MemoryStore::default();
        store.write(Shelf::Settings, "medals.json", text.as_bytes()).unwrap();
        assert!(Medals::read(&store).unwrap_err().contains("medals.json"));
        assert_eq!(Medals::record(&store, &won).is_ok(), kept_as != "medals.json");
        assert_eq!(store.read(Shelf::Settings, kept_as, 99).unwrap(), Some(text.into()));
    }
}
