//! The player's settings.

mod keys;
mod stored;
mod values;

pub use keys::{Action, Bindings};
pub use stored::{SettingsFile, store_name, stored_name};
pub use values::{Reach, Settings, UI_SCALES};
