//! The `lootsweep` program.

fn main() -> std::process::ExitCode {
    lootsweep::run_command_line()
}
