//! Compiles the art and the sound in `res/`.

fn main() {
    rimekit_build::run();
}
