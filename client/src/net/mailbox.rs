//! What the session's thread and its user share. Neither holds the lock for more than a moment.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use antfront_format::protocol::Request;
use antfront_sim::Command;
use tokio::sync::Notify;

use crate::session::{ClientEvent, Link, Problem, View};

/// A window that is not drawing has no use for more than a second of bites and leaps.
const MAX_UNREAD_FOR_EFFECTS: usize = 64;
/// Past this, only the events that end something are kept.
const MAX_UNREAD: usize = 16_384;

pub(super) enum Action {
    Command(Command),
    Request(Request),
    Leave,
}

#[derive(Default)]
pub(super) struct Mailbox {
    contents: Mutex<Contents>,
    has_events: Condvar,
    pub has_actions: Notify,
}

#[derive(Default)]
struct Contents {
    view: Arc<View>,
    events: Vec<ClientEvent>,
    actions: Vec<Action>,
}

impl Mailbox {
    pub(super) fn view(&self) -> Arc<View> {
        Arc::clone(&self.contents().view)
    }

    pub(super) fn take_events(&self, patience: Duration) -> Vec<ClientEvent> {
        let waited =
            self.has_events.wait_timeout_while(self.contents(), patience, |contents| contents.events.is_empty());
        std::mem::take(&mut waited.unwrap_or_else(PoisonError::into_inner).0.events)
    }

    pub(super) fn post(&self, action: Action) {
        let mut contents = self.contents();
        if matches!(contents.view.link, Link::Closed(_)) {
            return;
        }
        if let Action::Command(command) = action {
            Arc::make_mut(&mut contents.view).pending.push(command);
        }
        contents.actions.push(action);
        self.has_actions.notify_one();
    }

    pub(super) fn take_actions(&self) -> Vec<Action> {
        std::mem::take(&mut self.contents().actions)
    }

    pub(super) fn publish(&self, mut view: View, events: Vec<ClientEvent>) {
        let mut contents = self.contents();
        // These were given after the view was made.
        view.pending.extend(contents.actions.iter().filter_map(|action| match action {
            Action::Command(command) => Some(*command),
            _ => None,
        }));
        contents.view = Arc::new(view);
        for event in events {
            let limit = match event {
                ClientEvent::World(_) => MAX_UNREAD_FOR_EFFECTS,
                ClientEvent::Ended(_) | ClientEvent::Closed(_) => usize::MAX,
                _ => MAX_UNREAD,
            };
            if contents.events.len() < limit {
                contents.events.push(event);
                self.has_events.notify_all();
            }
        }
    }

    /// For a session that cannot go on, and cannot say so itself.
    pub(super) fn fail(&self, problem: Problem) {
        let view = View { link: Link::Closed(problem.clone()), ..View::clone(&self.view()) };
        self.publish(view, vec![ClientEvent::Closed(problem)]);
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
