//! What the session's thread and its user share. Neither holds the lock for more than a moment.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use antfront_client_core::{ClientEvent, Link, Problem, SessionView, UnreadEvents};
use antfront_format::protocol::Request;
use antfront_sim::Command;
use tokio::sync::Notify;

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
    view: Arc<SessionView>,
    events: UnreadEvents,
    actions: Vec<Action>,
}

impl Mailbox {
    pub(super) fn view(&self) -> Arc<SessionView> {
        Arc::clone(&self.contents().view)
    }

    pub(super) fn take_events(&self, patience: Duration, into: &mut Vec<ClientEvent>) {
        let waited =
            self.has_events.wait_timeout_while(self.contents(), patience, |contents| contents.events.is_empty());
        waited.unwrap_or_else(PoisonError::into_inner).0.events.drain_into(into);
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

    pub(super) fn publish(&self, view: Arc<SessionView>, events: impl IntoIterator<Item = ClientEvent>) {
        let contents = &mut *self.contents();
        contents.view = view;
        // These were given after the view was made.
        for action in &contents.actions {
            if let Action::Command(command) = action {
                Arc::make_mut(&mut contents.view).pending.push(*command);
            }
        }
        events.into_iter().for_each(|event| contents.events.push(event));
        if !contents.events.is_empty() {
            self.has_events.notify_all();
        }
    }

    /// For a session that cannot go on, and cannot say so itself.
    pub(super) fn fail(&self, problem: Problem) {
        let view = SessionView { link: Link::Closed(problem.clone()), ..SessionView::clone(&self.view()) };
        self.publish(Arc::new(view), [ClientEvent::Closed(problem)]);
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
