//! A world as bytes. One format serves rejoining, repair, seeking and restarts.

mod columns;

use crate::codec::{self, CodecError};
use crate::record::{Frozen, InLayout};
use crate::revision::Layout;
use crate::state::State;
use crate::{Setup, SetupError, World, in_layout, sim};

/// The most that a snapshot may take, and the most that its record may unpack to.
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
        let packed = match layout {
            Layout::V1 => codec::compress(&records::<1>(self.setup(), &self.state)),
            Layout::V2 => {
                let mut state = self.state.clone();
                let ants = columns::pack(&std::mem::take(&mut state.ants));
                let rest = codec::deflate(&records::<2>(self.setup(), &state));
                codec::encode(&(rest, ants))
            }
        };
        [&[layout as u8][..], &packed].concat()
    }

    pub fn restore(snapshot: &[u8]) -> Result<Self, SnapshotError> {
        let (layout, packed) = split_layout(snapshot)?;
        let (setup, state) = match layout {
            Layout::V1 => read_records::<1>(&codec::decompress(packed, MAX_BYTES)?)?,
            Layout::V2 => {
                let (rest, ants) = codec::decode::<(Vec<u8>, columns::Streams), MAX_BYTES>(packed)?;
                let (setup, state) = read_records::<2>(&codec::inflate(&rest, MAX_BYTES)?)?;
                (setup, State { ants: columns::unpack(&ants)?, ..state })
            }
        };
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

fn records<const N: u8>(setup: &Setup, state: &State) -> Vec<u8>
where
    Setup: Frozen<N>,
    State: Frozen<N>,
{
    codec::encode(&(InLayout::<N, _>(setup), InLayout::<N, _>(state)))
}

fn read_records<const N: u8>(bytes: &[u8]) -> Result<(Setup, State), CodecError>
where
    Setup: Frozen<N>,
    State: Frozen<N>,
{
    let (InLayout::<N, Setup>(setup), InLayout::<N, State>(state)) = codec::decode::<_, MAX_BYTES>(bytes)?;
    Ok((setup, state))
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
