//! The rules for the sprite table that a picture was drawn from.

use crate::probe::watch::Watch;

const CAPACITY: usize = 80;
const ORIGIN: usize = 128;

pub fn check(table: &[u8], watch: &mut Watch) {
    // The sprites and their pixels on each line, by the hardware's y.
    let mut lines = [(0_u8, 0_u16); 512 + 32];
    let mut next = 0;
    for _ in 0..CAPACITY {
        let [y_high, y_low, size, link, cell_high, cell_low, x_high, x_low] =
            table.as_chunks().0[next];
        let [y, x] = [[y_high, y_low], [x_high, x_low]]
            .map(|word| usize::from(u16::from_be_bytes(word) & 0x1FF));
        let (width, height) = (u16::from(size >> 2 & 3) * 8 + 8, usize::from(size & 3) * 8 + 8);
        // Only `SpriteList::mask_top` puts the blank tile at the top of the picture, and it means to.
        let meant = (y, cell_high, cell_low) == (ORIGIN, 0, 0);
        watch.rule(
            46,
            x != 0 || y + height <= ORIGIN || meant,
            "a sprite at x = 0 masks the others",
        );
        for (sprites, pixels) in &mut lines[y..][..height] {
            (*sprites, *pixels) = (*sprites + 1, *pixels + width);
        }
        next = usize::from(link & 0x7F);
        if next == 0 || next >= CAPACITY {
            break;
        }
    }
    watch.rule(47, next == 0, "the sprite list has no end");
    let fits =
        lines[ORIGIN..][..224].iter().all(|&(sprites, pixels)| sprites <= 20 && pixels <= 320);
    watch.rule(45, fits, "a line has more than 20 sprites or 320 of their pixels");
}
