//! Programs that were written against released versions. If one of these fails, change the library and never them.

use std::collections::BTreeSet;

use antfront::tools::open_replay;
use antfront_sim::{Caste, ColonyId, Command, Trait};
use antfront_tests::programs::{self, Running};

#[rustfmt::skip]
#[path = "../../../corpus/0.1.0/program.rs"]
mod program_0_1_0;
#[rustfmt::skip]
#[path = "../../../corpus/0.2.0/program.rs"]
#[allow(clippy::all, reason = "it is frozen")]
mod program_0_2_0;

#[test]
fn a_users_own_bot_plays_online_and_its_replay_can_be_studied() {
    let home = tempfile::tempdir().unwrap();
    let flags = ["--players", "1", "--bots", "turtle", "--speed", "10", "--time-limit", "90", "--password", "sesame"];
    let mut server = Running::spawn(programs::server(&home.path().join("server")).args(flags));
    let invite = server.event("listening")["invite"].as_str().unwrap().to_owned();
    for (invite, password, cause) in [(&*invite, "barley", "password"), ("antfront://", "", "invite")] {
        let refused = program_0_1_0::play(invite, password, home.path()).unwrap_err().to_string();
        assert!(refused.contains(cause), "{refused}");
    }
    let winner = program_0_1_0::play(&invite, "sesame", home.path()).unwrap();
    let ended = server.event("match_ended");
    assert_eq!(ended["winner"].as_u64(), winner.map(|team| team.0.into()));

    let path = &home.path().join("replays").read_dir().unwrap().next().unwrap().unwrap().path();
    let (studied, hash) = program_0_1_0::study(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!((studied, hash.to_string().as_str()), (winner, ended["hash"].as_str().unwrap()));
    let raid = Command::Door { chamber: Caste::Soldier, toward: Some(ColonyId(1)) };
    let raids = open_replay(path).unwrap().commands().iter().filter(|it| it.command == raid).count();
    assert_eq!(raids, 1, "the bot asks for it every tick");
}

#[test]
fn a_users_own_program_spars_offline_and_finds_every_trait_and_creature_in_the_corpus() {
    assert_eq!(program_0_2_0::spar("thicket", ["rusher", "adaptive-hard"], 3600).unwrap().tick(), 3600);
    for (map, bot, cause) in [("moon", "rusher", "moon"), ("pond", "rushr", "rusher")] {
        assert!(program_0_2_0::spar(map, [bot; 2], 1).unwrap_err().to_string().contains(cause));
    }
    let read = |name| std::fs::read(super::corpus::release("0.2.0").join(format!("replays/{name}.antreplay"))).unwrap();
    let replays = ["passes-traits", "gully-traits", "pasture-countdown", "pond-teams"].map(read);
    let seen = BTreeSet::from_iter(replays.iter().flat_map(|file| program_0_2_0::sights(file).unwrap()));
    assert_eq!(seen, Trait::all().map(Trait::name).chain(["beetle", "spider"]).collect());
}
