//! What a session holds, and what its driver calls.

use std::sync::Arc;
use std::time::Duration;

use antfront_format::protocol::{
    ChatLine, ClientMessage, GameId, Join, Lobby, LobbyRevision, MemberId, PROTOCOL_VERSION, Request, Resume,
    ServerDatagram, Terms, clean_chat, clean_name,
};
use antfront_format::replay::Replay;
use antfront_format::secret::derive_secret;
use antfront_sim::Command;
use web_time::Instant;

use super::io::{Credentials, Outputs, SessionOutput};
use super::link::{LinkState, Phase};
use super::play::Play;
use super::recorder::Recorder;
use crate::event::ClientEvent;
use crate::options::JoinOptions;
use crate::problem::Problem;
use crate::view::SessionView;

pub(crate) struct Session {
    pub(super) options: JoinOptions,
    pub(super) link: LinkState,
    /// The one that was last agreed with the server.
    pub protocol: u32,
    pub(super) me: Option<MemberId>,
    pub(super) lobby: Option<Arc<Lobby>>,
    pub(super) revision: Option<Arc<LobbyRevision>>,
    pub(super) terms: Arc<Terms>,
    pub(super) chat: Arc<Vec<ChatLine>>,
    pub(super) play: Option<Play>,
    /// This connection has been sent the game's snapshot, so its datagrams follow on from what we have.
    pub(super) entered: bool,
    /// The coming entrance is a return.
    pub(super) rejoining: bool,
    /// When the snapshot of the coming entrance set out.
    pub(super) welcomed_at: Option<Instant>,
    /// The game that an earlier run of this client was in, and its replay.
    pub(super) recalled: Option<(GameId, Option<Recorder>)>,
    pub(super) out: Outputs,
}

impl Session {
    pub(crate) fn new(now: Instant, options: JoinOptions) -> Self {
        Self {
            options,
            link: LinkState::new(now),
            protocol: PROTOCOL_VERSION,
            me: None,
            lobby: None,
            revision: None,
            terms: Arc::default(),
            chat: Arc::default(),
            play: None,
            entered: false,
            rejoining: false,
            welcomed_at: None,
            recalled: None,
            out: Outputs::default(),
        }
    }

    /// Before the first connection: an earlier run was in `game`. What is appended will continue `replay`.
    pub(crate) fn recall(&mut self, game: GameId, replay: Option<&Replay>) {
        self.recalled = Some((game, replay.map(Recorder::resume)));
    }

    /// A dial has got through to the right server.
    pub(crate) fn handle_connected(&mut self, credentials: Credentials) {
        self.link.phase = Phase::Joining;
        let options = &self.options;
        let password = options.password.as_ref().filter(|text| !text.is_empty());
        let resume = match (&self.play, &self.recalled) {
            (Some(play), _) if play.result.is_some() => None,
            (Some(play), _) => Some(Resume { game: play.id, log: Some(play.recorder.mark()), or_nothing: true }),
            (None, recalled) => recalled.as_ref().map(|(game, recorder)| Resume {
                game: *game,
                log: recorder.as_ref().map(Recorder::mark),
                or_nothing: options.only_rejoin,
            }),
        };
        self.out.send(ClientMessage::Join(Box::new(Join {
            code: options.code(),
            name: clean_name(&options.name),
            key: credentials.key,
            token: credentials.token,
            password: password.map(|text| derive_secret(&[text.as_bytes()])),
            watch: options.watch,
            one_game: options.one_game,
            resume,
            result_seen: self.play.as_ref().filter(|play| play.result.is_some()).map(|play| play.id),
        })));
    }

    pub(crate) fn handle_disconnected(&mut self, now: Instant) {
        self.entered = false;
        self.link.lost(now);
    }

    /// A dial or a connection has failed in a way that silence would not explain.
    pub(crate) fn handle_problem(&mut self, now: Instant, problem: Problem) {
        if self.link.is_closed() {
            return;
        }
        self.hang_up();
        if problem.is_passing(self.link.has_place) { self.handle_disconnected(now) } else { self.close(problem) }
    }

    pub(crate) fn hang_up(&mut self) {
        self.out.push(SessionOutput::HangUp);
    }

    /// Gives up this connection for another, at once.
    pub(crate) fn dial_again(&mut self, now: Instant) {
        self.hang_up();
        self.link.dial_at_once(now);
    }

    pub(crate) fn handle_datagram(&mut self, now: Instant, datagram: ServerDatagram) {
        if let Some(play) = self.play.as_mut().filter(|play| self.entered && play.id.tag() == datagram.game) {
            play.commands.acknowledged(datagram.commands_received);
            play.receive(now, datagram.span);
        }
    }

    /// A command given while the connection is down is sent when it is back.
    pub(crate) fn command(&mut self, now: Instant, command: Command) {
        let notice = match self.play.as_mut().filter(|play| play.is_in_control() && !self.link.is_closed()) {
            None => "You have no colony to command.",
            Some(play) => match play.commands.give(now, play.tick, command) {
                true => return,
                false => "Too many commands are waiting for the server, so that one was dropped.",
            },
        };
        self.out.event(ClientEvent::Notice(notice.into()));
    }

    pub(crate) fn request(&mut self, mut request: Request) {
        match &mut request {
            Request::Ready(false) => self.options.ready = false,
            Request::Chat { text, .. } => *text = clean_chat(text),
            _ => {}
        }
        let notice = if !self.link.is_online() {
            "Not connected, so that was not sent."
        } else if request.first_protocol() > self.protocol {
            "The server runs an older version, which cannot do that."
        } else {
            return self.out.send(ClientMessage::Request(request));
        };
        self.out.event(ClientEvent::Notice(notice.into()));
    }

    /// Says goodbye. The server hangs up when it has heard.
    pub(crate) fn leave(&mut self) {
        if !self.link.is_closed() {
            self.out.send(ClientMessage::Leave);
            self.close(Problem::Left);
        }
    }

    pub(crate) fn poll(&mut self, now: Instant) {
        if self.link.has_given_up(now) {
            let address = self.options.invite.address();
            let problem = if self.link.has_place { Problem::Lost { address } } else { Problem::NoAnswer { address } };
            self.handle_problem(now, problem);
        }
        if self.link.should_dial(now) {
            self.out.push(SessionOutput::Dial);
        }
        let Some(play) = self.play.as_mut().filter(|_| self.entered) else { return };
        let advanced = play.advance(now, &self.options, &mut self.out);
        play.recorder.write(&mut self.out);
        if play.announced_end.is_none()
            && let Some(datagram) = play.commands.datagram(now, play.id, play.ticks_received())
        {
            self.out.push(SessionOutput::Datagram(datagram));
        }
        if let Err(problem) = advanced {
            self.handle_problem(now, problem);
        }
    }

    pub(crate) fn next_output(&mut self) -> Option<SessionOutput> {
        self.out.pop()
    }

    /// When to poll again, if nothing comes in before.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        let play = self.play.as_ref().filter(|_| self.entered);
        let datagram = play.filter(|play| play.announced_end.is_none()).map(|play| play.commands.deadline());
        [self.link.deadline(), play.and_then(Play::deadline), datagram].into_iter().flatten().min()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.link.is_closed()
    }

    /// `pending` is a buffer to use again.
    pub(crate) fn view(&mut self, now: Instant, mut pending: Vec<Command>) -> SessionView {
        pending.clear();
        pending.extend(self.play.iter().flat_map(|play| play.commands.pending()));
        SessionView {
            link: self.link.view(now),
            protocol: self.protocol,
            me: self.me,
            lobby: self.lobby.clone(),
            revision: self.revision.clone(),
            terms: Arc::clone(&self.terms),
            game: self.play.as_mut().map(Play::view),
            chat: Arc::clone(&self.chat),
            pending,
            input_delay: self.play.as_ref().and_then(|play| play.commands.input_delay),
            late_share: self.play.as_ref().map_or(0.0, |play| play.pacer.late_share()),
            rtt: Duration::ZERO,
            sent_bytes: 0,
            received_bytes: 0,
            transport: None,
            replay: None,
        }
    }

    fn close(&mut self, problem: Problem) {
        if let Some(play) = &mut self.play {
            play.commands.clear();
            play.recorder.flush();
            play.recorder.write(&mut self.out);
        }
        self.entered = false;
        self.link.phase = Phase::Closed(problem.clone());
        self.out.event(ClientEvent::Closed(problem));
    }
}
