//! Packs ants for a snapshot of the second layout: the first byte of every ant's row, then the second, and so on.
//!
//! Ants lie in the order of the grid, so most bytes are like their neighbours' and DEFLATE takes them out. Each word
//! of the row is a stream of its own, so that threads can share the work.

use rayon::prelude::*;

use crate::codec::{self, CodecError};
use crate::record::row::{Row, WORDS};
use crate::rules::MAX_COLONY_ANTS;
use crate::sim::is_worth_threads;
use crate::{Ant, MAX_COLONIES};

/// With room for emergency soldiers.
const MAX_ANTS: usize = MAX_COLONIES * (MAX_COLONY_ANTS as usize + 2000);
const WORD_BYTES: usize = size_of::<u64>();

pub(super) type Streams = [Vec<u8>; WORDS];

pub(super) fn pack(ants: &[Ant]) -> Streams {
    let mut streams = [(); WORDS].map(|()| vec![0; WORD_BYTES * ants.len()]);
    // In blocks, since eighty places that are written in turn would crowd each other out of the cache.
    let mut rows = [Row::default(); 128];
    for (block, first) in ants.chunks(rows.len()).zip((0..).step_by(rows.len())) {
        rows.iter_mut().zip(block).for_each(|(row, ant)| *row = ant.to_row());
        for (word, stream) in streams.iter_mut().enumerate() {
            for (byte, column) in stream.chunks_mut(ants.len()).enumerate() {
                let cells = column[first..first + block.len()].iter_mut();
                cells.zip(&rows).for_each(|(cell, row)| *cell = (row[word] >> (8 * byte)) as u8);
            }
        }
    }
    let deflate = |stream: &mut Vec<u8>| *stream = codec::deflate(stream);
    match is_worth_threads(ants.len()) {
        true => streams.par_iter_mut().for_each(deflate),
        false => streams.iter_mut().for_each(deflate),
    }
    streams
}

pub(super) fn unpack(streams: &Streams) -> Result<Vec<Ant>, CodecError> {
    let words = streams.iter().map(|stream| codec::inflate(stream, WORD_BYTES * MAX_ANTS));
    let words = words.collect::<Result<Vec<_>, _>>()?;
    let count = words[0].len() / WORD_BYTES;
    if words.iter().any(|columns| columns.len() != WORD_BYTES * count) {
        return Err(CodecError::Malformed("its ants' columns differ in length".into()));
    }
    let row = |ant: usize| {
        std::array::from_fn(|word| u64::from_le_bytes(std::array::from_fn(|byte| words[word][byte * count + ant])))
    };
    let ants = (0..count).map(|ant| Ant::from_row(row(ant))).collect::<Option<_>>();
    ants.ok_or_else(|| CodecError::Malformed("an ant's row is impossible".into()))
}
