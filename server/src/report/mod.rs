//! What a running server tells the outside: events and figures.

mod event;
mod metrics;
mod qr;
pub(crate) mod vitals;

pub use self::event::Event;
pub use self::metrics::Metrics;
