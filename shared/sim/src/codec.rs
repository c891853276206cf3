//! Values to bytes and back. The only module that knows bincode, LZ4, DEFLATE and XXH3.

use std::hash::Hasher;

use bincode::config;
use bincode::enc::write::Writer;
use bincode::error::{DecodeError, EncodeError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_64;
use twox_hash::xxhash3_64::{DEFAULT_SECRET_LENGTH, RawHasher, SecretBuffer};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodecError {
    #[error("it is {size} bytes long, and the limit is {limit}")]
    TooLarge { size: usize, limit: usize },
    #[error("it ends too soon")]
    Short,
    #[error("it has {0} bytes too many")]
    Trailing(usize),
    #[error("it is malformed ({0})")]
    Malformed(String),
}

pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config::standard()).expect("the game's own types always encode")
}

/// Like [`encode`], at the end of a buffer that is kept.
pub fn encode_into<T: Serialize + ?Sized>(buffer: &mut Vec<u8>, value: &T) {
    bincode::serde::encode_into_std_write(value, buffer, config::standard())
        .expect("the game's own types always encode");
}

/// Decodes all of `bytes`, which may be at most `MAX_BYTES` long.
pub fn decode<T: DeserializeOwned, const MAX_BYTES: usize>(bytes: &[u8]) -> Result<T, CodecError> {
    if bytes.len() > MAX_BYTES {
        return Err(CodecError::TooLarge { size: bytes.len(), limit: MAX_BYTES });
    }
    // bincode's limit counts memory, of which one byte may claim eight. It must be a constant, hence the steps.
    fn within<T: DeserializeOwned, const MEMORY: usize>(bytes: &[u8]) -> Result<(T, usize), DecodeError> {
        bincode::serde::decode_from_slice(bytes, config::standard().with_limit::<MEMORY>())
    }
    let decoded = if const { MAX_BYTES <= 1 << 13 } {
        within::<T, { 1 << 16 }>(bytes)
    } else if const { MAX_BYTES <= 1 << 19 } {
        within::<T, { 1 << 22 }>(bytes)
    } else {
        within::<T, { 1 << 27 }>(bytes)
    };
    match decoded {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        Ok((_, used)) => Err(CodecError::Trailing(bytes.len() - used)),
        Err(DecodeError::UnexpectedEnd { .. }) => Err(CodecError::Short),
        Err(error) => Err(CodecError::Malformed(error.to_string())),
    }
}

/// The number that an encoded value begins with, whatever follows it.
pub fn leading_number(bytes: &[u8]) -> Option<u32> {
    bincode::decode_from_slice(bytes, config::standard()).ok().map(|(number, _)| number)
}

/// An LZ4 block, after its unpacked length as four little-endian bytes.
pub(crate) fn compress(bytes: &[u8]) -> Vec<u8> {
    lz4_flex::compress_prepend_size(bytes)
}

pub(crate) fn decompress(bytes: &[u8], max_bytes: usize) -> Result<Vec<u8>, CodecError> {
    let (size, block) = bytes.split_first_chunk().ok_or(CodecError::Short)?;
    let size = u32::from_le_bytes(*size) as usize;
    if size > max_bytes {
        return Err(CodecError::TooLarge { size, limit: max_bytes });
    }
    let mut unpacked = vec![0; size];
    match lz4_flex::decompress_into(block, &mut unpacked) {
        Ok(written) if written == size => Ok(unpacked),
        Ok(_) => Err(CodecError::Short),
        Err(error) => Err(CodecError::Malformed(error.to_string())),
    }
}

/// A raw DEFLATE stream, made in haste.
pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, 1)
}

pub fn inflate(bytes: &[u8], max_bytes: usize) -> Result<Vec<u8>, CodecError> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, max_bytes)
        .map_err(|error| CodecError::Malformed(error.to_string()))
}

pub fn checksum(bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot(bytes)
}

/// The seeded checksum of a value, encoded with numbers at their full width, which is faster than `encode`.
pub fn digest<T: Serialize>(seed: u64, value: &T) -> u64 {
    let secret = SecretBuffer::with_seed(seed, [0; DEFAULT_SECRET_LENGTH]).expect("the secret has the right length");
    let mut digester = Digester { hasher: RawHasher::new(secret), pending: [0; PENDING_BYTES], length: 0 };
    bincode::serde::encode_into_writer(value, &mut digester, config::legacy())
        .expect("the game's own types always encode");
    digester.flush();
    digester.hasher.finish()
}

const PENDING_BYTES: usize = 8 << 10;

/// Gathers numbers on the stack, because the hasher is fast only on long runs of bytes.
struct Digester<H> {
    hasher: H,
    pending: [u8; PENDING_BYTES],
    length: usize,
}

impl<H: Hasher> Digester<H> {
    #[cold]
    fn flush(&mut self) {
        self.hasher.write(&self.pending[..self.length]);
        self.length = 0;
    }
}

impl<H: Hasher> Writer for Digester<H> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        if let Some(room) = self.pending.get_mut(self.length..self.length + bytes.len()) {
            room.copy_from_slice(bytes);
            self.length += bytes.len();
        } else {
            self.flush();
            self.hasher.write(bytes);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoding_takes_exactly_one_value_within_the_limit() {
        let mut bytes = encode(&vec![1u64; 60]);
        assert_eq!(decode::<Vec<u64>, 61>(&bytes), Ok(vec![1; 60]));
        assert_eq!(decode::<Vec<u64>, 60>(&bytes), Err(CodecError::TooLarge { size: 61, limit: 60 }));
        assert_eq!(decode::<Vec<u64>, 61>(&bytes[..9]), Err(CodecError::Short));
        bytes.push(0);
        assert_eq!(decode::<Vec<u64>, 99>(&bytes), Err(CodecError::Trailing(1)));
    }

    #[test]
    fn a_digest_is_the_checksum_of_the_whole_encoding() {
        for (seed, length) in [0, 7].into_iter().flat_map(|seed| [0, 9, 70, 2046, 2047, 9000].map(|it| (seed, it))) {
            let value = ((0..length).collect::<Vec<u32>>(), "x".repeat(length as usize));
            let bytes = bincode::serde::encode_to_vec(&value, config::legacy()).unwrap();
            assert_eq!(digest(seed, &value), XxHash3_64::oneshot_with_seed(seed, &bytes), "{length}");
        }
    }

    #[test]
    fn a_claimed_size_allocates_nothing_past_the_limit() {
        assert!(decode::<String, 64>(&encode(&(u64::MAX / 4))).is_err());
        assert_eq!(decompress(&compress(&[7; 500]), 500), Ok(vec![7; 500]));
        assert_eq!(decompress(&compress(&[7; 500]), 499), Err(CodecError::TooLarge { size: 500, limit: 499 }));
    }
}
