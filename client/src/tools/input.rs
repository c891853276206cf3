//! Reads the files that a command line names.

use std::fs::File;
use std::path::Path;
use std::str::FromStr;

use antfront_format::protocol::ReplayLink;
use antfront_format::replay::Replay;
use antfront_sim::clock::Clock;
use antfront_sim::scenario::{EXAMPLES, Scenario};
use antfront_sim::text_file::{TextFile, TextFileError, named_or_file};
use antfront_sim::{Rules, UnknownName};

use super::output;
use crate::failure::Failure;
use crate::net::download;

/// A name that is no file may be a built-in example's.
pub fn scenario(path: &Path) -> Result<Scenario, Failure> {
    let example = EXAMPLES.iter().find(|(name, _)| Path::new(name) == path).filter(|_| !path.is_file());
    let file = match example {
        Some((name, text)) => TextFile::from_text(name, text),
        None => text(path).map_err(|failure| match path.exists() {
            true => failure,
            false => {
                let names: Vec<&str> = EXAMPLES.iter().map(|(name, _)| *name).collect();
                Failure::input(format!("{failure}. Give a scenario file, or one of: {}", names.join(", ")))
            }
        })?,
    };
    read(&file, Scenario::from_file)
}

/// `source` is a file or a link.
pub fn open_replay(source: &Path) -> Result<Replay, Failure> {
    let replay = match link_in(source)? {
        Some(link) => download(&link),
        None => File::open(source).map_err(Into::into).and_then(Replay::read).map_err(|cause| cause.to_string()),
    };
    replay.map_err(|cause| Failure::input(format!("{}: {cause}", source.display())))
}

/// None if `source` is a path.
pub fn link_in(source: &Path) -> Result<Option<ReplayLink>, Failure> {
    let text = source.to_str().filter(|text| ReplayLink::is_meant_by(text) && !source.exists());
    text.map(str::parse).transpose().map_err(Failure::input)
}

/// The tick to start from: the one given, or else the link's.
pub fn moment(source: &Path, at: Option<Clock>, replay: &Replay) -> Result<Option<u32>, Failure> {
    let (tick, last) = (at.map(|Clock(tick)| tick).or(link_in(source)?.and_then(|link| link.at)), replay.last_tick());
    match tick.filter(|&tick| tick > last) {
        Some(tick) => {
            Err(Failure::input(format!("--at {} is past the end of the replay, {}", Clock(tick), Clock(last))))
        }
        None => Ok(tick),
    }
}

/// The balance table that `--rules` names, or the default.
pub(super) fn rules(path: Option<&Path>) -> Result<Rules, Failure> {
    path.map_or_else(|| Ok(Rules::default()), |path| read(&text(path)?, Rules::from_file))
}

/// The map or the challenge of that name, or in that file.
pub fn chosen<T: FromStr<Err = UnknownName>>(
    word: &str,
    parse: fn(&TextFile) -> Result<T, TextFileError>,
) -> Result<T, Failure> {
    let (value, warnings) = named_or_file(word, |path| File::open(path), parse).map_err(Failure::input)?;
    warn_of(&warnings);
    Ok(value)
}

fn read<T>(file: &TextFile, parse: fn(&TextFile) -> Result<T, TextFileError>) -> Result<T, Failure> {
    let value = parse(file).map_err(Failure::input)?;
    warn_of(&file.warnings());
    Ok(value)
}

fn warn_of(warnings: &[TextFileError]) {
    warnings.iter().for_each(|warning| output::remark(format_args!("warning: {warning}")));
}

fn text(path: &Path) -> Result<TextFile, Failure> {
    let file = File::open(path).map_err(|error| Failure::input(format!("cannot read {}: {error}", path.display())))?;
    TextFile::read(path.display(), file).map_err(Failure::input)
}
