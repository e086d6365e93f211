//! The linker as a program, for a workspace that has the kit's source.

fn main() -> std::process::ExitCode {
    rimekit_linker::main()
}
