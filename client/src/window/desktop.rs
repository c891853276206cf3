//! What the window asks of its machine, answered by a computer.

use std::fs::{self, File};
use std::io::{self, Read};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use antfront_client_core::{Connection, JoinOptions, Store};
use antfront_format::protocol::{FrontPage, Invite, ReplayLink, Scheme};
use antfront_format::replay::Replay;
use antfront_gui::model::settings::Reach;
use antfront_gui::model::shell::{Awaited, Computer, HostPlan, HostedServer, NearbyGame, NearbySearch, Probe, Shell};
use antfront_server::config::Flags;
use antfront_server::reach::{LanGame, LanSearch};
use bevy_egui::egui::FontData;

use super::fonts;
use super::hosting::{Hosting, hosting_config, was_hosted_here};
use crate::home::Home;
use crate::net::{Client, download, front_page};

pub struct Desktop {
    pub home: Home,
}

impl Shell for Desktop {
    fn store(&self) -> Arc<dyn Store> {
        Arc::new(self.home.clone())
    }

    fn join(&self, options: JoinOptions) -> Box<dyn Connection> {
        Box::new(Client::join(options, &self.home))
    }

    fn front_page(&self, server: &Invite) -> Awaited<FrontPage> {
        let server = server.clone();
        in_background(move || front_page(&server))
    }

    fn show_replay(&self, _: &str) -> Result<(), String> {
        let folder = self.home.replays();
        let opened = fs::create_dir_all(&folder).and_then(|()| open::that_detached(&folder));
        opened.map_err(|error| format!("cannot open {}: {error}", folder.display()))
    }

    fn save_clip(&self, name: &str, gif: &[u8]) -> Result<String, String> {
        let folder = self.home.data.join("clips");
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let numbered = (2..).map(|number| folder.join(format!("{stem}_{number}.{extension}")));
        let path = [folder.join(name)].into_iter().chain(numbered).find(|path| !path.exists()).unwrap_or_default();
        let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&path, gif));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        Ok(format!("The clip is in {}", path.display()))
    }

    fn probe(&self) -> Option<Probe> {
        let path = PathBuf::from(std::env::var_os("ANTFRONT_PROBE").filter(|path| !path.is_empty())?);
        // Renamed into place, so that a script never reads half a frame.
        let draft = path.with_extension("draft");
        Some(Box::new(move |json| _ = fs::write(&draft, json).and_then(|()| fs::rename(&draft, &path))))
    }

    fn computer(&self) -> Option<&dyn Computer> {
        Some(self)
    }
}

impl Computer for Desktop {
    fn host(&self, plan: &HostPlan) -> Result<Box<dyn HostedServer>, String> {
        let tunnel = plan.advertise.clone().filter(|address| ReplayLink::is_meant_by(address));
        // Only HTTPS shows that there is a proxy at its far end. A bare tunnel would pass on a visitor's own headers.
        let has_proxy =
            tunnel.as_ref().and_then(|link| link.parse::<Invite>().ok()).is_some_and(|it| it.scheme == Scheme::Https);
        let flags = Flags {
            password: plan.password.clone(),
            advertise: plan.advertise.clone().filter(|_| tunnel.is_none()),
            // A tunnel's near end is on this computer.
            trusted_proxy: has_proxy.then(|| vec!["127.0.0.1".into(), "::1".into()]),
            public_url: tunnel.clone(),
            rules: plan.rules_file.as_ref().map(Into::into),
            speed: Some(plan.speed),
            upnp: Some(plan.reach == Reach::Internet && tunnel.is_none()),
            ..Flags::default()
        };
        let hosting = hosting_config(flags, &self.home).and_then(|mut config| {
            config.listen.set_port(plan.port);
            if plan.reach == Reach::ThisComputer {
                config.listen.set_ip(Ipv4Addr::LOCALHOST.into());
            }
            if let Some(start) = plan.start.clone() {
                (config.start_from, config.colours) = (start.start_from, start.colours);
                config.rules = if plan.rules_file.is_some() { config.rules } else { start.rules };
            }
            Hosting::start(config, &plan.name, &self.home)
        });
        Ok(Box::new(hosting.map_err(|failure| failure.to_string())?))
    }

    fn hosted(&self, seat: &JoinOptions) -> bool {
        was_hosted_here(seat, &self.home)
    }

    fn search_nearby(&self) -> Result<Box<dyn NearbySearch>, String> {
        Ok(Box::new(Nearby(LanSearch::start()?)))
    }

    fn open_file(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn download(&self, link: ReplayLink) -> Awaited<Replay> {
        in_background(move || download(&link))
    }

    fn font_for(&self, letter: char) -> Option<FontData> {
        fonts::with_letter(letter)
    }
}

fn in_background<T: Send + Sync + 'static>(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Awaited<T> {
    let answer = Awaited::default();
    let shared = Arc::clone(&answer);
    std::thread::spawn(move || _ = shared.set(work()));
    answer
}

struct Nearby(LanSearch);

impl NearbySearch for Nearby {
    fn games(&self) -> Vec<NearbyGame> {
        let listed = |LanGame { name, invite, password }| NearbyGame { name, invite, has_password: password };
        self.0.games().into_iter().map(listed).collect()
    }
}
