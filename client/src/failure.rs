//! How a command fails: one message, and the exit status that goes with it.

use std::fmt::Display;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The job was understood and did not succeed.
    #[error("{0}")]
    Job(String),
    /// A wrong call, or an input that cannot be read.
    #[error("{0}")]
    Input(String),
}

impl Failure {
    pub fn job(cause: impl Display) -> Self {
        Self::Job(cause.to_string())
    }

    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Job(_) => 1,
            Self::Input(_) => 2,
        }
    }
}
