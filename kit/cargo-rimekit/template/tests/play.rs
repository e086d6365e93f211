//! Plays the ROM in Genesis Plus GX, with no display.

use rimekit_harness::{Gpgx, Result, Setup, fresh_rom};

#[test]
fn the_hero_rolls_right_to_the_music() -> Result<()> {
    let mut console = Gpgx::boot(&fresh_rom()?, &Setup::default())?;
    console.record();
    console.play("60")?;
    let before = console.picture();
    let status = console.play("right:40 2")?;
    let after = console.picture();

    assert_eq!(after.pixel(240, 112), before.pixel(160, 112));
    assert_ne!(after.pixel(160, 112), before.pixel(160, 112));
    assert!(console.take_sound().peak() > 0.05);
    assert_eq!(status.lag_frames, 0);
    Ok(())
}
