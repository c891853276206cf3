//! HTTPS for browsers, with the host's own certificate or one from an authority. Native clients pin another.

mod acme;
mod certificate;
mod challenges;

pub(crate) use self::acme::keep_certified;
pub(crate) use self::certificate::Certificate;
pub(crate) use self::challenges::Challenges;
