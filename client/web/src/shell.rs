//! What the window asks of its machine, answered by the page.

use std::sync::Arc;

use antfront_client_core::store::Store;
use antfront_client_core::{Connection, JoinOptions};
use antfront_format::protocol::{FrontPage, Invite, Wishes};
use antfront_gui::model::shell::{Awaited, Probe, Shell, WebPage};
use antfront_gui::theme::{TextBox, TextKind, Typed};
use serde_json::{Value, json};
use wasm_bindgen::closure::Closure;

use crate::browser;
use crate::connection::PageConnection;
use crate::store::BrowserStore;

pub struct Page {
    /// The page's own address, with no match code.
    pub server: Invite,
    pub probe: bool,
}

impl Shell for Page {
    fn store(&self) -> Arc<dyn Store> {
        Arc::new(BrowserStore)
    }

    fn join(&self, options: JoinOptions) -> Box<dyn Connection> {
        browser::note_whereabouts(
            &self.link(&options.invite),
            &options.name,
            options.watch,
            options.password.as_deref(),
        );
        Box::new(PageConnection::open(options))
    }

    fn front_page(&self, _: &Invite) -> Awaited<FrontPage> {
        let answer = Awaited::default();
        let shared = Arc::clone(&answer);
        browser::ask_for_list(Closure::once_into_js(move |json: Option<String>| {
            let json = json.ok_or("the server did not answer");
            _ = shared.set(
                json.map_err(String::from)
                    .and_then(|json| FrontPage::read(json.as_bytes()).map_err(|cause| cause.to_string())),
            );
        }));
        answer
    }

    fn show_replay(&self, name: &str) -> Result<(), String> {
        let bytes = browser::read_replay(name).ok_or_else(|| format!("This browser no longer has {name}."))?;
        browser::save_file(name, &bytes);
        Ok(())
    }

    fn save_clip(&self, name: &str, gif: &[u8]) -> Result<String, String> {
        browser::save_file(name, gif);
        Ok("The clip is in your downloads.".into())
    }

    fn probe(&self) -> Option<Probe> {
        self.probe.then(|| Box::new(browser::report_drawn) as Probe)
    }

    fn page(&self) -> Option<&dyn WebPage> {
        Some(self)
    }
}

impl WebPage for Page {
    fn server(&self) -> Invite {
        self.server.clone()
    }

    fn link(&self, invite: &Invite) -> String {
        let Invite { code, fingerprint, .. } = invite.clone();
        Invite { code, fingerprint, wishes: Wishes::default(), ..self.server() }.to_string()
    }

    fn visit(&self, link: &str) {
        browser::go_to(link);
    }

    fn copy(&self, text: &str) {
        browser::copy(text);
    }

    fn pick_file(&self) {
        browser::pick_file();
    }

    fn take_file(&self) -> Option<(String, Result<Vec<u8>, String>)> {
        let file = browser::take_file()?;
        Some((file.name(), file.bytes().ok_or_else(|| file.problem().unwrap_or_default())))
    }

    fn is_full_screen(&self) -> Option<bool> {
        browser::is_full_screen()
    }

    fn set_full_screen(&self, full: bool) {
        browser::set_full_screen(full);
    }

    fn show_text_boxes(&self, boxes: &[TextBox]) {
        browser::show_fields(&boxes.iter().map(describe).collect::<Value>().to_string());
    }

    fn typed(&self) -> Vec<Typed> {
        // Half a letter, which an input can hold, is no JSON that Rust reads. That edit is lost, and no more.
        let news: Vec<Value> = serde_json::from_str(&browser::take_typed()).unwrap_or_default();
        let typed = |field: &Value| Typed {
            name: field["name"].as_str().unwrap_or_default().to_owned(),
            value: field["value"].as_str().map(String::from),
            has_focus: field["has_focus"] == true,
            submitted: field["submitted"] == true,
        };
        news.iter().map(typed).collect()
    }
}

/// As `fields.js` wants it.
fn describe(TextBox { name, rect, value, hint, max_chars, kind, wants_focus }: &TextBox) -> Value {
    let kind = match kind {
        TextKind::Words => "words",
        TextKind::Exact => "exact",
        TextKind::Digits => "digits",
        TextKind::Secret => "secret",
        TextKind::ReadOnly => "read-only",
    };
    json!({
        "name": name, "rect": [rect.left(), rect.top(), rect.width(), rect.height()], "value": value, "hint": hint,
        "max_chars": max_chars, "kind": kind, "wants_focus": wants_focus,
    })
}
