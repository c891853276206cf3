//! What the page's scripts do for the game. Each block is one file in `page/`, which describes its functions.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./alarm.js")]
extern "C" {
    pub type Alarm;
    #[wasm_bindgen(constructor)]
    pub fn new(ring: JsValue) -> Alarm;
    #[wasm_bindgen(method)]
    pub fn set(this: &Alarm, milliseconds: f64);
    #[wasm_bindgen(method)]
    pub fn stop(this: &Alarm);
}

#[wasm_bindgen(raw_module = "./socket.js")]
extern "C" {
    pub type Socket;
    #[wasm_bindgen(constructor)]
    pub fn new(tell: JsValue) -> Socket;
    #[wasm_bindgen(method)]
    pub fn send(this: &Socket, bytes: &[u8]);
    #[wasm_bindgen(method)]
    pub fn write(this: &Socket, bytes: &[u8]);
    #[wasm_bindgen(method)]
    pub fn backlog(this: &Socket) -> usize;
    #[wasm_bindgen(method)]
    pub fn close(this: &Socket);
}

#[wasm_bindgen(raw_module = "./download.js")]
extern "C" {
    #[wasm_bindgen(js_name = askForList)]
    pub fn ask_for_list(tell: JsValue);
}

#[wasm_bindgen(raw_module = "./texts.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = listTexts)]
    pub fn list_texts(folder: &str) -> Result<Vec<String>, Exception>;
    #[wasm_bindgen(catch, js_name = textAge)]
    pub fn text_age(path: &str) -> Result<f64, Exception>;
    #[wasm_bindgen(catch, js_name = readText)]
    pub fn read_text(path: &str) -> Result<Option<String>, Exception>;
    #[wasm_bindgen(catch, js_name = writeText)]
    pub fn write_text(path: &str, text: &str) -> Result<(), Exception>;
    #[wasm_bindgen(catch, js_name = removeText)]
    pub fn remove_text(path: &str) -> Result<(), Exception>;
}

#[wasm_bindgen(raw_module = "./replays.js")]
extern "C" {
    #[wasm_bindgen(js_name = listReplays)]
    pub fn list_replays() -> Vec<String>;
    #[wasm_bindgen(js_name = replayAge)]
    pub fn replay_age(name: &str) -> f64;
    #[wasm_bindgen(js_name = readReplay)]
    pub fn read_replay(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = writeReplay)]
    pub fn write_replay(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = appendToReplay)]
    pub fn append_to_replay(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = removeReplay)]
    pub fn remove_replay(name: &str);
    #[wasm_bindgen(js_name = replayProblem)]
    pub fn replay_problem() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file() -> Option<Arrival>;
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, bytes: &[u8]);
}

#[wasm_bindgen(raw_module = "./fields.js")]
extern "C" {
    #[wasm_bindgen(js_name = showFields)]
    pub fn show_fields(json: &str);
    #[wasm_bindgen(js_name = takeTyped)]
    pub fn take_typed() -> String;
}

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    pub fn insets() -> Vec<f32>;
    #[wasm_bindgen(js_name = isWorkedByFinger)]
    pub fn is_worked_by_finger() -> bool;
    #[wasm_bindgen(js_name = isFullScreen)]
    pub fn is_full_screen() -> Option<bool>;
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(full: bool);
    pub fn copy(text: &str);
}

#[wasm_bindgen(raw_module = "./visit.js")]
extern "C" {
    pub fn origin() -> String;
    #[wasm_bindgen(js_name = noteWhereabouts)]
    pub fn note_whereabouts(path: &str, name: &str, watch: bool, password: Option<&str>);
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(url: &str);
}

#[wasm_bindgen(raw_module = "./scripting.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportEvent)]
    pub fn report_event(json: &str);
    #[wasm_bindgen(js_name = reportDrawn)]
    pub fn report_drawn(json: &str);
}

#[wasm_bindgen(raw_module = "./welcome.js")]
extern "C" {
    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game();
}

#[wasm_bindgen(raw_module = "./mishaps.js")]
extern "C" {
    pub fn crashed(detail: &str);
}

// The browser's own, and the plain objects that the scripts hand over.
#[wasm_bindgen]
extern "C" {
    pub type Exception;
    #[wasm_bindgen(method, getter)]
    pub fn message(this: &Exception) -> String;

    pub type Arrival;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Arrival) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Arrival) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    pub fn problem(this: &Arrival) -> Option<String>;

    #[wasm_bindgen(js_namespace = console)]
    pub fn warn(text: &str);
}

impl From<Exception> for std::io::Error {
    fn from(exception: Exception) -> Self {
        Self::other(exception.message())
    }
}
