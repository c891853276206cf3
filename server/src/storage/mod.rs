//! The data folder. Once it is open, a failing disk is logged and retried, and stops nothing.

mod appender;
mod certificate;
mod data_dir;
mod disk_thread;
mod drain;
mod failures;
mod identity;
mod ids;
mod json_file;
mod matches;
mod moderation;
mod parked;
mod replay_file;
mod replay_keys;
mod replay_space;
mod results;
mod safe_file;

pub(crate) use self::certificate::AcmeFile;
pub use self::data_dir::{DataDir, StorageError};
pub(crate) use self::failures::FAILURES;
pub use self::identity::Identity;
pub(crate) use self::json_file::{JsonFile, JsonFileError, read_json};
pub(crate) use self::matches::SavedMatch;
pub use self::replay_file::ReplayFile;
pub(crate) use self::replay_keys::ReplayKeys;
pub(crate) use self::results::Results;
pub use self::safe_file::{create_private, remove_synced, set_aside, set_aside_as, write_private};
