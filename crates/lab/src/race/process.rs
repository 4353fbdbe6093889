//! Running another program under limits, and leaving nothing of it behind.
//!
//! Its input and output are files. With pipes, this process would have to work alongside it, and
//! a child that outlived it would hold them open.

use std::fs::{self, File};
use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

/// How often the limits are checked. The end of the program is noticed at once.
const POLL: Duration = Duration::from_millis(10);
const MOST_ERROR_BYTES: u64 = 1 << 26;
const ERROR_BYTES_READ: u64 = 1 << 16;

/// When a program is killed.
pub(super) struct Patience<'a> {
    /// The longest that it may print nothing.
    pub silence: Duration,
    pub total: Duration,
    pub output_bytes: u64,
    pub should_stop: &'a dyn Fn() -> bool,
}

pub(super) enum Ending {
    Exited(ExitStatus),
    Killed,
    /// Killed for printing far more than was asked for.
    Flooded,
}

pub(super) struct Execution {
    pub ending: Ending,
    pub time: Duration,
    /// When the output was last seen to grow.
    pub last_output: Duration,
    pub output: String,
    /// The start of its standard error.
    pub errors: String,
}

/// Kills the program, however `execute` ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only if there is nothing left to kill or wait for.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A process group for the program and all that it starts, which dies when this value does.
///
/// Its leader is a shell that waits on a pipe from this process and then kills the group. So the
/// group also dies when this process is killed, and has no chance to tidy up.
#[cfg(unix)]
struct Group(Running);

#[cfg(unix)]
impl Group {
    fn around(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "echo; read line; kill -s KILL 0"]).process_group(0);
        leader.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut leader = Running(leader.spawn()?);
        // Its own start-up is over before the timing begins.
        leader.0.stdout.as_mut().map(|ready| ready.read_exact(&mut [0])).transpose()?;
        command.process_group(leader.0.id() as i32);
        Ok(Self(leader))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&self.0.0), Signal::KILL);
    }
}

/// Runs `program` on `input`: as the file that each argument `{}` names, or else on standard input.
pub(super) fn execute(
    program: &str,
    arguments: &[String],
    input: &[u8],
    patience: &Patience<'_>,
) -> io::Result<Execution> {
    let folder = tempfile::Builder::new().prefix("arcwise-").tempdir()?;
    let [input_path, output_path, errors_path] =
        ["puzzles.txt", "output", "errors"].map(|name| folder.path().join(name));
    fs::write(&input_path, input)?;
    let (output, errors) = (File::create(&output_path)?, File::create(&errors_path)?);
    let mut command = Command::new(program);
    command.stdin(File::open(&input_path)?).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    for argument in arguments {
        match argument.as_str() {
            "{}" => command.arg(&input_path).stdin(Stdio::null()),
            _ => command.arg(argument),
        };
    }
    #[cfg(unix)]
    let _group = Group::around(&mut command)?;

    let start = Instant::now();
    let mut running = Running(command.spawn()?);
    let (mut printed, mut last_output) = (0, Duration::ZERO);
    let (ending, time) = loop {
        let status = running.0.wait_timeout(POLL)?;
        let time = start.elapsed();
        let length = output.metadata()?.len();
        if length > std::mem::replace(&mut printed, length) {
            last_output = time;
        }
        let is_overdue = time > patience.total || time - last_output > patience.silence;
        if printed > patience.output_bytes || errors.metadata()?.len() > MOST_ERROR_BYTES {
            break (Ending::Flooded, time);
        } else if let Some(status) = status {
            break (Ending::Exited(status), time);
        } else if is_overdue || (patience.should_stop)() {
            break (Ending::Killed, time);
        }
    };
    let output = read_start(File::open(output_path)?, printed.min(patience.output_bytes))?;
    let errors = read_start(File::open(errors_path)?, ERROR_BYTES_READ)?;
    Ok(Execution { ending, time, last_output, output, errors })
}

fn read_start(file: File, length: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(length).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
