//! Results go to standard output or to a file, and progress to standard error.

use std::fmt::Display;
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use antfront_format::replay::EXTENSION;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::failure::Failure;

/// Prints a line and flushes it. A reader that has gone away, as `head` does, ends the program quietly.
pub fn line(text: impl Display) -> Result<(), Failure> {
    let mut out = std::io::stdout().lock();
    match writeln!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        written => written.map_err(|error| Failure::job(format!("cannot write to standard output: {error}"))),
    }
}

/// Says something on standard error. Unlike `eprintln!`, it does not panic if that cannot be written.
pub fn remark(text: impl Display) {
    writeln!(std::io::stderr(), "{text}").ok();
}

pub fn json(value: &impl Serialize) -> Result<(), Failure> {
    line(serde_json::to_string(value).map_err(Failure::job)?)
}

/// Called before a run, so that a wrong path does not waste it. A slip in the arguments must not wipe out an input.
pub(super) fn create_file(path: &Path) -> Result<File, Failure> {
    let refuse = |cause: &dyn Display| Failure::input(format!("cannot create {}: {cause}", path.display()));
    if path.extension().is_some_and(|found| [EXTENSION, "toml"].iter().any(|kind| found.eq_ignore_ascii_case(kind))) {
        return Err(refuse(&"that is the name of a file that Antfront reads. Give one that ends in .csv or .png"));
    }
    File::create(path).map_err(|error| refuse(&format_args!("{error}. Check the path")))
}

pub(super) fn cannot_write(path: &Path, cause: &dyn Display) -> Failure {
    Failure::job(format!("cannot write {}: {cause}", path.display()))
}

/// A bar that shows only on a terminal.
pub fn progress(total: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style).with_message(unit)
}
