//! Watches for foes and bolts that the VDP leaves out of a crowded line.

use rimefang::{art::den as art, den::shots::Look};
use rimekit::gfx::{Frame, Point, SCREEN_HEIGHT, SCREEN_WIDTH, Sprite, SpriteSize};

/// What the VDP shows of one line.
const LINE_SPRITES: u8 = 20;
const LINE_COLUMNS: u8 = 40;
/// The HUD covers the lines above this.
const FIRST_LINE: i16 = 32;
/// No hostile thing moves further than this in a frame.
const STRIDE: i16 = 8;

#[derive(Debug, Default)]
pub struct Unseen {
    /// The hostile things of the last frame, each with the frames together for which it was unseen.
    last: Vec<(Point, SpriteSize, u32)>,
    pub longest: u32,
}

fn is_hostile(sprite: Sprite) -> bool {
    let tile = sprite.cell.tile().0;
    let effect = |look: Look| look as u16 - Look::ClawAcross as u16;
    let bolts = art::SHOTS.picture(Look::Bolt as u16).cell.tile().0
        ..=art::SHOTS.picture(Look::Mark as u16).cell.tile().0;
    let others = [Look::Web, Look::SeekingFlame]
        .map(|look| art::EFFECTS.picture(effect(look)).cell.tile().0);
    let foes = art::BEAST_SPACE.home.0..art::BEAST_SPACE.home.0 + art::BEAST_SPACE.tiles;
    bolts.contains(&tile) || (others[0]..=others[1]).contains(&tile) || foes.contains(&tile)
}

impl Unseen {
    /// A sprite is unseen if more than half of its lines in the picture are left out.
    pub fn watch(&mut self, frame: &Frame) {
        let mut lines = [(0, 0); SCREEN_HEIGHT as usize];
        let mut hostile = Vec::new();
        // The shadows come last, and the wolf's is the first of them.
        let shade = art::SHADE[0].first.tile().0..art::SHADE[1].first.tile().0;
        for (at, sprite) in
            frame.sprites.iter().take_while(|(_, it)| !shade.contains(&it.cell.tile().0))
        {
            let (columns, height) = (sprite.size.columns(), 8 * i16::from(sprite.size.rows()));
            let own = at.y.max(FIRST_LINE)..(at.y + height).min(SCREEN_HEIGHT);
            let mut lost = 0;
            for line in own.clone() {
                let (sprites, filled) = &mut lines[line as usize];
                (*sprites, *filled) = (*sprites + 1, columns.saturating_add(*filled));
                lost += usize::from(*sprites > LINE_SPRITES || *filled > LINE_COLUMNS);
            }
            if is_hostile(sprite) && (-8..SCREEN_WIDTH).contains(&at.x) {
                let is_unseen = 2 * lost > own.len();
                let frames = if is_unseen { 1 + self.frames_unseen(at, sprite.size) } else { 0 };
                hostile.push((at, sprite.size, frames));
            }
        }
        self.longest = hostile.iter().fold(self.longest, |longest, it| longest.max(it.2));
        self.last = hostile;
    }

    /// Up to the last frame. A thing is the nearest of its size then, since two that lie close take turns.
    fn frames_unseen(&self, at: Point, size: SpriteSize) -> u32 {
        let gap = |old: Point| (old.x - at.x).abs().max((old.y - at.y).abs());
        let near = self.last.iter().filter(|old| gap(old.0) <= STRIDE && old.1 == size);
        near.max_by_key(|old| (-gap(old.0), old.2)).map_or(0, |old| old.2)
    }
}

#[test]
fn a_bolt_that_is_always_last_on_a_full_line_is_unseen_and_two_that_take_turns_are_not() {
    let longest = |take_turns: bool| {
        let mut unseen = Unseen::default();
        for step in 0..5 {
            let mut places = Vec::from_iter((0..19).map(|nth| 10 * nth).chain([300, 304]));
            if take_turns && step % 2 == 1 {
                places.swap(19, 20);
            }
            let (mut frame, bolt) = (Frame::default(), art::SHOTS.picture(Look::Bolt as u16));
            frame.sprites.extend(places.iter().map(|x| (Point::new(x + step, 100), bolt)));
            unseen.watch(&frame);
        }
        unseen.longest
    };
    assert_eq!([false, true].map(longest), [5, 1]);
}
