//! Antfront's rules, and what is sent and stored.

#[doc(hidden)]
pub mod protocol;
pub mod replay;
#[doc(hidden)]
pub mod text_file;
