//! Compiles the art and the sound of the test programs.

fn main() {
    rimekit_build::run();
}
