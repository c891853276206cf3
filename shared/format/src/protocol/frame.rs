//! Cuts a stream into frames: each is a little-endian `u32` length, then that many bytes.

use crate::codec::CodecError;

const LENGTH_BYTES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WireError {
    #[error("a message was larger than the protocol allows")]
    Oversized,
    #[error("a message could not be understood")]
    Malformed,
}

impl From<CodecError> for WireError {
    fn from(error: CodecError) -> Self {
        if matches!(error, CodecError::TooLarge { .. }) { Self::Oversized } else { Self::Malformed }
    }
}

pub fn frame(payload: &[u8]) -> Vec<u8> {
    [&(payload.len() as u32).to_le_bytes(), payload].concat()
}

/// Holds only bytes that have arrived, whatever length the peer claims.
#[derive(Debug)]
pub struct FrameReader {
    buffer: Vec<u8>,
    max_bytes: usize,
}

impl FrameReader {
    pub fn new(max_bytes: usize) -> Self {
        Self { buffer: Vec::new(), max_bytes }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
    }

    /// The next payload, once all of it is here.
    pub fn pop(&mut self) -> Result<Option<Vec<u8>>, WireError> {
        let Some((length, rest)) = self.buffer.split_first_chunk() else { return Ok(None) };
        let length = u32::from_le_bytes(*length) as usize;
        if length > self.max_bytes {
            return Err(WireError::Oversized);
        }
        let Some(payload) = rest.get(..length).map(<[u8]>::to_vec) else { return Ok(None) };
        self.buffer.drain(..LENGTH_BYTES + length);
        Ok(Some(payload))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_come_out_whole_however_the_bytes_arrive() {
        let payloads = [&b"one"[..], b"", b"three"];
        let stream = payloads.map(frame).concat();
        for piece_bytes in 1..=stream.len() {
            let mut reader = FrameReader::new(5);
            let mut read = Vec::new();
            for piece in stream.chunks(piece_bytes) {
                reader.push(piece);
                read.extend(std::iter::from_fn(|| reader.pop().unwrap()));
            }
            assert_eq!(read, payloads);
        }
    }

    #[test]
    fn an_oversized_frame_is_refused_by_its_length_alone() {
        let mut reader = FrameReader::new(5);
        reader.push(&6u32.to_le_bytes());
        assert_eq!(reader.pop(), Err(WireError::Oversized));
    }
}
