//! Where the window meets the machine. The native program implements [`Shell`] and [`Computer`], and the page
//! implements [`Shell`] and [`WebPage`].

use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use antfront_client_core::store::Store;
use antfront_client_core::{Connection, JoinOptions};
use antfront_format::protocol::{FrontPage, Invite, ReplayLink};
use antfront_format::replay::Replay;
use antfront_server_core::HostSettings;
use bevy::prelude::{Deref, Resource};
use bevy_egui::egui::FontData;

use super::settings::Reach;
use crate::theme::{TextBox, Typed};

/// What every machine can do.
pub trait Shell: Send + Sync {
    fn store(&self) -> Arc<dyn Store>;

    /// Returns at once. A failure comes as a closed link.
    fn join(&self, options: JoinOptions) -> Box<dyn Connection>;

    /// What `server` lists. A page can ask only its own.
    fn front_page(&self, server: &Invite) -> Awaited<FrontPage>;

    /// Gives the player the file of a stored replay: its folder is opened, or it is downloaded.
    fn show_replay(&self, name: &str) -> Result<(), String>;

    /// Gives the player a clip, and a sentence that says where it is.
    fn save_clip(&self, name: &str, gif: &[u8]) -> Result<String, String>;

    /// Where to send what each frame drew, as JSON, if a script has asked for it. Asked once.
    fn probe(&self) -> Option<Probe>;

    /// None in a browser.
    fn computer(&self) -> Option<&dyn Computer> {
        None
    }

    /// None outside a browser.
    fn page(&self) -> Option<&dyn WebPage> {
        None
    }
}

/// It is returned at once. The answer, or why there is none, is put in it later.
pub type Awaited<T> = Arc<OnceLock<Result<T, String>>>;

pub type Probe = Box<dyn Fn(&str) + Send + Sync>;

#[derive(Resource, Deref)]
pub struct Machine(pub Box<dyn Shell>);

/// What only an installed game can do.
pub trait Computer {
    fn host(&self, plan: &HostPlan) -> Result<Box<dyn HostedServer>, String>;

    /// Whether `seat` is in a game that this player hosted, whose server went down with the window.
    fn hosted(&self, seat: &JoinOptions) -> bool;

    /// Looks for games on this network until the search is dropped.
    fn search_nearby(&self) -> Result<Box<dyn NearbySearch>, String>;

    fn open_file(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    fn download(&self, link: ReplayLink) -> Awaited<Replay>;

    /// A font of the system that can draw `letter`.
    fn font_for(&self, letter: char) -> Option<FontData>;
}

/// What a browser does in ways of its own.
pub trait WebPage {
    /// The server that the page came from, with no match code.
    fn server(&self) -> Invite;

    /// What a friend opens to join the match on this server that `invite` names.
    fn link(&self, invite: &Invite) -> String;

    /// Leaves this page for another server's.
    fn visit(&self, link: &str);

    fn copy(&self, text: &str);

    /// Opens the browser's file picker. The file comes later, from [`Self::take_file`].
    fn pick_file(&self);

    /// The name of a file that was picked or dropped, and its bytes or why they could not be read.
    fn take_file(&self) -> Option<(String, Result<Vec<u8>, String>)>;

    /// None where the browser has no full screen.
    fn is_full_screen(&self) -> Option<bool>;

    fn set_full_screen(&self, full: bool);

    /// Called after each frame. The page lays an input over each box, and removes those that are no longer listed.
    fn show_text_boxes(&self, boxes: &[TextBox]);

    /// Called before each frame: what has happened to each input since the last call.
    fn typed(&self) -> Vec<Typed>;
}

/// The Host screen's form. Text that was left empty is None.
pub struct HostPlan {
    pub name: String,
    pub password: Option<String>,
    pub reach: Reach,
    /// 0 for any free one.
    pub port: u16,
    /// A host name for the invite, or the link of a tunnel.
    pub advertise: Option<String>,
    pub rules_file: Option<String>,
    pub speed: f64,
    /// With a moment of a replay to go on from, and its rules.
    pub start: Option<HostSettings>,
}

/// A server in the game's own process. Dropped without [`Self::end_matches`], it stops as for a restart, and its
/// matches can be resumed.
pub trait HostedServer: Send + Sync {
    /// How the host joins it.
    fn own_seat(&self) -> JoinOptions;

    fn reach(&self) -> Reach;

    /// It changes with what the router says.
    fn access(&self) -> Access;

    /// The host is leaving on purpose.
    fn end_matches(&mut self);
}

/// How friends get to a hosted game.
pub struct Access {
    /// What works from furthest away.
    pub far: Directions,
    /// What works on the host's own network.
    pub near: Directions,
    /// Whether a browser that opens the link gets the game.
    pub has_page: bool,
    /// A word or two for who can join, and a sentence that explains them.
    pub label: &'static str,
    pub explanation: String,
    pub tone: Tone,
}

#[derive(Clone, PartialEq)]
pub struct Directions {
    /// For the installed game. None in a browser, which gives out only links.
    pub invite: Option<String>,
    /// None if nothing is known to be served over TCP.
    pub link: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Good,
    Warning,
}

pub trait NearbySearch: Send + Sync {
    fn games(&self) -> Vec<NearbyGame>;
}

pub struct NearbyGame {
    pub name: String,
    pub invite: String,
    pub has_password: bool,
}
