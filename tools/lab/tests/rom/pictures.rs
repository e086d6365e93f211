//! Pictures that the ROM must keep showing.

use anyhow::{Result, ensure};
use rimekit_harness::Picture;
use rimekit_toolchain::root;

/// Compares with `tests/pictures/NAME.png`. With `RIMEFANG_BLESS=1`, stores the picture there instead.
pub fn assert_stored(name: &str, picture: &Picture) -> Result<()> {
    let [stored, seen] = ["tests", "target"]
        .map(|folder| root().join(folder).join("pictures").join(name).with_extension("png"));
    if std::env::var_os("RIMEFANG_BLESS").is_some() {
        return picture.save(stored);
    }
    picture.save(&seen)?;
    ensure!(
        Picture::open(&stored)? == *picture,
        "{} differs from {}; if it is meant to, run the test with RIMEFANG_BLESS=1",
        seen.display(),
        stored.display()
    );
    Ok(())
}
