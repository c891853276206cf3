//! Recorded matches.

pub mod corpus;
mod corpus_folders;
mod damage;
mod limits;
mod offered;
mod playback;
mod tools;

use antfront_format::replay::{End, Header, Note, Player, Replay, Writer};
use antfront_sim::bots::{self, Strategy};
use antfront_sim::{MapKind, Rules, Setup, StateHash, TeamId, World};

const NAMES: [&str; 2] = ["Zoë, \"the\" first", "=HYPERLINK(1)"];

/// A match between two bots, with what really happened in it.
struct Recording {
    bytes: Vec<u8>,
    /// By tick, from 0.
    hashes: Vec<StateHash>,
    /// The file's length, and its last tick, after each piece that the writer gave.
    growth: Vec<(usize, u32)>,
}

impl Recording {
    /// Plays for `seconds`, and records from `first_tick`.
    fn of(seconds: u32, first_tick: u32) -> Self {
        let rules = Rules { time_limit_seconds: seconds, ..Rules::default() };
        let setup = Setup::generate(rules, MapKind::Passes, vec![TeamId(1), TeamId(2)], 7).unwrap();
        let players = NAMES.map(|name| Player { name: name.into(), bot: false }).into();
        let header = Header::new("sample", 1_800_000_000, players, setup.clone());

        let mut world = World::new(setup).unwrap();
        let mut recording = Self { bytes: Vec::new(), hashes: vec![world.hash()], growth: Vec::new() };
        let mut writer = None;
        while world.outcome().is_none() {
            if world.tick() == first_tick {
                recording.keep(writer.insert(Writer::new(&header, &world)));
            }
            let inputs = bots::inputs(&[Strategy::Open, Strategy::Rusher], &world);
            world.step(&inputs);
            recording.hashes.push(world.hash());
            let Some(writer) = &mut writer else { continue };
            writer.record(&inputs, &world);
            recording.keep(writer);
            if world.tick() == first_tick + 30 {
                writer.note(Note::Chat { name: NAMES[0].into(), team: None, text: "good\u{1b}[2J luck".into() });
                recording.keep(writer);
            }
        }
        let writer = writer.as_mut().unwrap();
        writer.end(End::of(&world).unwrap());
        recording.keep(writer);
        recording
    }

    fn keep(&mut self, writer: &mut Writer) {
        let piece = writer.take();
        if !piece.is_empty() {
            self.bytes.extend(piece);
            self.growth.push((self.bytes.len(), writer.last_tick()));
        }
    }

    fn replay(&self) -> Replay {
        Replay::read(&self.bytes[..]).unwrap()
    }

    fn last_tick(&self) -> u32 {
        self.hashes.len() as u32 - 1
    }

    /// The last tick that the file's first `length` bytes hold whole, if they hold its start.
    fn whole_tick(&self, length: usize) -> Option<u32> {
        self.growth.iter().rfind(|&&(bytes, _)| bytes <= length).map(|&(_, tick)| tick)
    }
}

/// Appends a chunk as docs/replay-format.md describes it, with a length that may be a lie.
fn append_chunk(file: &mut Vec<u8>, claimed_length: u32, body: &[u8]) {
    let place = [&(file.len() as u64).to_le_bytes()[..], &claimed_length.to_le_bytes()].concat();
    file.extend(claimed_length.to_le_bytes());
    file.extend((antfront_format::codec::checksum(&place) as u32).to_le_bytes());
    file.extend(body);
    file.extend(antfront_format::codec::checksum(body).to_le_bytes());
}
