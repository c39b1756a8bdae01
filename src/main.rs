//! The `krida` program.

fn main() -> std::process::ExitCode {
    krida::run_program(std::env::args_os().collect()).into()
}
