//! The Skirmish's picture: the arena on the back plane, fighters as sprites, words in the window.

mod banner;
mod bodies;
mod camp;
mod line;
mod margin;
mod marks;
mod notes;
mod orders;
mod panel;
mod plates;
mod timeline;

use super::{FightPhase, Play, play::News};
use crate::art::skirmish::{ARENA, ARENA_COLOURS, BEASTS, GOLD, SKY, SMALL_FONT, TILES};
use banner::Banner;
use bodies::Bodies;
use core::hash::{Hash, Hasher};
use margin::Margin;
pub use notes::describe;
use plates::Plates;
use rimekit::{
    clock::Behind,
    gfx::{Frame, PaletteLine, Plane, Point, SCREEN_ROWS, Spot},
};

/// The ladder's wins after which each sky after the first comes.
const NIGHTFALL: [u8; 2] = [4, 8];

/// The window is written in pieces, so that no frame has much to write.
#[derive(Clone, Copy, Debug)]
enum Chore {
    Call,
    Panel(u8),
    Timeline(u8),
    Notice(u8),
}

/// In the order in which they are done, each with the news that calls for it.
static CHORES: [(Chore, News); 16] = [
    (Chore::Notice(0), News::LESSON),
    (Chore::Notice(1), News::LESSON),
    (Chore::Call, News::CALL),
    (Chore::Panel(4), News::PANEL.union(News::FORECAST)),
    (Chore::Panel(1), News::PANEL),
    (Chore::Panel(2), News::PANEL),
    (Chore::Panel(0), News::PANEL),
    (Chore::Panel(3), News::PANEL.union(News::FORECAST).union(News::CALL)),
    (Chore::Panel(5), News::PANEL),
    (Chore::Timeline(3), News::TIMELINE),
    (Chore::Timeline(0), News::TIMELINE),
    (Chore::Timeline(1), News::TIMELINE),
    (Chore::Timeline(2), News::TIMELINE),
    (Chore::Notice(2), News::PHASE),
    (Chore::Notice(3), News::PHASE),
    (Chore::Notice(4), News::PHASE),
];

#[derive(Debug, Default)]
pub struct View {
    bodies: Bodies,
    plates: Plates,
    banner: Banner,
    ticks: u16,
    /// One bit for each of `CHORES`.
    chores: u16,
    /// Ticks since the last picture: none under the pause panel, and on PAL sometimes two.
    unseen_ticks: u8,
    /// Whether the last tick finished a forecast, which is its frame's heavy job.
    forecast_ended: bool,
}

/// The picture is no part of the rules' state.
impl Hash for View {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Chore {
    /// Whether it must wait for a forecast that is under way.
    const fn foretells(self, play: &Play) -> bool {
        match self {
            Self::Call => false,
            Self::Panel(row) => row != 5 && play.order_menu.wolf.is_none(),
            Self::Timeline(_) | Self::Notice(_) => true,
        }
    }
}

impl View {
    pub fn load(&mut self, play: &Play, frame: &mut Frame) {
        *self = Self::default();
        frame.load_tiles(&TILES);
        [&GOLD.tiles, &SMALL_FONT.tiles].into_iter().for_each(|tiles| frame.load_tiles(tiles));
        frame.load_picture(&ARENA, Plane::Back, Spot::default());
        let campaign = &play.campaign;
        let hour = NIGHTFALL.iter().filter(|&&wins| campaign.wins >= wins).count();
        *frame.palettes.line(PaletteLine::One) = BEASTS;
        *frame.palettes.line(PaletteLine::Two) = SKY[if campaign.is_ladder() { hour } else { 1 }];
        *frame.palettes.line(PaletteLine::Three) = ARENA_COLOURS[1];
        self.resume(frame);
    }

    /// Returns true once every plate is in video memory.
    pub fn load_plates(&mut self, play: &Play, frame: &mut Frame) -> bool {
        frame.is_loaded() && self.plates.refresh_all(play, frame)
    }

    pub fn resume(&mut self, frame: &mut Frame) {
        frame.display_mut().window_rows = SCREEN_ROWS;
        self.chores = u16::MAX;
    }

    pub fn tick(&mut self, news: News) {
        self.ticks = self.ticks.wrapping_add(1);
        self.unseen_ticks += 1;
        self.forecast_ended = news == News::FORECAST;
        if !news.is_empty() {
            let called = CHORES.iter().rev().map(|(_, cause)| news.intersects(*cause));
            self.chores |= called.fold(0, |chores, called| chores << 1 | u16::from(called));
        }
    }

    pub fn draw(&mut self, play: &Play, frame: &mut Frame, behind: Behind) {
        let shake = i16::from(play.show.shake >> 1 & 1) << 1;
        frame.scroll(Point::default(), Point::new(0, shake));
        // A frame takes one heavy job. With no tick, the window is not ours to write in.
        let has_time = core::mem::take(&mut self.unseen_ticks) == 1
            && !self.forecast_ended
            && play.field.is_settled();
        let is_fighting =
            matches!(play.phase, FightPhase::Muster(_) | FightPhase::Orders | FightPhase::Round);
        let repainted = is_fighting
            && has_time
            && !is_forecasting(play)
            && self.plates.tend(play, frame, self.ticks);
        if is_fighting {
            let mut margin = Margin::new(&play.field);
            marks::draw_front(play, &mut margin.on(&mut frame.sprites), self.ticks);
            self.plates.draw(play, &mut frame.sprites, &mut margin);
            marks::draw_engagements(play, &mut margin.on(&mut frame.sprites));
            self.bodies.draw(play, frame, behind, self.ticks);
            marks::draw_behind(play, &mut margin.on(&mut frame.sprites), self.ticks);
        } else {
            self.bodies.draw(play, frame, behind, self.ticks);
        }
        if has_time && self.chores != 0 && !(is_forecasting(play) && play.forecast.is_playing()) {
            self.do_a_chore(play, frame);
            let thinks = matches!(play.phase, FightPhase::Muster(_) | FightPhase::Round)
                || is_forecasting(play);
            if !thinks && !repainted {
                self.do_a_chore(play, frame);
            }
        }
    }

    #[inline(never)]
    fn do_a_chore(&mut self, play: &Play, frame: &mut Frame) {
        let (mut bit, waits) = (1, is_forecasting(play));
        for &(chore, _) in &CHORES {
            if self.chores & bit != 0 && !(waits && chore.foretells(play)) {
                self.chores ^= bit;
                let window = &mut frame.window;
                return match chore {
                    Chore::Call if self.banner.write(play, window) => {}
                    Chore::Call => self.chores |= bit,
                    Chore::Panel(row) => panel::write(play, window, row),
                    Chore::Timeline(row) => timeline::write(play, window, row),
                    Chore::Notice(part) => notes::write(play, window, part),
                };
            }
            bit <<= 1;
        }
    }
}

const fn is_forecasting(play: &Play) -> bool {
    matches!(play.phase, FightPhase::Orders) && !play.forecast.is_done()
}
