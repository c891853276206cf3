//! The store, in the browser's storage for this server's address.

use std::io::{self, ErrorKind};
use std::time::Duration;

use antfront_client_core::store::{Claim, Item, ReplaySink, Shelf, Store, new_replay_name};
use antfront_format::protocol::MatchCode;

use crate::browser;

pub struct BrowserStore;

/// Where a shelf's texts are in localStorage.
fn folder(shelf: Shelf) -> io::Result<&'static str> {
    match shelf {
        Shelf::Settings => Ok("settings"),
        Shelf::Seats => Ok("seats"),
        Shelf::Labels => Ok("labels"),
        // Nobody could get a desync's report out again, and a page knows its server by its address.
        _ => Err(io::Error::new(ErrorKind::Unsupported, "a browser does not keep them")),
    }
}

fn path(shelf: Shelf, name: &str) -> io::Result<String> {
    Ok(format!("{}/{name}", folder(shelf)?))
}

impl Store for BrowserStore {
    fn list(&self, shelf: Shelf) -> Vec<Item> {
        // The clock may have been set back.
        let item = |seconds, name| Item { name, age: Duration::try_from_secs_f64(seconds).unwrap_or_default() };
        if shelf == Shelf::Replays {
            return browser::list_replays().into_iter().map(|name| item(browser::replay_age(&name), name)).collect();
        }
        let names = folder(shelf).ok().and_then(|folder| browser::list_texts(folder).ok()).unwrap_or_default();
        let dated = |name: String| Some(item(browser::text_age(&path(shelf, &name).ok()?).ok()?, name));
        names.into_iter().filter_map(dated).collect()
    }

    fn read(&self, shelf: Shelf, name: &str, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        let mut found = match shelf {
            Shelf::Replays => browser::read_replay(name),
            _ => browser::read_text(&path(shelf, name)?)?.map(String::into_bytes),
        };
        if let Some(bytes) = &mut found {
            bytes.truncate(max_bytes.try_into().unwrap_or(usize::MAX));
        }
        Ok(found)
    }

    fn write(&self, shelf: Shelf, name: &str, bytes: &[u8]) -> io::Result<()> {
        if shelf == Shelf::Replays {
            browser::write_replay(name, bytes);
            return browser::replay_problem().map_or(Ok(()), |problem| Err(io::Error::other(problem)));
        }
        Ok(browser::write_text(&path(shelf, name)?, str::from_utf8(bytes).map_err(io::Error::other)?)?)
    }

    fn remove(&self, shelf: Shelf, name: &str) -> io::Result<()> {
        match shelf {
            Shelf::Replays => browser::remove_replay(name),
            _ => browser::remove_text(&path(shelf, name)?)?,
        }
        Ok(())
    }

    /// The newest tab always gets the seat. A link that is tapped again opens a new tab, and leaves the old one asleep.
    fn claim(&self, _: &str) -> Option<Claim> {
        Some(Box::new(()))
    }

    fn create_replay(&self, code: &MatchCode) -> Box<dyn ReplaySink> {
        Box::new(Recording { name: new_replay_name(code), problem: browser::replay_problem() })
    }

    fn reopen_replay(&self, name: &str, keep_bytes: u64) -> Box<dyn ReplaySink> {
        let kept = self.read(Shelf::Replays, name, keep_bytes).ok().flatten().unwrap_or_default();
        let problem = self.write(Shelf::Replays, name, &kept).err().map(|error| error.to_string());
        Box::new(Recording { name: name.to_owned(), problem })
    }

    fn describe(&self, _: Shelf, name: &str) -> String {
        if name.is_empty() { "this browser's storage" } else { name }.to_owned()
    }
}

struct Recording {
    name: String,
    problem: Option<String>,
}

impl ReplaySink for Recording {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn append(&mut self, bytes: &[u8]) {
        browser::append_to_replay(&self.name, bytes);
        self.problem = browser::replay_problem();
    }

    fn error(&self) -> Option<&str> {
        self.problem.as_deref()
    }
}
