//! Steering a running server, from any thread.

use std::sync::Arc;

use antfront_format::protocol::{Dismissal, MatchCode};
use antfront_server_core::{Actor, Hub};

use crate::admin::{AdminAnswer, AdminCommand, AdminReply, Status};
use crate::config::{Config, Https};
use crate::net::room_task::Mail;
use crate::net::switchboard::Switchboard;
use crate::web::https::Certificate;

#[derive(Clone)]
pub struct ServerHandle {
    pub(crate) board: Arc<Switchboard>,
    pub(crate) certificate: Certificate,
}

impl ServerHandle {
    pub(crate) fn admin(&self, command: AdminCommand) -> AdminReply {
        match command {
            AdminCommand::Reload => self.reload().map(AdminAnswer::Done),
            AdminCommand::Status => Ok(AdminAnswer::Status(self.status())),
            _ => self.board.with_hub(|hub| command.carry_out(hub)),
        }
    }

    /// Reads the configuration and the certificate again. If either is broken, nothing changes.
    pub fn reload(&self) -> Result<String, String> {
        let (started, unchanged) = (&self.board.config, |cause| format!("{cause}. The old settings stay"));
        let flags = started.flags.as_deref().ok_or("this server was started with no configuration")?;
        let new = Config::load(flags).map_err(|error| unchanged(error.to_string()))?;
        if let [Some(Https::Files { .. }), Some(Https::Files { chain, key })] =
            [&started.access.https, &new.access.https]
        {
            self.certificate.read_files(chain, key).map_err(unchanged)?;
        }
        let mut done = "Reloaded. Matches that are open keep their terms.".to_owned();
        if let keys @ [_, ..] = &started.needs_restart_for(&new)[..] {
            done += &format!(" These change only with a restart: {}.", keys.join(", "));
        }
        done.extend(new.warnings.iter().map(|warning| format!(" Warning: {warning}.")));
        Ok(self.board.with_hub(|hub| {
            hub.reload(new.host_settings().into());
            hub.audit(&Actor::Host, done)
        }))
    }

    fn status(&self) -> Status {
        let (census, metrics) = (self.board.with_hub(|hub| hub.census()), &self.board.metrics);
        Status {
            draining: census.is_draining,
            overloaded: metrics.overloaded.get() > 0,
            matches: census.games,
            free_disk_bytes: metrics.disk_free_bytes.get().try_into().ok(),
        }
    }

    /// Starts no more matches. Unlike `admin drain` it is not stored, so it ends with this run.
    pub(crate) fn wind_down(&self) {
        self.board.with_hub(Hub::wind_down);
    }

    /// Stops for a restart: matches stay saved, and their clients keep dialling.
    pub fn stop(&self) {
        self.board.finish(Dismissal::Restarting);
    }

    /// Stops for good: whoever is still connected is told so, and does not dial again.
    pub(crate) fn close(&self) {
        self.board.finish(Dismissal::Closing);
    }

    /// Makes one match panic, as a bug would.
    pub fn inject_panic(&self, code: &MatchCode) {
        self.board.post(code, Mail::Panic);
    }
}
