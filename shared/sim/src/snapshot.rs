//! A world as bytes. One format serves rejoining, repair, seeking and restarts.

use crate::codec::{self, CodecError};
use crate::record::InLayout;
use crate::revision::Layout;
use crate::state::State;
use crate::{Setup, SetupError, World, in_layout, sim};

/// The most that a snapshot may take, packed or unpacked: about twice the largest match.
pub const MAX_BYTES: usize = 12 << 20;
const MAX_SETUP_BYTES: usize = 32 << 10;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SnapshotError {
    #[error("the snapshot has format {0}, which this version cannot read. Update Antfront")]
    Format(u8),
    #[error("the snapshot cannot be read: {0}")]
    Codec(#[from] CodecError),
    #[error("the snapshot is not a playable match: {0}")]
    Setup(#[from] SetupError),
    #[error("the snapshot is not a possible world: {0}")]
    State(&'static str),
}

impl World {
    /// The layout's number, then the records of the setup and the state, compressed.
    pub fn snapshot(&self) -> Vec<u8> {
        let layout = self.consts.revision.layout;
        let records = in_layout!(layout, N => {
            codec::encode(&(InLayout::<N, _>(self.setup()), InLayout::<N, _>(&self.state)))
        });
        [&[layout as u8][..], &codec::compress(&records)].concat()
    }

    pub fn restore(snapshot: &[u8]) -> Result<Self, SnapshotError> {
        let (layout, packed) = split_layout(snapshot)?;
        let records = codec::decompress(packed, MAX_BYTES)?;
        let (setup, state) = in_layout!(layout, N => {
            let (InLayout::<N, Setup>(setup), InLayout::<N, State>(state)) = codec::decode::<_, MAX_BYTES>(&records)?;
            (setup, state)
        });
        check_setup(&setup, layout)?;
        let world = Self::from_parts(setup, state);
        sim::validate(&world.consts, &world.state).map_err(SnapshotError::State)?;
        Ok(world)
    }
}

impl Setup {
    /// The layout's number, then the setup's record. A lobby sends this, to show the match that it would start.
    pub fn to_bytes(&self) -> Vec<u8> {
        let layout = Layout::of(self.revision);
        [vec![layout as u8], in_layout!(layout, N => codec::encode(&InLayout::<N, _>(self)))].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let (layout, record) = split_layout(bytes)?;
        let setup = in_layout!(layout, N => codec::decode::<InLayout<N, Self>, MAX_SETUP_BYTES>(record)?.0);
        check_setup(&setup, layout).map(|()| setup)
    }
}

fn split_layout(bytes: &[u8]) -> Result<(Layout, &[u8]), SnapshotError> {
    let (&format, rest) = bytes.split_first().ok_or(CodecError::Short)?;
    let layout = [Layout::V1, Layout::V2].into_iter().find(|&layout| layout as u8 == format);
    Ok((layout.ok_or(SnapshotError::Format(format))?, rest))
}

fn check_setup(setup: &Setup, layout: Layout) -> Result<(), SnapshotError> {
    setup.validate()?;
    match Layout::of(setup.revision) == layout {
        true => Ok(()),
        false => Err(SnapshotError::State("its format is not that of its revision")),
    }
}
