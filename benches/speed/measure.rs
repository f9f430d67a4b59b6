//! Running commands in a temporary folder, and measuring them.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// For commands that take seconds, a moment, and milliseconds.
pub const FEW_ROUNDS: usize = 3;
pub const ROUNDS: usize = 15;
pub const MANY_ROUNDS: usize = 51;

/// What a command does, and the command.
pub type Work<'a> = (&'a str, &'a str);

fn print_row(work: &str, usage: Usage, against: &str) {
    let Usage { seconds, cores, mebibytes } = usage;
    println!("| {work} | {seconds:.3} s | {cores:.1} | {mebibytes:.0} MiB | {against} |");
}

#[derive(Clone, Copy)]
struct Usage {
    seconds: f64,
    /// The command's own processor time over the elapsed time. The `cat` that drains it is not counted.
    cores: f64,
    mebibytes: f64,
}

pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> io::Result<Self> {
        tempfile::tempdir().map(Self)
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        std::fs::write(self.0.path().join(name), text)
    }

    pub fn read(&self, name: &str) -> io::Result<String> {
        std::fs::read_to_string(self.0.path().join(name))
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

    pub fn compare(&self, rounds: usize, (work, command): Work, (baseline, baseline_command): Work) {
        let [ours, theirs] = self.take_turns(rounds, [command, baseline_command]);
        let (ratio, seconds) = (ours.seconds / theirs.seconds, theirs.seconds);
        let ratio =
            if ratio < 0.05 { format!("{:.0}x faster than", 1.0 / ratio) } else { format!("{ratio:.2}x") };
        print_row(work, ours, &format!("{ratio} {baseline} ({seconds:.3} s)"));
    }

    /// Leaves the command's output in the file `table`.
    pub fn compare_with_copy(&self, rounds: usize, work: Work) {
        self.check(&format!("{} > table; sync", work.1));
        self.compare(rounds, work, ("a copy", "cat table"));
    }

    /// Each command's median run.
    fn take_turns<const N: usize>(&self, rounds: usize, commands: [&str; N]) -> [Usage; N] {
        let runs: Vec<_> = (0..rounds).map(|_| commands.map(|command| self.once(command))).collect();
        std::array::from_fn(|command| {
            let mut runs: Vec<_> = runs.iter().map(|round| round[command]).collect();
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            runs[rounds / 2]
        })
    }
}
