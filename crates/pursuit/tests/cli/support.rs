//! Running the binary.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

/// The binary with these arguments, for a test that needs more than [`pursuit`].
pub(crate) fn command(args: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pursuit"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs the binary to its end, with `stdin` as its input.
pub(crate) fn pursuit(args: impl IntoIterator<Item: AsRef<OsStr>>, stdin: impl AsRef<[u8]>) -> Run {
    run(&mut command(args), stdin)
}

pub(crate) fn run(command: &mut Command, stdin: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), stdin.as_ref());
    let output = thread::scope(|scope| {
        // The program may stop before it has read everything.
        scope.spawn(move || _ = pipe.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Run { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self.stdout
    }

    /// The JSON lines of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn json(self) -> Vec<Value> {
        json_lines(&self.success())
    }

    /// The output of a run that must have ended with `status` and an error that contains `message`.
    #[track_caller]
    pub(crate) fn failure(self, status: i32, message: &str) -> String {
        assert!(self.status == Some(status) && self.stderr.contains(message), "{self:#?}");
        self.stdout
    }
}

pub(crate) fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// All 1024 labelled graphs on five vertices, in graph6.
pub(crate) fn graphs_of_order_5() -> Vec<String> {
    let letter = |bits: u32| char::from(63 + bits as u8);
    (0..1 << 10).map(|edges| format!("D{}{}\n", letter(edges >> 4), letter((edges & 15) << 2))).collect()
}

/// Waits for something that another process is about to do.
#[track_caller]
pub(crate) fn wait_until(mut happened: impl FnMut() -> bool) {
    let asked = Instant::now();
    while !happened() {
        assert!(asked.elapsed() < Duration::from_secs(60), "it did not happen");
        thread::sleep(Duration::from_millis(2));
    }
}

/// Sends a signal such as `INT` to a process that the test started.
pub(crate) fn send_signal(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
