//! A client's side of the protocol, as a state machine.
//!
//! It does no I/O and reads no clock. Its shell calls a `handle_` method or an action, then `poll`, then carries out
//! each `next_output`.

mod autopilot;
mod entrance;
mod inbox;
mod io;
mod link;
mod orders;
mod pacer;
mod play;
mod problem;
mod recorder;
mod view;

use std::sync::Arc;
use std::time::Instant;

use antfront_format::protocol::{
    ChatLine, ClientMessage, GameId, Join, Lobby, MemberId, Request, Resume, ServerDatagram, ServerMessage, clean_chat,
    clean_name,
};
pub use antfront_format::protocol::{Control, Player};
use antfront_format::replay::Replay;
use antfront_format::secret::derive_secret;
use antfront_sim::Command;

use self::io::Outputs;
pub use self::io::{Credentials, JoinOptions, Output};
use self::link::{LinkState, Phase};
use self::play::Play;
pub use self::problem::Problem;
use self::recorder::Recorder;
pub use self::view::{ClientEvent, GameView, Link, View};

pub struct Session {
    options: JoinOptions,
    link: LinkState,
    me: Option<MemberId>,
    lobby: Option<Lobby>,
    chat: Arc<Vec<ChatLine>>,
    play: Option<Play>,
    /// This connection has been sent the game's snapshot, so its datagrams follow on from what we have.
    entered: bool,
    /// The coming entrance is a return.
    rejoining: bool,
    /// The game that an earlier run of this client was in, and its replay.
    recalled: Option<(GameId, Option<Recorder>)>,
    out: Outputs,
}

impl Session {
    pub fn new(now: Instant, options: JoinOptions) -> Self {
        Self {
            options,
            link: LinkState::new(now),
            me: None,
            lobby: None,
            chat: Arc::default(),
            play: None,
            entered: false,
            rejoining: false,
            recalled: None,
            out: Outputs::default(),
        }
    }

    /// Before the first connection: an earlier run was in `game`. What is appended will continue `replay`.
    pub fn recall(&mut self, game: GameId, replay: Option<&Replay>) {
        self.recalled = Some((game, replay.map(Recorder::resume)));
    }

    /// A dial has got through to the right server. Any other attempts are to be given up.
    pub fn handle_connected(&mut self, credentials: Credentials) {
        if self.link.is_closed() {
            return self.out.push(Output::HangUp);
        }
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

    pub fn handle_disconnected(&mut self, now: Instant) {
        self.entered = false;
        self.link.lost(now);
    }

    /// A dial or a connection has failed in a way that silence would not explain.
    pub fn handle_problem(&mut self, now: Instant, problem: Problem) {
        if self.link.is_closed() {
            return;
        }
        self.out.push(Output::HangUp);
        if problem.is_passing(self.link.has_place) { self.handle_disconnected(now) } else { self.close(problem) }
    }

    pub fn handle_message(&mut self, now: Instant, message: ServerMessage) {
        if matches!(self.link.phase, Phase::Joining | Phase::Online)
            && let Err(problem) = self.read(now, message)
        {
            self.handle_problem(now, problem);
        }
    }

    pub fn handle_datagram(&mut self, now: Instant, datagram: ServerDatagram) {
        if let Some(play) = self.play.as_mut().filter(|play| self.entered && play.id.tag() == datagram.game) {
            play.orders.acknowledged(datagram.commands_received);
            play.receive(now, datagram.span);
        }
    }

    /// A command given while the connection is down is sent when it is back.
    pub fn command(&mut self, now: Instant, command: Command) {
        let notice = match self.play.as_mut().filter(|play| play.is_in_control() && !self.link.is_closed()) {
            None => "You have no colony to command.",
            Some(play) => match play.orders.give(now, play.tick, command) {
                true => return,
                false => "Too many commands are waiting for the server, so that one was dropped.",
            },
        };
        self.out.event(ClientEvent::Notice(notice.into()));
    }

    pub fn request(&mut self, mut request: Request) {
        match &mut request {
            Request::Ready(false) => self.options.ready = false,
            Request::Chat { text, .. } => *text = clean_chat(text),
            _ => {}
        }
        if self.link.is_online() {
            self.out.send(ClientMessage::Request(request));
        } else {
            self.out.event(ClientEvent::Notice("Not connected, so that was not sent.".into()));
        }
    }

    /// Says goodbye. The server hangs up when it has heard.
    pub fn leave(&mut self) {
        if !self.link.is_closed() {
            self.out.send(ClientMessage::Leave);
            self.close(Problem::Left);
        }
    }

    pub fn poll(&mut self, now: Instant) {
        if self.link.has_given_up(now) {
            let address = self.options.invite.address();
            let problem = if self.link.has_place { Problem::Lost { address } } else { Problem::NoAnswer { address } };
            self.handle_problem(now, problem);
        }
        if self.link.should_dial(now) {
            self.out.push(Output::Dial);
        }
        let Some(play) = self.play.as_mut().filter(|_| self.entered) else { return };
        let advanced = play.advance(now, &self.options, &mut self.out);
        play.recorder.write(&mut self.out);
        if play.announced_end.is_none()
            && let Some(datagram) = play.orders.datagram(now, play.id, play.ticks_received())
        {
            self.out.push(Output::Datagram(datagram));
        }
        if let Err(problem) = advanced {
            self.handle_problem(now, problem);
        }
    }

    pub fn next_output(&mut self) -> Option<Output> {
        self.out.pop()
    }

    /// When to poll again, if nothing comes in before.
    pub fn deadline(&self) -> Option<Instant> {
        let play = self.play.as_ref().filter(|_| self.entered);
        let datagram = play.filter(|play| play.announced_end.is_none()).map(|play| play.orders.deadline());
        [self.link.deadline(), play.and_then(Play::deadline), datagram].into_iter().flatten().min()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.link.is_closed()
    }

    pub fn view(&self, now: Instant) -> View {
        View {
            link: self.link.view(now),
            me: self.me,
            lobby: self.lobby.clone(),
            game: self.play.as_ref().map(Play::view),
            chat: Arc::clone(&self.chat),
            pending: self.play.iter().flat_map(|play| play.orders.pending()).collect(),
            input_delay: self.play.as_ref().and_then(|play| play.orders.input_delay),
            late_share: self.play.as_ref().map_or(0.0, |play| play.pacer.late_share()),
            ..View::default()
        }
    }

    fn close(&mut self, problem: Problem) {
        if let Some(play) = &mut self.play {
            play.orders.clear();
            play.recorder.flush();
            play.recorder.write(&mut self.out);
        }
        self.entered = false;
        self.link.phase = Phase::Closed(problem.clone());
        self.out.event(ClientEvent::Closed(problem));
    }
}
