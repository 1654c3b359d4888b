//! The `boardhall` command.

fn main() -> std::process::ExitCode {
    boardhall::main()
}
