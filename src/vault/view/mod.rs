//! Shows a Vault: the maze on the front plane, the abyss behind it, and the status in the window.

mod actors;
mod board;
mod chart;
mod debris;
mod words;

use super::{
    Purpose,
    grid::{Place, SIDE},
    maze::Season,
    play::{Play, TEETER_TICKS, THAW_ROW_TICKS, VaultPhase},
    puzzle::{Fate, Position},
    series::Rank,
};
use crate::art::vault as art;
use actors::{Actors, Shot, draw_crystal};
use board::{Board, MARGIN_ROWS, Moment, Painting, middle};
use chart::Chart;
use core::hash::{Hash, Hasher};
use debris::Debris;
use rimekit::{
    clock::Behind,
    gfx::{Colour, Frame, Level, PaletteLine, Plane, Point, SCREEN_HEIGHT, Spot, blend},
};
use words::{HUD_ROWS, Words};

/// A tile's side in pixels.
const TILE: i16 = 16;
/// The first line of the screen below the status.
const FLOOR_TOP: i16 = HUD_ROWS as i16 * 8;
/// The wolf's line on the screen going down and going up: most of the screen lies ahead of it.
const WOLF_LINES: [i16; 2] = [112, 168];
const CAMERA_SPEED: i16 = 6;
/// The colours of the abyss that rotate, and the gold of the exits.
const LAMPS: usize = 12;
const GOLD: usize = 15;

/// The pictures of `marks.png`, by the first of each kind.
#[derive(Clone, Copy)]
enum Mark {
    Threat = 0,
    Step = 2,
    Spike = 4,
    Aim = 5,
    Pointer = 6,
    Burst = 8,
    Tumble = 12,
    Here = 16,
}

/// The pictures of `pins.png`, likewise.
#[derive(Clone, Copy)]
enum Pin {
    Wolf = 0,
    Crystal = 1,
    Threat = 3,
    Snow = 4,
    Leaf = 6,
}

#[derive(Debug)]
pub struct View {
    board: Board,
    actors: Actors,
    debris: Debris,
    words: Words,
    chart: Chart,
    /// The position that the actors were placed for.
    placed: Position,
    /// The plane's line at the screen's top, and how far it moved in the latest tick.
    camera: i16,
    panned: i16,
    /// How thawed the abyss looks, in eighths.
    warmth: u8,
    /// Whether there was a tick since the last picture. Without one, the window is the pause panel's.
    has_ticked: bool,
    is_lit: bool,
}

/// How a Vault is shown is no part of the rules' state.
impl Hash for View {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl View {
    #[inline(always)]
    pub fn new(rank: Rank, purpose: Purpose) -> Self {
        Self {
            board: Board::default(),
            actors: Actors::new(),
            debris: Debris::default(),
            words: Words::new(rank, purpose),
            chart: Chart::SHUT,
            placed: Position::default(),
            camera: 0,
            panned: 0,
            warmth: 0,
            has_ticked: false,
            is_lit: false,
        }
    }

    pub fn start_loading(&mut self, play: &Play, frame: &mut Frame) {
        frame.load_tiles(&art::TILES);
        frame.load_picture(&art::ABYSS, Plane::Back, Spot::default());
        frame.display_mut().shadows = false;
        *frame.palettes.line(PaletteLine::One) = art::FLOOR_COLOURS[0];
        *frame.palettes.line(PaletteLine::Three) = art::FLOOR_COLOURS[1];
        self.board.survey(play.puzzle.maze());
        self.actors.place(play);
        (self.placed, self.camera) = (*play.puzzle.now(), self.camera_target(play));
        self.resume(play, frame);
    }

    /// Paints the maze once the plane is ready for it, and returns whether that is done.
    pub fn load(&mut self, play: &Play, frame: &mut Frame) -> bool {
        frame.is_loaded() && self.paint(play, frame)
    }

    pub fn resume(&mut self, play: &Play, frame: &mut Frame) {
        self.chart.shut(frame);
        self.words.lay_out(&mut frame.window);
        self.words.draw(play, &self.actors, &mut frame.window);
    }

    pub fn tick(&mut self, play: &Play) {
        let now = play.puzzle.now();
        if play.age == 0 {
            self.actors.settle(&mut self.debris);
            if self.placed != *now {
                self.placed = *now;
                self.actors.place(play);
            }
            if matches!(
                play.phase,
                VaultPhase::Undoing | VaultPhase::Rewinding | VaultPhase::Restarting
            ) {
                self.debris.recall_slabs();
            }
        }
        let gap = self.camera_target(play) - self.camera;
        self.panned = ((gap >> 2) + i16::from(gap > 0)).clamp(-CAMERA_SPEED, CAMERA_SPEED);
        self.camera += self.panned;
        self.debris.tick(self.camera);
        self.sparkle(play);
        if self.debris.clock & 7 == 0 {
            self.is_lit = false;
            self.warmth = if now.season == Season::Thawed { 8.min(self.warmth + 1) } else { 0 };
        }
        self.has_ticked = true;
    }

    /// Sparks fly round a crystal that is taken, and along the thaw as it climbs.
    fn sparkle(&mut self, play: &Play) {
        let scatter = (self.debris.clock.wrapping_mul(7) % u16::from(SIDE)) as u8;
        match play.phase {
            VaultPhase::Cheering | VaultPhase::Triumphing if play.age & 3 == 0 => {
                let (x, y) =
                    (i16::from(scatter) * 3 - 28, i16::from(play.age.wrapping_mul(5) & 31));
                self.debris.burst(middle(play.puzzle.now().wolf).offset(x, y - 32));
            }
            VaultPhase::Thawing if play.age & 1 == 0 && thaw_band(play) != 0 => {
                let row = thaw_band(play).wrapping_sub(MARGIN_ROWS);
                self.debris.burst(middle(Place::new(scatter, row)));
            }
            _ => {}
        }
    }

    fn camera_target(&self, play: &Play) -> i16 {
        const LINGER_TICKS: u8 = 50;
        let now = play.puzzle.now();
        let shot = Shot { camera: 0, to_go: to_go(play, Behind::default()), clock: 0 };
        let wanted = match play.phase {
            VaultPhase::Opening if play.age < LINGER_TICKS => i16::MAX,
            VaultPhase::Thawing => {
                i16::from(thaw_band(play)) * TILE - (FLOOR_TOP + SCREEN_HEIGHT) / 2
            }
            _ => shot.nearing(now.wolf, self.actors.came).y - WOLF_LINES[now.season as usize],
        };
        let height = i16::from(play.puzzle.maze().rows + 2 * MARGIN_ROWS) * TILE;
        if play.phase == VaultPhase::Triumphing {
            return -FLOOR_TOP;
        }
        if height <= SCREEN_HEIGHT {
            // A short maze stands still, with most of its wall and some of its shrine in sight.
            return TILE / 2 - FLOOR_TOP;
        }
        wanted.clamp(-FLOOR_TOP, height - SCREEN_HEIGHT)
    }

    pub fn draw(&mut self, play: &Play, frame: &mut Frame, behind: Behind) {
        let camera = self.camera - behind.unseen(self.panned);
        frame.scroll(Point::new(0, camera), Point::new(0, (camera + FLOOR_TOP) >> 2));
        if !self.is_lit {
            self.light(frame);
        }
        if core::mem::take(&mut self.has_ticked) {
            self.words.draw(play, &self.actors, &mut frame.window);
            if matches!(play.phase, VaultPhase::Looking | VaultPhase::Asking) {
                self.chart.unroll(play, &self.board, frame);
            } else if !self.chart.is_shut() {
                self.chart.shut(frame);
            }
        } else {
            self.chart = Chart::SHUT;
        }
        if !self.chart.is_shut() {
            return self.chart.draw_pins(play, &self.actors, &mut frame.sprites, self.debris.clock);
        }
        // A move's first frame has the rules' work to do.
        if !(play.phase.is_move() && play.age == 0) {
            self.paint(play, frame);
        }
        let shot = Shot { camera, to_go: to_go(play, behind), clock: self.debris.clock };
        self.debris.draw_bursts(&mut frame.sprites, camera);
        self.actors.draw_figures(play, frame, shot);
        let sprites = &mut frame.sprites;
        draw_crystal(play, sprites, shot);
        self.actors.draw_marks(play, sprites, shot);
        self.debris.draw_slabs(sprites, camera);
        self.debris.draw_motes(sprites, camera, play.puzzle.now().season);
    }

    fn paint(&mut self, play: &Play, frame: &mut Frame) -> bool {
        let now = play.puzzle.now();
        let has_fallen =
            now.fate == Fate::Stranded && !play.phase.is_move() && play.rest >= TEETER_TICKS;
        // The second crystal makes the ruin whole.
        let step =
            if play.phase == VaultPhase::Triumphing { 0 } else { now.step + u8::from(has_fallen) };
        let moment = Moment { season: now.season, step };
        let first = if play.phase == VaultPhase::Thawing { thaw_band(play) } else { 0 };
        let painting =
            &mut Painting { frame, maze: play.puzzle.maze(), moment, debris: &mut self.debris };
        self.board.paint(painting, first, now.wolf.row)
    }

    /// Light runs down the abyss, and the exits glow.
    #[inline(never)]
    fn light(&mut self, frame: &mut Frame) {
        const GLOW: [u8; 8] = [0, 1, 2, 3, 4, 3, 2, 1];
        self.is_lit = true;
        let beat = usize::from(self.debris.clock >> 3);
        let depth = usize::from(self.words.rank.number() - 1) / 2;
        let deeper = art::ABYSS_DEEPER.iter().take(depth).next_back();
        let (palettes, frozen) = (&mut frame.palettes, deeper.unwrap_or(&art::ABYSS_COLOURS[0]));
        let abyss = palettes.line(PaletteLine::Two);
        match self.warmth {
            0 => *abyss = *frozen,
            8 => *abyss = art::ABYSS_THAWED,
            warmth => blend(abyss, frozen, &art::ABYSS_THAWED, Level::eighths(warmth)),
        }
        let lamps: [Colour; 4] =
            core::array::from_fn(|lamp| abyss[LAMPS + (lamp.wrapping_sub(beat) & 3)]);
        abyss[LAMPS..].copy_from_slice(&lamps);
        for (line, colours) in
            [PaletteLine::One, PaletteLine::Three].into_iter().zip(&art::FLOOR_COLOURS)
        {
            let glow = Level::eighths(GLOW[beat & 7]);
            palettes.line(line)[GOLD] = colours[GOLD].towards(Colour::new(7, 7, 5), glow);
        }
    }
}

/// The highest band that the thaw has reached.
fn thaw_band(play: &Play) -> u8 {
    (play.puzzle.maze().rows + 2 * MARGIN_ROWS).saturating_sub(play.age / THAW_ROW_TICKS + 1)
}

/// Pixels of the move on screen that are still to go.
fn to_go(play: &Play, behind: Behind) -> i16 {
    if !play.phase.is_move() {
        return 0;
    }
    let pace = i16::from(TILE as u8 / play.phase_ticks());
    TILE - pace * i16::from(play.age + 1) + behind.unseen(pace)
}
