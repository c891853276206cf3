//! Values to bytes and back. The only module that knows bincode, LZ4 and XXH3.

use bincode::config;
use bincode::error::DecodeError;
use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_64;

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
pub fn compress(bytes: &[u8]) -> Vec<u8> {
    lz4_flex::compress_prepend_size(bytes)
}

pub fn decompress(bytes: &[u8], max_bytes: usize) -> Result<Vec<u8>, CodecError> {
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

pub fn checksum(bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot(bytes)
}

/// The seeded checksum of a value, encoded with numbers at their full width, which is faster than `encode`.
pub fn digest<T: Serialize>(seed: u64, value: &T) -> u64 {
    let bytes = bincode::serde::encode_to_vec(value, config::legacy()).expect("the game's own types always encode");
    XxHash3_64::oneshot_with_seed(seed, &bytes)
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
    fn a_claimed_size_allocates_nothing_past_the_limit() {
        assert!(decode::<String, 64>(&encode(&(u64::MAX / 4))).is_err());
        assert_eq!(decompress(&compress(&[7; 500]), 500), Ok(vec![7; 500]));
        assert_eq!(decompress(&compress(&[7; 500]), 499), Err(CodecError::TooLarge { size: 500, limit: 499 }));
    }
}
