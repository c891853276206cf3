//! Runs the real programs.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::Value;

/// When a test gives up. It is long because it is no measure of speed.
const PATIENCE: Duration = Duration::from_secs(120);

/// A program of this workspace. Cargo builds it beside the running one, or beside a test's `deps` folder.
pub fn path(name: &str) -> PathBuf {
    let running = std::env::current_exe().expect("a program knows its own path");
    let folder = running.ancestors().skip(1).find(|folder| !folder.ends_with("deps")).expect("it is in a folder");
    let path = folder.join(name).with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.exists(), "{} is not built: run cargo from the workspace's root, without -p", path.display());
    path
}

/// A program that is deaf to the settings in the developer's own environment.
pub fn command(name: &str) -> Command {
    let mut command = Command::new(path(name));
    for (variable, _) in std::env::vars_os() {
        if ["ANTFRONT_", "AGONES_"].iter().any(|prefix| variable.to_string_lossy().starts_with(prefix)) {
            command.env_remove(variable);
        }
    }
    command
}

/// A server on a free loopback port, printing JSON. A later flag overrides an earlier one.
pub fn server(data_dir: &Path) -> Command {
    let mut command = command("antfront-server");
    command.args(["--listen", "127.0.0.1:0", "--json", "--data-dir"]).arg(data_dir);
    command
}

pub fn client(home: &Path) -> Command {
    let mut command = command("antfront");
    command.env("ANTFRONT_HOME", home);
    command
}

pub fn run(command: &mut Command) -> Finished {
    Running::spawn(command).finish()
}

/// What `antfront verify` says of a replay that must pass.
pub fn verify(replay: &Path) -> Value {
    let verified = run(command("antfront").args(["verify", "--json"]).arg(replay));
    assert_eq!(verified.status, Some(0), "{verified:?}");
    verified.json()
}

/// The server's `match_ended`, every bot and every replay must give the same tick, hash and winner.
#[track_caller]
pub fn assert_one_result(end: &Value, bots: &mut [Running]) {
    let mut reports = vec![end.clone()];
    for bot in bots {
        reports.push(bot.event("ended"));
        assert_eq!(bot.finish().status, Some(0));
    }
    let truth = [&end["tick"], &end["hash"], &end["winner"]];
    for report in reports {
        let replay = verify(Path::new(report["replay"].as_str().unwrap()));
        assert_eq!([&report["tick"], &report["hash"], &report["winner"]], truth);
        assert_eq!([&replay["ticks"], &replay["hash"], &replay["winner"]], truth);
        assert_eq!(replay["complete"], true);
    }
}

/// Waits until `look` finds something.
#[track_caller]
pub fn eventually<T>(what: &str, look: impl FnMut() -> Option<T>) -> T {
    let Some(found) = patiently(look) else { panic!("gave up waiting for {what}") };
    found
}

fn patiently<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        let found = look();
        if found.is_some() || began.elapsed() > PATIENCE {
            return found;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[derive(Debug)]
pub struct Finished {
    /// `None` after a signal.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// The last line of output.
    #[track_caller]
    pub fn json(&self) -> Value {
        let Some(last) = self.events().pop() else { panic!("no JSON was printed: {self:?}") };
        last
    }

    pub fn events(&self) -> Vec<Value> {
        self.stdout.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }
}

/// A program that is killed when this is dropped.
pub struct Running {
    child: Child,
    stdout: Output,
    stderr: Output,
    lines_read: usize,
    seen: Vec<Value>,
}

impl Running {
    pub fn spawn(command: &mut Command) -> Self {
        let spawned = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let stdout = Output::collect(child.stdout.take().expect("it is piped"));
        let stderr = Output::collect(child.stderr.take().expect("it is piped"));
        Self { child, stdout, stderr, lines_read: 0, seen: Vec::new() }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The next event of this name.
    #[track_caller]
    pub fn event(&mut self, name: &str) -> Value {
        self.event_where(|event| event["event"] == name)
    }

    #[track_caller]
    pub fn event_where(&mut self, mut is_wanted: impl FnMut(&Value) -> bool) -> Value {
        let found = patiently(|| {
            let has_ended = self.stdout.has_ended();
            while let Some(line) = self.stdout.line(self.lines_read) {
                self.lines_read += 1;
                let Ok(event) = serde_json::from_str::<Value>(&line) else { continue };
                self.seen.push(event.clone());
                if is_wanted(&event) {
                    return Some(Some(event));
                }
            }
            has_ended.then_some(None)
        });
        let Some(event) = found.flatten() else {
            panic!("the event never came. The last was {:?}, and the log is:\n{}", self.seen.last(), self.stderr())
        };
        event
    }

    /// Every event up to the last one that was waited for.
    pub fn seen(&self) -> &[Value] {
        &self.seen
    }

    pub fn stderr(&self) -> String {
        self.stderr.text()
    }

    /// Waits for a line of the log that holds `text`, and gives it.
    #[track_caller]
    pub fn wait_for_log(&self, text: &str) -> String {
        let found = patiently(|| {
            let has_ended = self.stderr.has_ended();
            let line = self.stderr().lines().find(|line| line.contains(text)).map(str::to_owned);
            (line.is_some() || has_ended).then_some(line)
        });
        let Some(line) = found.flatten() else { panic!("{text:?} was never logged in:\n{}", self.stderr()) };
        line
    }

    /// Sends a Unix signal, such as `TERM`, `STOP` or `CONT`.
    pub fn signal(&self, name: &str) {
        let sent = Command::new("sh").arg("-c").arg(format!("kill -s {name} {}", self.id())).status();
        assert!(sent.is_ok_and(|status| status.success()), "cannot send {name}");
    }

    /// Ends the program as a crash would.
    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }

    /// Waits for the program to exit by itself.
    #[track_caller]
    pub fn finish(&mut self) -> Finished {
        let Some(status) = patiently(|| self.child.try_wait().ok().flatten()) else {
            panic!("the program did not exit. Its log is:\n{}", self.stderr())
        };
        patiently(|| (self.stdout.has_ended() && self.stderr.has_ended()).then_some(()));
        Finished { status: status.code(), stdout: self.stdout.text(), stderr: self.stderr() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A pipe that is always being read, so that the program never blocks on it.
struct Output {
    lines: Arc<Mutex<Vec<String>>>,
    reader: JoinHandle<()>,
}

impl Output {
    fn collect(pipe: impl Read + Send + 'static) -> Self {
        let lines = Arc::new(Mutex::new(Vec::new()));
        let collected = Arc::clone(&lines);
        let reader = std::thread::spawn(move || {
            for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
                collected.lock().unwrap().push(String::from_utf8_lossy(&line).into_owned() + "\n");
            }
        });
        Self { lines, reader }
    }

    fn has_ended(&self) -> bool {
        self.reader.is_finished()
    }

    fn line(&self, index: usize) -> Option<String> {
        self.lines.lock().unwrap().get(index).cloned()
    }

    fn text(&self) -> String {
        self.lines.lock().unwrap().concat()
    }
}
