//! The copy of a replay that anyone may see.

use std::io::{BufReader, Read};

use super::chunk::{self, Chunk, Frames, PREAMBLE_BYTES};

/// Stands for the code of a private match, which would let a stranger into its lobby.
const HIDDEN_CODE: &str = "shared";

/// Without team chat, pings or any code but `public_code`. It stops at the first chunk that is cut or damaged.
pub fn public_copy(source: impl Read, public_code: &str) -> Option<Vec<u8>> {
    let (mut source, mut copy) = (BufReader::new(source), vec![0; PREAMBLE_BYTES]);
    source.read_exact(&mut copy).ok()?;
    let mut frames = Frames::after_preamble(source);
    while let Some(mut chunk) = frames.next_body().ok().and_then(|body| Chunk::decode(&body)) {
        match &mut chunk {
            Chunk::Note(note) if note.is_private() => continue,
            Chunk::Header(header, _) if header.code != public_code => header.code = HIDDEN_CODE.into(),
            _ => {}
        }
        copy.extend(chunk::frame(copy.len() as u64, &chunk.encode()));
    }
    Some(copy)
}
