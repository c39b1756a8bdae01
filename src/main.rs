//! The `krida` program.

fn main() -> std::process::ExitCode {
    krida::cli::main()
}
