//! How a dedicated server stops when it is asked to.

use std::thread::sleep;
use std::time::Duration;

use antfront_sim::TICKS_PER_SECOND;
use antfront_sim::clock::Clock;

use crate::ServerHandle;
use crate::admin::{AdminAnswer, AdminCommand};

/// How long clients get to learn the result of a match that had to be ended.
const RESULT_TIME: Duration = Duration::from_secs(2);

/// With no `drain_time` a restart is expected, so the matches are kept for it. Otherwise they get that long to end.
pub fn stop(server: &ServerHandle, drain_time: Option<Duration>) {
    let Some(drain_time) = drain_time else {
        tracing::info!("stopping; running matches resume at the next start");
        return server.stop();
    };
    let seconds = drain_time.as_secs() as u32;
    tracing::info!("stopping; no new match starts, and running ones are ended in {seconds} s");
    let time_left = Clock(seconds * TICKS_PER_SECOND);
    let text = format!("This server is shutting down for good. If this match is not over in {time_left}, it ends.");
    // It cannot fail: the text is not empty, and names no match.
    server.admin(AdminCommand::Say { text, code: None }).ok();
    server.wind_down();
    sleep(drain_time);
    if let Ok(AdminAnswer::Matches(rows)) = server.admin(AdminCommand::List) {
        for row in rows.into_iter().filter(|row| row.phase == "playing") {
            // It may just have ended by itself.
            server.admin(AdminCommand::End { code: row.code }).ok();
        }
    }
    sleep(RESULT_TIME);
    server.close();
}
