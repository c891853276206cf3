//! Xvfb for a display, xdotool for hands, and the game's `ANTFRONT_PROBE` for eyes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use antfront_format::replay::Replay;
use antfront_tests::programs::{self, Running, eventually};
use serde_json::Value;
use tempfile::TempDir;

/// Small, because every pixel is drawn by the CPU.
const WINDOW: [u32; 2] = [960, 540];
/// When a test gives up. It is no measure of speed.
const PATIENCE: Duration = Duration::from_secs(300);

/// The settings of someone who has played before. Looking for nearby games would send beyond loopback.
const USUAL_SETTINGS: &str = "tutorial_offered = true\nfind_lan_games = false\nlow_detail = true\nedge_pan = false\n";

/// Software rendering takes every core, so these tests take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Desktop {
    display: String,
    xvfb: Running,
    _turn: MutexGuard<'static, ()>,
}

/// A player's folder.
pub struct Home(TempDir);

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub program: Running,
    id: String,
    probe: TempDir,
}

/// One frame: each piece of text or landmark, and its centre.
#[derive(Default)]
pub struct Seen {
    frame: u64,
    items: Vec<(String, [i64; 2])>,
}

impl Home {
    pub fn new(settings: Option<&str>) -> Self {
        let home = Self(TempDir::with_prefix("Zoë's home ").unwrap());
        if let Some(settings) = settings {
            fs::write(home.path().join("settings.toml"), settings).unwrap();
        }
        home
    }

    pub fn of(name: &str) -> Self {
        Self::new(Some(&format!("name = {name:?}\n{USUAL_SETTINGS}")))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The player's replays that can be read so far, with their paths.
    pub fn replays(&self) -> Vec<(PathBuf, Replay)> {
        let paths = fs::read_dir(self.path().join("replays")).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter_map(|path| Some((path.clone(), Replay::read(fs::File::open(path).ok()?).ok()?))).collect()
    }

    /// What `antfront verify` says of the player's one finished match.
    pub fn verified_match(&self) -> Value {
        let finished = || self.replays().into_iter().find(|(_, replay)| replay.end().is_some());
        programs::verify(&eventually("a finished replay", finished).0)
    }
}

impl Desktop {
    pub fn new() -> Self {
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let options = ["-displayfd", "1", "-screen", "0", "2560x720x24", "-nolisten", "tcp", "-noreset"];
        let mut xvfb = Running::spawn(Command::new("Xvfb").args(options));
        Self { display: format!(":{}", xvfb.event_where(Value::is_number)), xvfb, _turn }
    }

    /// Starts the game. `place` is 0 for the left half of the display, and 1 for the right.
    pub fn open(&self, home: &Home, place: u32, arguments: &[&str]) -> Window<'_> {
        let probe = TempDir::new().unwrap();
        let mut command = programs::client(home.path());
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        let program = Running::spawn(command.env("ANTFRONT_PROBE", probe.path().join("seen.json")).args(arguments));
        let mut window = Window { desktop: self, program, id: String::new(), probe };
        window.wait("the first screen", |seen| (seen.frame > 0 && !seen.has("Digging the nest")).then_some(()));
        let process = window.program.id().to_string();
        window.id = self.xdotool(&["search", "--sync", "--all", "--pid", &process, "--name", "^Antfront$"]);
        window.xdotool("windowmove", &[&(place * 1280).to_string(), "0"]);
        window.xdotool("windowsize", &[&WINDOW[0].to_string(), &WINDOW[1].to_string()]);
        window.pass_frames(4);
        window
    }

    pub fn set_keyboard(&self, layout: &str) {
        let done = programs::run(Command::new("setxkbmap").env("DISPLAY", &self.display).arg(layout));
        assert_eq!(done.status, Some(0), "{done:?}");
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("xdotool");
        let done = programs::run(command.env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8").args(arguments));
        assert_eq!(done.status, Some(0), "xdotool {arguments:?}: {done:?}");
        done.stdout.trim().to_owned()
    }
}

impl Drop for Desktop {
    /// Killed outright, Xvfb would leave its socket behind.
    fn drop(&mut self) {
        self.xvfb.signal("TERM");
        self.xvfb.finish();
    }
}

impl Seen {
    pub fn has(&self, part: &str) -> bool {
        self.find(|text| text.contains(part)).is_some()
    }

    /// The topmost text that `is_wanted`.
    pub fn find(&self, is_wanted: impl Fn(&str) -> bool) -> Option<&(String, [i64; 2])> {
        self.items.iter().rfind(|(text, _)| is_wanted(text))
    }
}

impl Window<'_> {
    pub fn xdotool(&self, verb: &str, arguments: &[&str]) {
        self.desktop.xdotool(&[&[verb, &self.id], arguments].concat());
    }

    pub fn look(&self) -> Seen {
        let Ok(report) = fs::read(self.probe.path().join("seen.json")) else { return Seen::default() };
        let report: Value = serde_json::from_slice(&report).unwrap();
        let item =
            |item: &Value| (item["text"].as_str().unwrap().into(), ["x", "y"].map(|axis| item[axis].as_i64().unwrap()));
        Seen {
            frame: report["frame"].as_u64().unwrap(),
            items: report["items"].as_array().unwrap().iter().map(item).collect(),
        }
    }

    #[track_caller]
    pub fn wait<T>(&self, what: &str, mut find: impl FnMut(&Seen) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            let seen = self.look();
            if let Some(found) = find(&seen) {
                return found;
            }
            let log = self.program.stderr();
            let texts: Vec<_> = seen.items.iter().map(|(text, _)| text).collect();
            let failed = log.contains("panicked")
                || log.lines().any(|line| line.starts_with("error: ") && !line.contains("XDG_"));
            assert!(!failed && began.elapsed() < PATIENCE, "never saw {what}. On screen: {texts:?}\nThe log:\n{log}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn sees(&self, part: &str) {
        self.wait(part, |seen| seen.has(part).then_some(()));
    }

    #[track_caller]
    pub fn no_longer_sees(&self, part: &str) {
        self.wait(&format!("the end of {part}"), |seen| (!seen.has(part)).then_some(()));
    }

    /// Input is paced by frames, never by time, so a slow machine only makes a test slow.
    #[track_caller]
    pub fn pass_frames(&self, count: u64) {
        let until = self.look().frame + count;
        self.wait("another frame", |seen| (seen.frame >= until).then_some(()));
    }

    /// Points at exactly this text or landmark, once it has stopped moving.
    #[track_caller]
    pub fn point_at(&self, name: &str) -> [i64; 2] {
        let place = |seen: &Seen| seen.find(|text| text == name).map(|(_, at)| *at);
        loop {
            let at = self.wait(name, place);
            self.move_pointer(at);
            if place(&self.look()).is_some_and(|now| now[0].abs_diff(at[0]) + now[1].abs_diff(at[1]) <= 6) {
                return at;
            }
        }
    }

    pub fn move_pointer(&self, [x, y]: [i64; 2]) {
        // There is no window manager to give the focus.
        self.xdotool("windowfocus", &[]);
        self.desktop.xdotool(&["mousemove", "--window", &self.id, &x.to_string(), &y.to_string()]);
        self.pass_frames(3);
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        self.point_at(name);
        self.input(&["click", "1"]);
    }

    pub fn drop_file(&self, file: &Path) {
        super::drag::drop_file(&self.desktop.display, self.id.parse().unwrap(), file);
    }

    /// Leaves by the main menu.
    pub fn quit(mut self) {
        self.point_at("Quit");
        self.desktop.xdotool(&["click", "1"]);
        let finished = self.program.finish();
        assert_eq!(finished.status, Some(0), "{finished:?}");
    }

    pub fn press(&self, key: &str) {
        self.xdotool("windowfocus", &[]);
        self.pass_frames(2);
        self.input(&["key", key]);
    }

    pub fn type_text(&self, text: &str) {
        self.input(&["type", text]);
    }

    pub fn enter(&self, text: &str) {
        self.type_text(text);
        self.press("Return");
    }

    pub fn input(&self, arguments: &[&str]) {
        self.desktop.xdotool(arguments);
        self.pass_frames(3);
    }
}
