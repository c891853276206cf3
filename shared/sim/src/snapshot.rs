//! A world as bytes. One format serves rejoining, repair, seeking and restarts.

use crate::codec::{self, CodecError};
use crate::state::State;
use crate::{Setup, SetupError, World};

/// The most that a snapshot may take, packed or unpacked: about twice the largest match.
pub const MAX_BYTES: usize = 12 << 20;
/// A snapshot's first byte. The rest is `(Setup, State)`, encoded and compressed.
const FORMAT: u8 = 1;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SnapshotError {
    #[error("the snapshot has format {0}, and this version reads format {FORMAT}. Update Antfront")]
    Format(u8),
    #[error("the snapshot cannot be read: {0}")]
    Codec(#[from] CodecError),
    #[error("the snapshot is not a playable match: {0}")]
    Setup(#[from] SetupError),
    #[error("the snapshot is not a possible world: {0}")]
    State(&'static str),
}

#[doc(hidden)]
impl World {
    pub fn snapshot(&self) -> Vec<u8> {
        let record = codec::encode(&(self.setup(), &self.state));
        [&[FORMAT][..], &codec::compress(&record)].concat()
    }

    pub fn restore(snapshot: &[u8]) -> Result<Self, SnapshotError> {
        let record = match snapshot.split_first() {
            Some((&FORMAT, packed)) => codec::decompress(packed, MAX_BYTES)?,
            Some((&format, _)) => return Err(SnapshotError::Format(format)),
            None => return Err(CodecError::Short.into()),
        };
        let (setup, state): (Setup, State) = codec::decode::<_, MAX_BYTES>(&record)?;
        setup.validate()?;
        state.validate(&setup).map_err(SnapshotError::State)?;
        Ok(Self::from_parts(setup, state))
    }
}
