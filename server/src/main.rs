//! The `boardhall` command.

/// Its huge pages and short paths take a tenth off the cost of a move.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    boardhall::main()
}
