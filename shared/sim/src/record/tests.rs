use serde::{Deserialize, Serialize};

use super::InLayout;
use super::frozen::{Frozen, frozen_by, record};
use crate::bots::Strategy;
use crate::{Caste, ColonyId, Command, MapKind, Order, Point, SiteId, StateHash, TeamId, TickInputs, codec};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Grown {
    armour: u32,
    health: u16,
    id: u8,
    mood: Mood,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Mood {
    Curious,
    Angry,
    Calm,
}

record! { struct Grown { id: u8, health: u16, mood: Mood } since 2 { armour: u32 } }
record! { enum Mood { Calm, Angry, } since 2 { Curious } }

#[test]
fn a_live_type_can_grow_and_be_reordered_under_its_record() {
    let grown = Grown { armour: 9, health: 40, id: 7, mood: Mood::Calm };
    let bytes = codec::encode(&InLayout::<1, _>(&grown));
    assert_eq!(bytes, [7, 40, 0]);
    let InLayout::<1, Grown>(read) = codec::decode::<_, 16>(&bytes).unwrap();
    assert_eq!(read, Grown { armour: 0, ..grown });

    assert_eq!(codec::encode(&InLayout::<2, _>(&Grown { mood: Mood::Curious, ..read })), [7, 40, 2, 0]);
    assert!(codec::decode::<InLayout<1, Mood>, 16>(&[2]).is_err());
}

/// Messages and a replay's chunks hold these as they are. A new map or bot goes last.
#[test]
fn what_travels_without_a_record_keeps_its_bytes() {
    let door = Command::Door { chamber: Caste::Major, toward: Some(ColonyId(3)) };
    let gather = Command::Gather { chamber: Caste::Worker, site: SiteId(9), feeds: Caste::Spitter };
    let inputs = TickInputs { commands: vec![(ColonyId(1), door), (ColonyId(2), gather)] };
    assert_eq!(codec::encode(&inputs), [2, 1, 0, 4, 1, 3, 2, 1, 0, 9, 3]);
    assert_eq!(codec::encode(&[Order::Shut, door.order(), gather.order()]), [0, 1, 3, 2, 9, 3]);
    assert_eq!(codec::encode(&(Point::from_bits(1, -1), StateHash(5), TeamId(6))), [2, 1, 5, 6]);

    fn assert_numbered<T: Serialize + std::str::FromStr>(names: &str) {
        for (name, number) in names.split(' ').zip(0..) {
            assert_eq!(name.parse::<T>().ok().map(|value| codec::encode(&value)), Some(vec![number]), "{name}");
        }
    }
    assert_numbered::<Caste>("worker soldier trap-jaw spitter major");
    assert_numbered::<MapKind>("meadow passes pond");
    assert_numbered::<Strategy>("open turtle rusher boomer pulser raider counter adaptive-easy adaptive adaptive-hard");
}
