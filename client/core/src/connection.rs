//! What a window needs of a game, wherever its server is.

use std::sync::Arc;

use antfront_format::protocol::Request;
use antfront_sim::Command;

use crate::event::ClientEvent;
use crate::view::SessionView;

/// A player's or a spectator's place in a game. Dropping it leaves.
pub trait Connection: Send + Sync {
    fn view(&self) -> Arc<SessionView>;

    /// Appends all that has happened since the last call.
    fn events(&self, into: &mut Vec<ClientEvent>);

    /// The command is in the view's `pending` when this returns.
    fn command(&self, command: Command);

    fn request(&self, request: Request);

    /// Makes time pass this many times as fast. Only a game with no other player can, and the rest ignore it.
    fn hurry(&self, _times: f64) {}
}
