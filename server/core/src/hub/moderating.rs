//! Kicks, bans and mutes, by the host or by a moderator.

use std::net::IpAddr;

use antfront_format::protocol::{Dismissal, MatchCode, MemberId, clean_chat};
use antfront_format::secret::Digest;

use super::state::Hub;
use super::visitors::{is_meant, only_one};
use crate::input::RoomInput;
use crate::moderation::{Ban, ChatCommand, HELP, Kind, Period, Target};
use crate::output::{AuditEntry, HubWrite, PersonSummary, TypedCommand};

/// The most bans that an error lists.
const MOST_LISTED: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Actor {
    Host,
    /// They act only on people, and never on another moderator. They are shown no address.
    Moderator {
        name: String,
        key: Digest,
    },
}

#[derive(Clone, Debug)]
pub struct Sanction<'a> {
    pub kind: Kind,
    /// Someone seen in the last day, a key, an address or a range.
    pub who: &'a str,
    /// A person's address as well as their key.
    pub by_address: bool,
    pub period: Option<Period>,
    pub reason: &'a str,
}

impl Actor {
    fn name(&self) -> &str {
        match self {
            Self::Host => "the host",
            Self::Moderator { name, .. } => name,
        }
    }
}

impl Hub {
    pub fn bans(&self) -> &[Ban] {
        &self.bans.bans
    }

    pub fn kick(&mut self, actor: &Actor, who: &str) -> Result<String, String> {
        let (code, person) = self.find_present(who)?.ok_or_else(|| no_player(actor, who))?;
        self.may_act_on(actor, Target::Key(person.key))?;
        self.tell(&code, RoomInput::Remove(person.member, Dismissal::Kicked));
        Ok(self.audit(actor, format!("Kicked {} from match {code}.", person.name)))
    }

    pub fn impose(&mut self, actor: &Actor, sanction: Sanction) -> Result<String, String> {
        let Sanction { kind, period, .. } = sanction;
        let (name, targets) = self.find_targets(actor, &sanction)?;
        targets.iter().try_for_each(|&target| self.may_act_on(actor, target))?;
        let reason = Some(clean_chat(sanction.reason)).filter(|reason| !reason.is_empty());
        let (by, since) = (Some(actor.name().to_owned()), self.unix_seconds);
        let until = period.map(|period| since + i64::from(period.0));
        let ban = |&target| Ban {
            kind,
            target,
            name: name.clone(),
            reason: reason.clone(),
            by: by.clone(),
            since: Some(since),
            until,
        };
        self.bans.add(targets.iter().map(ban).collect())?;

        let length = period.map(|period| format!(" for {period}")).unwrap_or_default();
        let why = reason.map(|reason| format!(" The reason: {reason}")).unwrap_or_default();
        let is_hit = |one: &PersonSummary| targets.iter().any(|it| it.covers(one.key, one.address.map(|at| at.ip())));
        for (code, person) in Vec::from_iter(self.people().filter(|(_, person)| is_hit(person))) {
            self.tell(&code, RoomInput::Whisper(person.member, format!("You are {}{length}.{why}", kind.participle())));
        }
        self.enforce_bans();
        let what = Vec::from_iter(targets.iter().map(|target| format!("{} {target}", target.kind()))).join(" and ");
        let verb = if kind == Kind::Ban { "Banned" } else { "Muted" };
        let whom = name.map_or(format!("{what}{length}"), |name| format!("{name}{length}, by {what}"));
        Ok(self.audit(actor, format!("{verb} {whom}.{why}")))
    }

    /// Lifts a ban or a mute. `who` is a key, an address, a range or a name on the list, or the id of someone seen
    /// lately, which stands for their key.
    pub fn lift(&mut self, actor: &Actor, kind: Kind, who: &str) -> Result<String, String> {
        let by_id = self.visits.find(who).ok().flatten().filter(|visit| visit.name != who);
        let target = who.parse::<Target>().ok().or(by_id.map(|visit| Target::Key(visit.key)));
        let may_see = |ban: &Ban| ban.kind == kind && (*actor == Actor::Host || matches!(ban.target, Target::Key(_)));
        let is_meant =
            |ban: &Ban| may_see(ban) && target.map_or(ban.name.as_deref() == Some(who), |it| it == ban.target);
        let keys = self.bans().iter().filter(|ban| is_meant(ban) && matches!(ban.target, Target::Key(_)));
        if let keys @ [_, _, ..] = &Vec::from_iter(keys.take(MOST_LISTED).map(|ban| ban.target.to_string()))[..] {
            return Err(format!("{who:?} is ambiguous. Give one of these keys: {}.", keys.join(", ")));
        }
        self.bans().iter().filter(|ban| is_meant(ban)).try_for_each(|ban| self.may_act_on(actor, ban.target))?;
        if self.bans.take(is_meant).is_empty() {
            let listed =
                self.bans().iter().rev().filter(|ban| may_see(ban)).take(MOST_LISTED).map(|ban| ban.target.to_string());
            let listed = listed.reduce(|list, entry| format!("{list}, {entry}")).unwrap_or_else(|| "nothing".into());
            return Err(format!("{who:?} is not {0}. Last {0}: {listed}.", kind.participle()));
        }
        self.enforce_bans();
        Ok(self.audit(
            actor,
            format!("Lifted the {} on {}.", if kind == Kind::Ban { "ban" } else { "mute" }, clean_chat(who)),
        ))
    }

    /// Adds `what` to the moderation log, and gives it back as the answer to the command.
    pub fn audit(&mut self, actor: &Actor, what: String) -> String {
        let key = if let Actor::Moderator { key, .. } = actor { Some(*key) } else { None };
        self.write(HubWrite::Audit(AuditEntry {
            unix: self.unix_seconds,
            by: actor.name().into(),
            key,
            what: what.clone(),
        }));
        what
    }

    pub(super) fn why_refused(&self, key: Digest, address: IpAddr) -> Option<Dismissal> {
        let ban = self.bans.against(Kind::Ban, key, Some(address))?;
        let minutes_left =
            |until: i64| u32::try_from(until.saturating_sub(self.unix_seconds)).map(|left| left.div_ceil(60));
        Some(
            ban.until
                .and_then(|until| minutes_left(until).ok())
                .map_or(Dismissal::Banned, |minutes| Dismissal::Suspended { minutes }),
        )
    }

    pub(super) fn end_lapsed_bans(&mut self) {
        if !self.bans.take(|ban| ban.until.is_some_and(|until| until <= self.unix_seconds)).is_empty() {
            self.enforce_bans();
        }
    }

    pub(super) fn run_chat_command(&mut self, code: &MatchCode, typed: TypedCommand) {
        let TypedCommand { member, name, key, is_over_plain_http, command } = typed;
        let actor = Actor::Moderator { name, key };
        let answer = match command {
            ChatCommand::Key => Ok(format!("Your key on this server is {key}. It is no secret.")),
            _ if !self.settings.moderators.contains(&key) => {
                Err("Only a moderator can do that. /key shows your key.".into())
            }
            _ if is_over_plain_http => {
                Err("Nobody moderates over plain HTTP, which others can read. Use HTTPS or the installed game.".into())
            }
            ChatCommand::Help => Ok(HELP.into()),
            ChatCommand::Who => return self.list_people(code, member),
            ChatCommand::Kick(who) => self.kick(&actor, &who),
            ChatCommand::Impose { kind, who, period, reason } => {
                self.impose(&actor, Sanction { kind, who: &who, by_address: false, period, reason: &reason })
            }
            ChatCommand::Lift(kind, who) => self.lift(&actor, kind, &who),
        };
        self.tell(code, RoomInput::Whisper(member, answer.unwrap_or_else(|refusal| refusal)));
    }

    fn list_people(&mut self, code: &MatchCode, asker: MemberId) {
        let here = self.people().filter(|(room, _)| room == code);
        for line in Vec::from_iter(here.map(|(_, one)| format!("id:{} is {}", one.member.0, one.name))).chunks(5) {
            self.tell(code, RoomInput::Whisper(asker, line.join(", ")));
        }
    }

    /// Stores the list, and makes every room follow it.
    fn enforce_bans(&mut self) {
        self.write(HubWrite::Bans(self.bans.clone()));
        for (code, person) in Vec::from_iter(self.people()) {
            self.enforce_bans_on(&code, &person);
        }
    }

    pub(super) fn enforce_bans_on(&mut self, code: &MatchCode, person: &PersonSummary) {
        let (member, address) = (person.member, person.address.map(|at| at.ip()));
        let applies =
            |kind| [person.key, person.first_key].iter().any(|&key| self.bans.against(kind, key, address).is_some());
        let (is_banned, is_muted) = (applies(Kind::Ban), applies(Kind::Mute));
        self.tell(
            code,
            if is_banned { RoomInput::Remove(member, Dismissal::Banned) } else { RoomInput::Mute(member, is_muted) },
        );
    }

    fn may_act_on(&self, actor: &Actor, target: Target) -> Result<(), String> {
        match (actor, target) {
            (Actor::Host, _) => Ok(()),
            (_, Target::Key(key)) if !self.settings.moderators.contains(&key) => Ok(()),
            (_, Target::Key(_)) => Err("Only the host can do that to a moderator.".into()),
            _ => Err("Only the host can do that to an address.".into()),
        }
    }

    fn find_present(&self, who: &str) -> Result<Option<(MatchCode, PersonSummary)>, String> {
        let meant = self.people().filter(|(_, person)| is_meant(who, person.member, &person.name));
        only_one(who, meant.collect(), |(code, person)| (person.member, &person.name, code))
    }

    /// Whom a sanction is against: the name that they go by, if it is known, and the keys or addresses. Text that reads
    /// as an address is taken for one, even if someone has it as their name.
    fn find_targets(&self, actor: &Actor, sanction: &Sanction) -> Result<(Option<String>, Vec<Target>), String> {
        let who = sanction.who;
        let visit = match who.parse() {
            Ok(Target::Key(key)) => self.visits.last_with(key),
            Ok(addresses) => return Ok((None, vec![addresses])),
            Err(_) => self.visits.find(who)?,
        };
        let key = visit.map(|visit| visit.key).or(who.trim().parse().ok()).ok_or_else(|| no_player(actor, who))?;
        let mut targets = vec![Target::Key(key)];
        if sanction.by_address {
            let unknown = || format!("The address of {who:?} is not known. Ban the key alone.");
            targets.push(Target::Household(visit.and_then(|visit| visit.address).ok_or_else(unknown)?));
        }
        Ok((visit.map(|visit| visit.name.clone()), targets))
    }
}

fn no_player(actor: &Actor, who: &str) -> String {
    format!(
        "There is no player {who:?}. {} shows names and ids.",
        if *actor == Actor::Host { "`list`" } else { "/who" }
    )
}
