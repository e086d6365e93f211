//! The linker, which `cargo install` puts beside the command.

fn main() -> std::process::ExitCode {
    rimekit_linker::main()
}
