//! Room in video memory for one picture of a sheet that stays in ROM.

use rimekit::gfx::{Frame, Point, Sheet, Sprite, Tile};

#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    held: Option<(&'static Sheet, u16)>,
}

impl Slot {
    /// The sprite of a picture, whose tiles go to `home` if they are not there. If the vblank has no
    /// time for them, the sheet's picture before it stays for another frame.
    #[inline]
    pub fn sprite(
        &mut self,
        frame: &mut Frame,
        home: Tile,
        sheet: &'static Sheet,
        picture: u16,
    ) -> Option<Sprite> {
        let held = self.held.filter(|(held, _)| core::ptr::eq(*held, sheet));
        let is_there = held.is_some_and(|(_, held)| held == picture)
            || self.fetch(frame, home, sheet, picture)
            || held.is_some();
        is_there.then_some(Sprite { size: sheet.size, cell: sheet.first.showing(home) })
    }

    /// Shows a picture with its origin at `at`.
    #[inline(never)]
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        home: Tile,
        (sheet, picture): (&'static Sheet, u16),
        at: Point,
    ) {
        if let Some(sprite) = self.sprite(frame, home, sheet, picture) {
            frame.sprites.push(at.offset(-sheet.origin.x, -sheet.origin.y), sprite);
        }
    }

    #[inline(never)]
    fn fetch(
        &mut self,
        frame: &mut Frame,
        home: Tile,
        sheet: &'static Sheet,
        picture: u16,
    ) -> bool {
        let fetched = frame.put_tiles(&sheet.tiles_of(picture, home));
        if fetched {
            self.held = Some((sheet, picture));
        }
        fetched
    }
}
