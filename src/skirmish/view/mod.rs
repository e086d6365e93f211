//! The Skirmish's picture: the ground on the back plane, fighters as sprites, and lines and words in
//! the window. The window is brought up to date in pieces, as each frame has time.

mod banner;
mod bodies;
mod canvas;
mod figures;
mod inspect;
mod line;
mod map;
mod marks;
mod orders;
mod pages;
mod panel;
mod plan;
mod plates;
mod rewards;
mod timeline;

use super::{Phase, Play, play::News};
use crate::{
    art::skirmish::{ARENA, ARENA_COLOURS, BEASTS, GOLD, ICONS, SKY, TALL, TILES},
    outfit::Fur,
};
use banner::Banner;
use bodies::Bodies;
use core::hash::{Hash, Hasher};
use line::Line;
pub use pages::{RULES, describe, summarise};
use panel::{CAPTION, HEADING, HINT, SENTENCE};
use plan::Plan;
use plates::Plates;
use rimekit::{
    clock::Behind,
    gfx::{Colour, Frame, Level, Palette, PaletteLine, Plane, Point, SCREEN_ROWS, Spot},
};

/// Sets of the window's rows, with a bit for each.
const ALL_ROWS: u32 = (1 << (HINT + 1)) - 2;
const TIMELINE_ROWS: u32 = 0b111 << timeline::TOP_ROW;
const SKILL_ROWS: u32 = 1 << HEADING | 1 << panel::ICONS | 1 << CAPTION;
const PANEL_ROWS: u32 = SKILL_ROWS | 1 << SENTENCE | 1 << HINT;
const FORECAST_ROWS: u32 = TIMELINE_ROWS | 1 << SENTENCE | 1 << HINT;
const DETAILS_ROWS: u32 = (1 << HINT) - (1 << rewards::DETAILS_ROW);
/// Those of the page about a fighter that tell of its turn.
const TURN_ROWS: u32 = 1 << 7;

/// No further piece is begun once a frame has spent about this many lines on them. A frame in which
/// the rules are at work has time for one piece.
const SPARE_LINES: u8 = 80;
const SPARE_LINES_AT_WORK: u8 = 12;
const ROW_LINES: u8 = 28;
/// What the arena is veiled in behind a page.
const NIGHT: Colour = Colour::new(0, 0, 1);
/// The regions' maps follow their arenas in `art.toml`.
const FIRST_MAP: usize = 3;

/// What is on. It stays on while the picture fades, though the play has moved on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Scene {
    #[default]
    Fight,
    Map,
    Rewards,
    Ending,
}

#[derive(Debug, Default)]
pub struct View {
    scene: Scene,
    colours: [Palette; 2],
    bodies: Bodies,
    plates: Plates,
    plan: Plan,
    banner: Banner,
    ticks: u16,
    /// What the window has yet to answer.
    news: News,
    stale_rows: u32,
    /// Ticks since the last picture: none under the pause panel, and on PAL sometimes two.
    unseen_ticks: u8,
    /// Whether the last tick had news, and so took time.
    was_busy: bool,
}

/// The picture is no part of the rules' state.
impl Hash for View {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl View {
    #[inline(never)]
    pub fn load(&mut self, play: &Play, leader: Fur, frame: &mut Frame) {
        rimekit::replace(self, Self::default);
        let journey = &play.journey;
        // The Den's two Skirmishes are as deep as the later regions.
        let region = if journey.is_in_den() { journey.fight.get().first } else { journey.region() };
        let region = usize::from(region).min(FIRST_MAP - 1);
        let (scene, picture) = match play.phase {
            Phase::Map => (Scene::Map, FIRST_MAP + region),
            Phase::Rewards => (Scene::Rewards, region),
            Phase::Ending => (Scene::Ending, 0),
            _ => (Scene::Fight, region),
        };
        (self.scene, self.colours, self.bodies.leader) = (scene, ARENA_COLOURS[picture], leader);
        if picture == 0 && scene == Scene::Fight {
            self.colours[0] = SKY[journey.depth().saturating_sub(1)];
        }
        frame.load_tiles(&TILES);
        [&GOLD.tiles, &ICONS.tiles, &TALL.tiles].into_iter().for_each(|it| frame.load_tiles(it));
        frame.load_picture(&ARENA[picture], Plane::Back, Spot::default());
        if scene != Scene::Fight {
            map::load(journey, frame);
        }
        *frame.palettes.line(PaletteLine::One) = BEASTS;
        self.resume(frame);
        self.clear(play, frame);
        while self.stale_rows != 0 {
            self.write_a_row(play, frame, ALL_ROWS);
        }
    }

    pub fn resume(&mut self, frame: &mut Frame) {
        frame.display_mut().window_rows = SCREEN_ROWS;
        self.news = News::SCREEN;
    }

    pub fn tick(&mut self, news: News) {
        self.ticks = self.ticks.wrapping_add(1);
        self.unseen_ticks += 1;
        self.news |= news;
        self.was_busy = !news.is_empty();
    }

    pub fn draw(&mut self, play: &Play, frame: &mut Frame, behind: Behind, is_calm: bool) {
        let shake = if is_calm { 0 } else { i16::from(play.show.shake & 2) };
        frame.scroll(Point::default(), Point::new(0, shake));
        let ticks = core::mem::take(&mut self.unseen_ticks);
        let spent = self.draw_sprites(play, frame, behind, ticks < 2 && !play.is_forecasting());
        // With no tick the window is not ours to write in, and after two there is no time.
        if ticks != 1 || play.phase == Phase::Dark {
            return;
        }
        let is_at_work = matches!(play.phase, Phase::Muster(_) | Phase::Round | Phase::Growth(_));
        if is_at_work && self.plates.are_checked() {
            self.plates.doubt();
        }
        let is_short = is_at_work || self.was_busy || play.is_forecasting();
        let mut lines =
            if is_short { SPARE_LINES_AT_WORK } else { SPARE_LINES }.saturating_sub(spent);
        while lines != 0 {
            lines = lines.saturating_sub(self.do_a_piece(play, frame));
        }
    }

    /// Returns the lines that went on dyeing a wolf.
    fn draw_sprites(
        &mut self,
        play: &Play,
        frame: &mut Frame,
        behind: Behind,
        may_dye: bool,
    ) -> u8 {
        let (sprites, ticks) = (&mut frame.sprites, self.ticks);
        let is_fight = self.scene == Scene::Fight && play.inspection.is_none();
        match self.scene {
            _ if play.inspection.is_some() => {}
            Scene::Fight => {
                if play.phase == Phase::Orders {
                    self.plan.draw(sprites);
                }
                marks::draw_front(play, sprites, ticks);
            }
            Scene::Map => map::draw(play, sprites, ticks),
            Scene::Rewards => {
                rewards::draw(play, sprites, ticks);
                return 0;
            }
            Scene::Ending => marks::draw_sparkles(sprites, ticks),
        }
        let spent = self.bodies.draw(play, frame, behind, ticks, may_dye);
        if is_fight {
            marks::draw_halo(play, &mut frame.sprites, ticks);
        }
        spent
    }

    /// Empties the window for another page, and veils the arena or shows it.
    #[inline(never)]
    fn clear(&mut self, play: &Play, frame: &mut Frame) {
        let is_page = play.inspection.is_some() || self.scene == Scene::Rewards;
        let veil = if is_page { Level::eighths(7) } else { Level::NONE };
        frame.palettes.veil(PaletteLine::Two, &self.colours[0], NIGHT, veil);
        frame.palettes.veil(PaletteLine::Three, &self.colours[1], NIGHT, veil);
        self.plan.canvas.hide(&mut frame.window);
        frame.window.clear();
        self.plates.forget();
        self.banner = Banner::default();
        let is_fight = self.scene == Scene::Fight && !is_page;
        self.stale_rows = if is_fight { TIMELINE_ROWS | PANEL_ROWS } else { ALL_ROWS };
        self.news = if is_page { News::empty() } else { News::BANNER | News::FORECAST };
    }

    /// Does the most pressing piece, and returns about how many lines of the frame that took.
    #[inline(never)]
    fn do_a_piece(&mut self, play: &Play, frame: &mut Frame) -> u8 {
        if self.news.contains(News::SCREEN) {
            self.clear(play, frame);
            return u8::MAX;
        }
        let has_field = play.inspection.is_none() && self.scene == Scene::Fight;
        let (news, has_plan) = (self.news, has_field && play.phase == Phase::Orders);
        self.news &= News::BANNER | News::FORECAST;
        if news.contains(News::PANEL) {
            self.stale_rows |= if self.scene == Scene::Rewards { DETAILS_ROWS } else { PANEL_ROWS };
            self.stale_rows |= u32::from(play.phase == Phase::Round) << (timeline::TOP_ROW + 2);
        }
        if news.contains(News::TIMELINE) && has_field {
            self.stale_rows |= TIMELINE_ROWS;
        }
        if news.contains(News::BANNER) {
            self.news -= News::BANNER;
            if !has_plan {
                self.plan.clear();
                self.plan.canvas.hide(&mut frame.window);
            }
            self.banner.write(play, &mut frame.window);
            return ROW_LINES;
        }
        if play.is_forecasting() {
            // Only the rows that the forecast has no part in, and only before it is under way.
            let rows = if play.forecast.is_begun() { 0 } else { SKILL_ROWS };
            self.write_a_row(play, frame, rows);
            return u8::MAX;
        }
        if news.contains(News::FORECAST) {
            self.news -= News::FORECAST;
            self.stale_rows |= if has_field { FORECAST_ROWS } else { TURN_ROWS };
            if has_plan {
                self.plan.make(play);
                self.plates.doubt();
            }
            return u8::MAX;
        }
        if self.write_a_row(play, frame, if has_field { PANEL_ROWS } else { ALL_ROWS }) {
            ROW_LINES
        } else if !self.plan.canvas.is_painted() {
            self.plan.canvas.paint(frame)
        } else if !has_plan && self.write_a_row(play, frame, ALL_ROWS) {
            ROW_LINES
        } else if has_field && !self.plates.are_checked() {
            self.plates.check(play, frame)
        } else if self.write_a_row(play, frame, ALL_ROWS) {
            ROW_LINES
        } else {
            u8::MAX
        }
    }

    /// Writes the first of these rows that is stale, and returns whether there was one.
    #[inline(never)]
    fn write_a_row(&mut self, play: &Play, frame: &mut Frame, among: u32) -> bool {
        let rows = self.stale_rows & among;
        if rows == 0 {
            return false;
        }
        let row = rows.trailing_zeros() as u8;
        self.stale_rows &= !(1 << row);
        let line = &mut Line::new();
        match (play.inspection, self.scene) {
            (Some(inspection), _) => inspect::write(line, play, inspection, row),
            (_, Scene::Map) => map::write(line, play, row),
            (_, Scene::Rewards) => rewards::write(line, play, row),
            _ if row >= HEADING => panel::write(line, play, row),
            (_, Scene::Fight) => timeline::write(line, play, row - timeline::TOP_ROW),
            (_, Scene::Ending) => return true,
        }
        line.show(&mut frame.window, row);
        true
    }
}
