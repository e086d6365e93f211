//! What the Den's rooms look like. The view reads the rules, and keeps only what it has drawn.

mod ambience;
mod banner;
mod beasts;
mod charms;
mod decor;
mod doors;
mod giant;
mod hud;
pub(super) mod icons;
pub(super) mod inventory;
mod light;
mod minimap;
mod pause;
mod puffs;
mod room;
mod summary;
mod things;
mod turns;
mod wolves;

use super::{
    game::{Activity, Game, LEAVING},
    space::Vector,
};
use crate::{art::den as art, outfit::Fur, ui::has_time_to_decorate};
pub use hud::FLOOR_NAMES;
pub use pause::describe;
use rimekit::{
    clock::Behind,
    gfx::{
        Frame, PaletteLine, Point, SCREEN_COLUMNS, SCREEN_HEIGHT, SCREEN_WIDTH, Spot,
        vram::PLANE_ROWS,
    },
};
pub use summary::summarise;

/// The rows of the window that the HUD takes, and their height.
const HUD_ROWS: u8 = 4;
const HUD_HEIGHT: i16 = HUD_ROWS as i16 * 8;
/// Walls are 24 pixels thick, of which the rules' square of wall is the inner 16.
const MARGIN: i16 = 8;
/// The furthest that the picture leans from the wolf towards a boss.
const MOST_LEAN: Point = Point::new(112, 60);

/// Above this [`Game::load`], the frame has no time for the weather.
const WEATHER_LOAD: u8 = 40;
/// The same for the foes' shadows.
const SHADOW_LOAD: u8 = 52;
/// With fewer sprites than this to spare before the smoke, shadows would crowd the lines.
const SHADOW_ROOM: u8 = 46;
/// Over this [`Game::load`], a tick in which something is heard leaves no time to dye the wolf.
const CROWDED_LOAD: u8 = 72;
/// The same for the chips of a hit.
const CHIP_ROOM: u8 = 36;
/// The pixels that a room has still to slide, in each frame of its coming in.
const SLIDE: [u8; 8] = [64, 48, 32, 24, 16, 8, 8, 0];

/// Turns places in the room into places on the screen.
#[derive(Clone, Copy, Debug)]
struct Lens(Point);

impl Lens {
    #[inline(always)]
    const fn show(self, at: Vector) -> Point {
        self.0.offset(at.x >> 4, at.y >> 4)
    }
}

#[derive(Debug, Default)]
pub struct View {
    /// The arrival whose room is being drawn or on show.
    arrival: Option<u8>,
    /// Whether all of that room is in video memory.
    ready: bool,
    /// Whether its foes' pictures have been queued.
    dressed: bool,
    /// The game's time at the last drawing. If it has not moved on, the game may be paused, with a
    /// panel over the HUD and in the smoke's tiles.
    ticks: u32,
    /// The floor's time at the last drawing, which stands still during a hit's stop.
    moving_ticks: u16,
    /// Frames since the room was lit, while it slides in.
    slid: u8,
    /// Where the wolf is on the screen, once it has been shown.
    wolf_at: Option<Point>,
    /// Whether the player has asked for reduced flashing, which stops the shaking too.
    steady: bool,
    /// How far the picture has moved from the wolf towards a boss.
    lean: Point,
    banner: banner::Banner,
    room: room::Painter,
    doors: doors::Doors,
    shrines: ambience::Shrines,
    light: light::Light,
    beasts: beasts::Beasts,
    wolves: wolves::Wolves,
    things: things::Things,
    hud: hud::Hud,
    minimap: minimap::Minimap,
}

impl View {
    /// Starts afresh on blank planes, and queues the tiles of the game's chapter.
    #[inline(never)]
    pub fn load(&mut self, game: &Game, fur: Fur, reduced_flashing: bool, frame: &mut Frame) {
        *self = Self {
            wolves: wolves::Wolves::in_fur(fur, reduced_flashing),
            steady: reduced_flashing,
            ..Self::default()
        };
        frame.display_mut().shadows = true;
        frame.load_tiles(&art::TILES);
        frame.load_tiles(&art::SMALL_FONT.tiles);
        frame.load_tiles(&art::MOTES[usize::from(game.pack.floor - 1)].tiles);
        room::load_chapter(game.pack.chapter(), frame);
        light::load(reduced_flashing, frame);
        self.resume(game, frame);
        for _ in 0..minimap::ROWS {
            self.minimap.update(game, frame);
        }
    }

    /// The line of the screen that the wolf is on.
    pub fn focus(&self) -> i16 {
        self.wolf_at.unwrap_or_default().y
    }

    /// The pause panel has wiped the HUD, and borrowed the smoke's tiles.
    pub fn resume(&mut self, game: &Game, frame: &mut Frame) {
        frame.display_mut().window_rows = HUD_ROWS;
        frame.load_tiles(&art::SMOKE_PLAY);
        // These rows hide what is above a room while it slides, and go dark with it.
        let (rows, dark) = (SLIDE[0] / 8, art::SMALL_FONT.first.in_line(PaletteLine::One));
        frame.window.fill(Spot::new(0, HUD_ROWS), SCREEN_COLUMNS, rows, dark);
        self.hud = hud::Hud::new(&mut frame.window);
        while self.hud.update(game, frame) {}
        self.banner = banner::Banner::default();
    }

    #[inline(never)]
    pub fn draw(&mut self, game: &Game, frame: &mut Frame, behind: Behind) {
        let wolf = game.wolf();
        let moving = if game.activity == Activity::Playing { wolf.velocity } else { Vector::ZERO };
        let unseen = Vector::new(behind.unseen(moving.x), behind.unseen(moving.y));
        let ticked = game.pack.ticks != core::mem::replace(&mut self.ticks, game.pack.ticks);
        let slide = if ticked { self.slide(game) } else { Point::default() };
        let camera = self.camera(game, wolf.at - unseen).offset(slide.x, slide.y);
        let camera = Point::new(
            camera.x,
            camera.y.min(i16::from(PLANE_ROWS) * 8 - SCREEN_HEIGHT + HUD_HEIGHT),
        );
        if ticked {
            frame.display_mut().window_rows = HUD_ROWS + ((7 - camera.y.min(0)) >> 3) as u8;
        }
        // Above the room lie the VDP's tables, which only the HUD hides. A low panel takes it
        // away, and so does one that has yet to open.
        let has_hud = !frame.display().window_at_bottom && frame.display().window_rows >= HUD_ROWS;
        let top = camera.y - HUD_HEIGHT;
        let scroll = Point::new(camera.x, if has_hud { top } else { top.max(0) });
        frame.scroll(scroll, scroll);
        let was_ready = self.ready;
        if self.arrival != Some(game.arrivals) {
            (self.arrival, self.ready, self.lean) = (Some(game.arrivals), false, Point::default());
            self.doors.take_down(frame);
            self.shrines = ambience::Shrines::default();
            self.room.begin(game);
            (self.dressed, self.slid) = (false, 0);
        } else if !self.ready
            && !matches!(game.activity, Activity::Furnishing | Activity::Populating)
        {
            self.ready = self.prepare(game, frame);
        }
        let lit = was_ready && self.ready;
        self.light.shine(game, lit, self.steady, frame);
        let lens = Lens(Point::new(MARGIN - scroll.x, MARGIN - scroll.y));
        if !lit {
            return self.cross_the_dark(game, lens, frame);
        }
        self.room.mend(game, frame);
        self.shrines.update(game, frame);
        let ticks = game.ticks.wrapping_sub(core::mem::replace(&mut self.moving_ticks, game.ticks));
        let (load, is_full) = (game.load(), game.is_full());
        // One PAL frame in five has two ticks, and in a full room no time for what can wait.
        let is_strained = is_full && ticks > 1;
        // In a full room the HUD waits for a hit's stop, unless it has a health bar to show.
        let is_rushed = is_strained || is_full && ticks > 0 && game.master().is_none();
        // Each of these is dear, and none minds waiting a frame for the others.
        let _busy = self.doors.update(game, frame)
            || is_rushed
            || (ticked && self.hud.update(game, frame))
            || self.minimap.update(game, frame);
        self.wolf_at = Some(lens.show(wolf.at));
        let (bodies, wave) = (&game.arena.bodies, game.arena.wave);
        let reaches_up = game.tokens
            || self.beasts.has_boss()
            || bodies[0].life | wave.life | game.arena.unlit > 0;
        if has_hud && (camera.y > 2 || reaches_up) {
            frame.sprites.mask_top();
        }
        // When sprites run out, the last are lost: so what can hurt comes first, and what is only
        // for show last.
        self.wolves.keeps_pose =
            is_strained || load > CROWDED_LOAD && !game.arena.noises.is_empty();
        self.wolves.draw(game, lens, unseen, frame);
        if ticked {
            self.banner.draw(game, lens, frame);
        }
        if game.foe_count > 0 || !game.arena.bolts.is_empty() {
            self.beasts.draw(game, lens, is_full, frame);
        }
        self.things.draw(game, lens, is_full, frame);
        if !game.build.companions.is_empty() {
            self.wolves.charms.draw_companions(game, lens, frame);
        }
        let has_shadows = frame.sprites.room() > SHADOW_ROOM && !is_full;
        if ticked && !is_strained && has_time_to_decorate(&frame.sprites) {
            let shown = if is_full { 2 } else { game.arena.puffs.len() };
            puffs::draw(&game.arena.puffs[..shown], lens, &mut frame.sprites);
            if frame.sprites.room() > CHIP_ROOM && !is_full && has_time_to_decorate(&frame.sprites)
            {
                puffs::draw_chips(&game.arena.puffs, lens, &mut frame.sprites);
            }
        }
        if !has_shadows {
            return;
        }
        self.wolves.draw_shadows(game, lens, unseen, frame);
        let sprites = &mut frame.sprites;
        if game.foe_count > 0 && load <= SHADOW_LOAD && has_time_to_decorate(sprites) {
            self.beasts.draw_shadows(game, lens, sprites);
        }
        if !has_time_to_decorate(sprites) {
            return;
        }
        for body in bodies.iter().filter(|body| body.life > 0) {
            self.beasts.draw_body(body, lens, sprites);
        }
        if wave.life > 0 {
            puffs::draw_wave(wave, lens, sprites);
        }
        if game.arena.unlit > 0 {
            light::draw_glow(lens.show(wolf.at - unseen), sprites);
        } else if wave.life == 0 && ticked && load <= WEATHER_LOAD {
            ambience::draw_motes(game, lens, sprites);
        }
    }

    /// Between two rooms the wolf stays in sight, and moves on to where it will come in.
    #[inline(never)]
    fn cross_the_dark(&mut self, game: &Game, lens: Lens, frame: &mut Frame) {
        let (Some(at), goal) = (&mut self.wolf_at, lens.show(game.wolf().at)) else { return };
        let step = |gap: i16| (gap >> 1).clamp(-12, 12);
        *at = at.offset(step(goal.x - at.x), step(goal.y - at.y));
        self.wolves.draw_between_rooms(game, *at, frame);
    }

    /// How far the picture is from its place, as a room goes out or comes in.
    fn slide(&mut self, game: &Game) -> Point {
        let (way, pixels) = match game.activity {
            Activity::Leaving(door) => {
                let way = game.doors.get(usize::from(door)).map(|door| door.exit.side);
                (way, 8 * i16::from(LEAVING - game.countdown))
            }
            _ if usize::from(self.slid) < SLIDE.len() => {
                let pixels = SLIDE[usize::from(self.slid)];
                self.slid += u8::from(self.ready && self.arrival == Some(game.arrivals));
                (game.entrance.through, -i16::from(pixels))
            }
            _ => return Point::default(),
        };
        let Vector { x, y } = way.map_or(Vector::ZERO, |way| way.times(pixels));
        // A room that fills the plane would wrap round if it went further.
        Point::new(if game.arena.shape.outline().columns <= 17 { x + (x >> 1) } else { x }, y)
    }

    /// Draws part of a new room in the dark, and returns whether it is all there.
    #[inline(never)]
    fn prepare(&mut self, game: &Game, frame: &mut Frame) -> bool {
        // The tick that filled the room was long, so its frame only queues the foes' pictures.
        if !core::mem::replace(&mut self.dressed, true) {
            self.beasts.dress(game, frame);
            return false;
        }
        self.room.paint(game, frame) && frame.is_loaded()
    }

    /// The top left of the part of the room that is on show.
    fn camera(&mut self, game: &Game, wolf: Vector) -> Point {
        let outline = game.arena.shape.outline();
        let spare = |squares: u8, screen: i16| i16::from(squares) * 16 + 48 - screen;
        let most = Point::new(
            spare(outline.columns, SCREEN_WIDTH),
            spare(outline.rows, SCREEN_HEIGHT - HUD_HEIGHT),
        );
        if self.beasts.has_boss() {
            let way = game.boss().map_or(Vector::ZERO, |boss| boss.at - wolf);
            let ease = |now: i16, way: i16, most: i16| {
                now + (((way >> 5).clamp(-most, most) - now) / 8).clamp(-3, 3)
            };
            self.lean = Point::new(
                ease(self.lean.x, way.x, MOST_LEAN.x),
                ease(self.lean.y, way.y, MOST_LEAN.y),
            );
        }
        let centred = Lens(self.lean)
            .show(wolf)
            .offset(MARGIN - SCREEN_WIDTH / 2, MARGIN - (SCREEN_HEIGHT - HUD_HEIGHT) / 2);
        let y = centred.y.max(0).min(most.y);
        // It shakes towards the side of the plane that has rows to spare.
        let shake = if self.steady {
            0
        } else {
            i16::from(game.arena.shake & 2) << u8::from(game.arena.shake > 12)
        };
        Point::new(centred.x.max(0).min(most.x), if y < 96 { y + shake } else { y - shake })
    }
}
