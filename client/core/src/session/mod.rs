//! A client's side of the protocol, as a state machine that deals in messages.

mod autopilot;
mod commands;
mod entrance;
mod inbox;
mod io;
mod link;
mod pacer;
mod play;
mod recorder;
mod state;

pub(crate) use self::io::{Credentials, Keep, SessionOutput};
pub(crate) use self::state::Session;
