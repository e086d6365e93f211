//! Compiles the art of the test programs.

fn main() {
    rimekit_build::run();
}
