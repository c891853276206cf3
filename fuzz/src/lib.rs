//! Random bytes stop at the first checksum, so the targets also read their input as edits to something sound.

mod table;

use antfront_sim::{Caste, ColonyId, Command, MapKind, Rules, Setup, TeamId, TickInputs, World};

pub use self::table::Table;

/// Every five bytes of `edits` are a place, an operation and a value.
pub fn edited(sound: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for &[low, high, operation, value, extra] in edits.as_chunks().0 {
        let Some(place) = usize::from(u16::from_le_bytes([low, high])).checked_rem(bytes.len()) else { break };
        match operation % 8 {
            0 => drop(bytes.remove(place)),
            1 => bytes.insert(place, value),
            // In place of a one-byte number, one of two or of four bytes.
            2 => drop(bytes.splice(place..=place, [251, value, extra])),
            3 => drop(bytes.splice(place..=place, [252, value, extra, extra, extra])),
            _ => bytes[place] = value,
        }
    }
    bytes
}

/// Both colonies send their soldiers out.
pub fn attack() -> TickInputs {
    let door = |from, to| (ColonyId(from), Command::Door { chamber: Caste::Soldier, toward: Some(ColonyId(to)) });
    TickInputs { commands: vec![door(0, 1), door(1, 0)] }
}

/// A small match, `ticks` after [`attack`].
pub fn skirmish(ticks: u32) -> World {
    let mut rules = Rules::default();
    (rules.colony.workers, rules.colony.soldiers) = (4, 6);
    let setup = Setup::generate(rules, MapKind::Pond, vec![TeamId(1), TeamId(2)], 1).unwrap();
    let mut world = World::new(setup).unwrap();
    (0..ticks).for_each(|_| world.step(&attack()));
    world
}

/// What the window and the tools ask of every world.
pub fn look_at(world: &World) {
    for index in 0..world.colonies().len() {
        std::hint::black_box(world.figures(ColonyId(index as u8)));
    }
}
