//! Running commands in a temporary folder, and measuring them.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(Clone, Copy)]
pub struct Usage {
    pub seconds: f64,
    /// The command's own processor time over the elapsed time. The `cat` that drains it is not counted.
    pub cores: f64,
    pub mebibytes: f64,
}

pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> io::Result<Self> {
        tempfile::tempdir().map(Self)
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        std::fs::write(self.0.path().join(name), text)
    }

    fn shell(&self, line: &str) -> Command {
        let folder = Path::new(env!("CARGO_BIN_EXE_lootsweep")).parent().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(self.0.path());
        shell.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        shell
    }

    pub fn check(&self, line: &str) {
        assert!(self.shell(line).status().unwrap().success(), "failed: {line}");
    }

    #[expect(clippy::zombie_processes, reason = "wait4 reaps the child")]
    fn once(&self, command: &str) -> Usage {
        let start = Instant::now();
        let mut child = self.shell(&format!("exec {command}")).stdout(Stdio::piped()).spawn().unwrap();
        let mut drain =
            Command::new("cat").stdin(child.stdout.take().unwrap()).stdout(Stdio::null()).spawn().unwrap();
        let mut status = -1;
        // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
            usage
        };
        assert!(status == 0 && drain.wait().unwrap().success(), "failed: {command}");
        let seconds = start.elapsed().as_secs_f64();
        let busy: f64 = [usage.ru_utime, usage.ru_stime]
            .iter()
            .map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
            .sum();
        let units_per_mebibyte = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
        Usage {
            seconds,
            cores: busy / seconds,
            mebibytes: usage.ru_maxrss as f64 / f64::from(units_per_mebibyte),
        }
    }

    /// Each command's median run.
    pub fn take_turns<const N: usize>(&self, rounds: usize, commands: [&str; N]) -> [Usage; N] {
        let runs: Vec<_> = (0..rounds).map(|_| commands.map(|command| self.once(command))).collect();
        std::array::from_fn(|command| {
            let mut runs: Vec<_> = runs.iter().map(|round| round[command]).collect();
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            runs[rounds / 2]
        })
    }
}
