//! Shows a Vault: the maze on the front plane, the abyss behind it, and the status in the window.

mod actors;
mod advice;
mod board;
mod debris;
pub mod pages;
mod theme;
mod words;

use super::{
    maze::Season,
    play::{Play, Scene, TEETER_TICKS, VaultPhase},
    progress::Progress,
    puzzle::{Fate, Position},
    series::Chapter,
};
use crate::outfit::Fur;
use actors::{Actors, Shot};
use board::Board;
pub use board::middle;
use core::hash::{Hash, Hasher};
use debris::Debris;
use rimekit::{
    clock::Behind,
    gfx::{Frame, Point},
};
use theme::Theme;
use words::{HUD_ROWS, Words};

/// A tile's side in pixels.
const TILE: i16 = 16;
/// The first line of the screen below the status and the wall.
const FLOOR_TOP: i16 = HUD_ROWS as i16 * 8 + 2 * TILE;
/// Ticks into the cheer at which the thaw is worked out, since its own first frame is full.
const SURVEY_TICKS: u8 = 40;
/// A whole move, in the unit of [`Shot::to_go`].
const WHOLE_MOVE: i16 = 64;

/// The pictures of `marks.png`, by the first of each kind.
#[derive(Clone, Copy)]
enum Mark {
    Step = 2,
    Spike = 4,
    Aim = 5,
    Burst = 8,
    Tumble = 12,
    Here = 16,
    Paw = 17,
}

/// The pictures of `pins.png`, likewise.
#[derive(Clone, Copy)]
enum Pin {
    Snow = 4,
    Leaf = 6,
}

#[derive(Debug)]
pub struct View {
    board: Board,
    actors: Actors,
    debris: Debris,
    words: Words,
    chapter: Chapter,
    /// The position that the actors were placed for, with the steps that hints showed.
    placed: (Position, u8),
    /// How thawed the abyss looks, in eighths.
    warmth: u8,
    /// Ticks for which the floor still shakes.
    tremor: u8,
    /// Whether there was a tick since the last picture. Without one, the window is the pause panel's.
    has_ticked: bool,
    /// Whether a tick since then had a move's work to do, which leaves the floor for the next picture.
    is_busy: bool,
    is_lit: bool,
}

/// How a Vault is shown is no part of the rules' state.
impl Hash for View {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl View {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            board: Board::new(),
            actors: Actors::new(),
            debris: Debris::default(),
            words: Words::default(),
            chapter: Chapter::Frost,
            placed: (Position::default(), 0),
            warmth: 0,
            tremor: 0,
            has_ticked: false,
            is_busy: false,
            is_lit: false,
        }
    }

    #[inline(never)]
    pub fn start_loading(
        &mut self,
        play: &Play,
        progress: Option<&Progress>,
        fur: Fur,
        frame: &mut Frame,
    ) {
        let now = play.puzzle.now();
        self.chapter = play.rank.plan().chapter;
        (self.warmth, self.is_lit) = (8 * now.season as u8, false);
        let theme = Theme::of(self.chapter);
        theme.load(frame);
        frame.display_mut().shadows = false;
        self.board.furnish(theme);
        self.board.survey(&play.puzzle.maze, now.season);
        self.board.sweep_from(now.wolf);
        self.debris.clear();
        self.actors.dress(fur);
        self.place(play);
        self.words = Words::default();
        self.words.medals = progress.map(pages::medals).unwrap_or_default();
        self.resume(play, frame);
    }

    /// Paints the wall once the plane is ready for it, and returns whether that is done.
    pub fn load(&mut self, play: &Play, frame: &mut Frame) -> bool {
        frame.is_loaded() && self.paint(play, frame)
    }

    pub fn resume(&mut self, play: &Play, frame: &mut Frame) {
        self.words.resume(play, &self.actors, frame);
    }

    fn place(&mut self, play: &Play) {
        self.placed = (*play.puzzle.now(), play.hinted);
        self.actors.place(play);
    }

    #[inline(never)]
    pub fn tick(&mut self, play: &Play) {
        let now = play.puzzle.now();
        if play.age == 0 {
            self.begin_phase(play);
        } else if (play.phase, play.age) == (VaultPhase::Cheering, SURVEY_TICKS) {
            self.board.survey(&play.puzzle.maze, Season::Thawed);
        }
        let is_slow = matches!(play.phase, VaultPhase::Thawing | VaultPhase::Triumphing);
        if !is_slow || self.debris.clock.is_multiple_of(3) {
            self.board.widen();
        }
        self.debris.tick();
        self.tremor = self.tremor.saturating_sub(1);
        self.sparkle(play);
        if self.debris.clock & 7 == 0 {
            self.is_lit = false;
            self.warmth = if now.season == Season::Thawed { 8.min(self.warmth + 1) } else { 0 };
        }
        self.has_ticked = true;
    }

    #[inline(never)]
    fn begin_phase(&mut self, play: &Play) {
        let now = play.puzzle.now();
        // The state of the move that has just ended, whether or not another has begun.
        let (began, ended) = (self.actors.began, play.before);
        if ended.step > began.step && ended.is_switched != began.is_switched {
            self.tremor = 8;
        } else if ended.added_steps > began.added_steps {
            self.debris.ring(middle(ended.wolf));
        }
        self.actors.settle(play, &mut self.debris);
        if self.placed != (*now, play.hinted) {
            self.place(play);
            self.is_busy = true;
        }
        match play.phase {
            VaultPhase::Thawing | VaultPhase::Triumphing => {
                self.board.sweep_from(now.wolf);
                self.is_busy = true;
            }
            phase if phase.goes_back() => self.debris.recall_slabs(),
            _ => {}
        }
    }

    /// Sparks fly round a crystal that is taken, and along the edge of a sweep.
    #[inline(never)]
    fn sparkle(&mut self, play: &Play) {
        let (clock, wolf) = (self.debris.clock, middle(play.puzzle.now().wolf));
        let scatter = (clock.wrapping_mul(157) >> 2 & 63) as i16;
        let reach = i16::from(self.board.radius) * TILE;
        match play.phase {
            VaultPhase::Thawing | VaultPhase::Triumphing if play.age < 80 && clock & 1 == 0 => {
                let y = FLOOR_TOP + scatter * 2 + TILE / 2;
                let across = reach - (y - wolf.y).abs();
                if across > 0 {
                    let is_leftwards = if clock & 6 == 0 { wolf.x < 160 } else { wolf.x > 160 };
                    self.debris
                        .burst(Point::new(wolf.x + if is_leftwards { -across } else { across }, y));
                }
            }
            VaultPhase::Cheering | VaultPhase::Triumphing if clock & 7 == 0 => {
                self.debris.burst(
                    wolf.offset(scatter - 32, (clock.wrapping_mul(5) >> 3 & 31) as i16 - 32),
                );
            }
            VaultPhase::Stepping if play.phase_ticks > 8 && play.age & 3 == 1 => {
                self.debris
                    .burst(self.actors.wolf_at(shot(play, Behind::default(), 0)).offset(0, 4));
            }
            _ => {}
        }
    }

    #[inline(never)]
    pub fn draw(&mut self, play: &Play, frame: &mut Frame, behind: Behind, is_calm: bool) {
        let (theme, clock) = (Theme::of(self.chapter), self.debris.clock);
        let drift = (clock.wrapping_mul(theme.drift) >> 4) as i16;
        // The first chapter's abyss is a well, whose middle belongs under the floor's.
        let depth = if theme.drift == 0 { 28 } else { 0 };
        frame.scroll(
            Point::new(0, i16::from(self.tremor & 2 != 0 && !is_calm)),
            Point::new(drift, depth),
        );
        if core::mem::take(&mut self.has_ticked) {
            self.words.draw(play, &self.actors, &mut frame.window);
        }
        if !core::mem::take(&mut self.is_busy) {
            self.paint(play, frame);
            if !core::mem::replace(&mut self.is_lit, true) {
                theme.light(frame, self.warmth, usize::from(clock >> 3));
            }
        }
        let shot = shot(play, behind, clock);
        self.words.draw_sprites(play, &mut frame.sprites, clock);
        self.debris.draw_bursts(&mut frame.sprites);
        self.actors.draw(play, frame, shot, self.board.is_whole());
        self.debris.draw_slabs(&mut frame.sprites);
        self.debris.draw_motes(&mut frame.sprites, play.puzzle.now().season);
    }

    #[inline(never)]
    fn paint(&mut self, play: &Play, frame: &mut Frame) -> bool {
        let (now, leg) = (play.puzzle.now(), play.puzzle.leg());
        // Switches and hourglasses work when the wolf arrives, but ice falls as it leaves.
        let mut state = if play.phase == VaultPhase::Stepping { play.before } else { *now };
        state.step = match play.phase {
            phase
                if now.fate == Fate::Stranded && !phase.is_move() && play.rest >= TEETER_TICKS =>
            {
                now.step + now.life(leg, now.wolf)
            }
            _ => now.step,
        };
        let is_mended = play.phase == VaultPhase::Triumphing
            || play.scene == Scene::Ending && now.season == Season::Thawed;
        if is_mended {
            // No tile is gone, and none is near enough to its end to crack.
            (state.step, state.added_steps) = (0, board::CRACKED_STEPS);
        }
        // Following and painting each take much of a frame, so they take turns.
        if self.board.is_painted() {
            self.board.follow(leg, state, &mut self.debris);
            if !self.board.is_painted() {
                return false;
            }
        }
        self.board.paint(&play.puzzle.maze, Theme::of(self.chapter), now.season, frame)
    }
}

#[inline(never)]
fn shot(play: &Play, behind: Behind, clock: u16) -> Shot {
    if !play.phase.is_move() {
        return Shot { to_go: 0, clock };
    }
    let part =
        |ticks: u8| (WHOLE_MOVE as u16 * u16::from(ticks) / u16::from(play.phase_ticks)) as i16;
    Shot { to_go: WHOLE_MOVE - part(play.age + 1) + behind.unseen(part(1)), clock }
}
