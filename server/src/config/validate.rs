//! Checks that a configuration's values are within their limits, and fit each other.

use antfront_sim::{MAX_COLONIES, Percent, RULES_REVISION, Setup, Size, TeamId};

use super::{Config, ConfigError, Https, advertised};

const MAX_PASSWORD_BYTES: usize = 128;
const MAX_DRAIN_SECONDS: u32 = 24 * 3600;

impl Config {
    pub fn validate(&self) -> Result<(), ConfigError> {
        let wrong = |key, cause: String| Err(ConfigError::setting(key, cause));
        let colonies = usize::from(self.players) + self.bots.len();
        self.validate_terms(colonies)?;
        if !self.web && (self.access.https.is_some() || self.access.public_url.is_some()) {
            return wrong("web", "is off, so nothing is served over HTTPS or through a proxy".into());
        }
        let has_name = self.advertise.is_some() || self.access.public_url.is_some();
        if matches!(self.access.https, Some(Https::Files { .. })) && !has_name {
            return wrong("tls_cert", "needs advertise too, so that links have the name on the certificate".into());
        }
        if self.challenge.is_none() && !(2..=MAX_COLONIES).contains(&colonies) {
            let key = if self.bots.len() >= MAX_COLONIES - 1 { "bots" } else { "players" };
            let found = format!("{} for people and {} for bots", self.players, self.bots.len());
            return wrong(key, format!("must leave 2 to {MAX_COLONIES} colonies, not {found}. Change players or bots"));
        }
        if let Some(first) = self.teams.first() {
            let in_range = self.teams.iter().all(|&team| (1..=MAX_COLONIES).contains(&usize::from(team)));
            if self.teams.len() != colonies || !in_range || self.teams.iter().all(|team| team == first) {
                let each = format!("a team from 1 to {MAX_COLONIES} for each of the {colonies} colonies");
                return wrong("teams", format!("must name {each}, and at least two different ones"));
            }
        }
        if !(0.01..=1000.0).contains(&self.speed) {
            return wrong("speed", format!("must be from 0.01 to 1000, not {}", self.speed));
        }
        if self.matches == Some(0) {
            return wrong("matches", "must be at least 1. Leave it out to run on".into());
        }
        if let Some(seconds) = self.drain_seconds.filter(|&seconds| seconds > MAX_DRAIN_SECONDS) {
            return wrong("drain_seconds", format!("must be at most {MAX_DRAIN_SECONDS}, not {seconds}"));
        }
        if self.password.as_ref().is_some_and(|password| password.len() > MAX_PASSWORD_BYTES) {
            return wrong("password", format!("must be at most {MAX_PASSWORD_BYTES} bytes long"));
        }
        if let Some(Err(cause)) = self.advertise.as_deref().map(advertised) {
            return wrong("advertise", cause);
        }
        if let Some(revision) = self.revision.filter(|revision| !(1..=RULES_REVISION).contains(revision)) {
            return wrong("revision", format!("must be from 1 to {RULES_REVISION} in this release, not {revision}"));
        }
        self.limits.check().map_err(|error| ConfigError::setting(format!("limits.{}", error.key), error.to_string()))
    }

    /// Checks the map, the size, the handicaps and the challenge against the seats and the revision.
    fn validate_terms(&self, colonies: usize) -> Result<(), ConfigError> {
        let wrong = |key, cause: String| Err(ConfigError::setting(key, cause));
        let is_uneven = self.handicaps.iter().any(|&income| income != Percent::EVEN);
        if self.handicaps.len() > colonies {
            return wrong(
                "handicap",
                format!("names {} incomes, and there are {colonies} colonies", self.handicaps.len()),
            );
        }
        let later = [
            ("challenge", self.challenge.is_some()),
            ("map", self.map.kind().is_none()),
            ("maps", self.rotation.iter().any(|map| map.kind().is_none())),
            ("handicap", is_uneven),
            ("size", self.size != Size::Normal),
        ];
        if let Some((key, _)) = later.into_iter().find(|&(_, is_used)| is_used && self.revision == Some(1)) {
            return wrong(
                key,
                "asks for something that revision 1 of the rules lacks. Change it, or the revision".into(),
            );
        }
        if self.size > self.max_size {
            return wrong("size", format!("is {}, which is more than the max_size, {}", self.size, self.max_size));
        }
        let teams = (1..=colonies.clamp(2, MAX_COLONIES) as u8).map(TeamId).collect();
        if let Ok(normal) = Setup::generate(self.rules.newest().clone(), &self.map, teams, 0)
            && let Err(error) = normal.at_size(self.size)
        {
            return wrong("size", format!("is wrong: {error}"));
        }
        match &self.challenge {
            Some(challenge) if !(1..=challenge.players).contains(&colonies) => {
                let takes = if challenge.players == 1 {
                    "1 player".into()
                } else {
                    format!("1 to {} players", challenge.players)
                };
                wrong("challenge", format!("takes {takes}, not {} people and {} bots", self.players, self.bots.len()))
            }
            Some(_) if !self.teams.is_empty() => {
                wrong("teams", "cannot be set in a challenge: all play together".into())
            }
            Some(_) if !self.rotation.is_empty() => wrong("maps", "cannot be set in a challenge".into()),
            Some(_) if self.size != Size::Normal => wrong("size", "cannot be set in a challenge".into()),
            Some(_) if is_uneven => {
                wrong("handicap", "cannot be set in a challenge, whose medals need even terms".into())
            }
            _ => Ok(()),
        }
    }
}
