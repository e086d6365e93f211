//! What a game of Run looks and sounds like. Nothing here affects the rules.

mod backdrop;
mod chores;
mod effects;
mod figure;
mod hints;
mod hud;
mod reactions;
mod slabs;
mod terrain;
mod things;
mod veils;
mod weather;

use super::{
    game::{Game, WOLF_X},
    stage::Scenery,
    start::{Course, Rival, Start},
    units::{Distance, Height, Pace},
};
use crate::{
    art::run::{GHOST, HERO, RUSSET, TILES, WOLF},
    sound::{Effect, Tune},
};
use backdrop::Backdrop;
use chores::Chores;
use effects::Effects;
use figure::Figure;
use hints::Hints;
use hud::Hud;
use rimekit::{
    audio::Cues,
    clock::Behind,
    gfx::{Frame, Level, Point},
};
use terrain::Terrain;
use things::Things;
use weather::Weather;

/// How far the picture is lifted, by the ticks that a shake has left.
static SHAKE: [u8; 16] = [0, 1, 0, 1, 0, 0, 2, 2, 0, 0, 3, 3, 0, 1, 5, 4];

/// The moment that a picture shows.
struct Shot {
    /// The course's pixel at the picture's left edge, wrapping.
    camera: i16,
    /// The first wolf's place in the picture.
    wolf_x: i16,
    shake: i16,
    /// Ticks since the course came to a stop, up to 63.
    stopped: u8,
    time: u16,
    behind: Behind,
}

impl Shot {
    /// Where the front plane is looked at from.
    const fn corner(&self) -> Point {
        Point::new(self.camera, self.shake)
    }

    /// The picture's line for a height on the course.
    #[inline]
    fn row(&self, height: Height) -> i16 {
        height.to_num::<i16>() - self.shake
    }
}

#[derive(Debug)]
pub struct View {
    terrain: Terrain,
    backdrop: Backdrop,
    weather: Weather,
    things: Things,
    effects: Effects,
    figures: [Figure; 2],
    hud: Hud,
    hints: Hints,
    time: u16,
    /// Where the wolves were in the tick before, and how far they have come since, in 16ths.
    was_at: Distance,
    speed: i16,
    pace: Pace,
    /// Crumbling ledges left of this have fallen.
    fallen: i16,
    chores: Chores,
    shake: u8,
    flash: u8,
    stopped: u8,
    calm: bool,
    queued: bool,
}

impl View {
    /// A `calm` view neither flashes nor shakes.
    pub fn new(start: Start, hints: bool, calm: bool) -> Self {
        let stage = start.first_stage();
        // A ghost is shown a little behind, or a wolf that runs as it did would hide it.
        let (coat, trail) = if start.rival == Rival::Player { (RUSSET, 20) } else { (GHOST, 10) };
        Self {
            terrain: Terrain::default(),
            backdrop: Backdrop::new(drawn(stage.scenery)),
            weather: Weather::default(),
            things: Things::default(),
            effects: Effects::default(),
            figures: [Figure::new(WOLF[0], HERO, 0), Figure::new(WOLF[1], coat, trail)],
            hud: Hud::new(match (start.course, start.rival) {
                (Course::Dash(_), _) => "DASH!",
                (_, Rival::Player | Rival::Ghost) if !hints => "RACE!",
                _ => "",
            }),
            hints: Hints::new(hints),
            time: 0,
            was_at: Distance::at_pixel(WOLF_X),
            speed: 0,
            pace: stage.pace,
            fallen: 0,
            chores: Chores::default(),
            shake: 0,
            flash: 0,
            stopped: 0,
            calm,
            queued: false,
        }
    }

    /// Shows a score to beat, unless the player is still learning the button.
    pub fn chase(&mut self, best: u16) {
        self.hud.best = if self.hints.are_over() { best } else { 0 };
    }

    pub fn load(&mut self, game: &Game, frame: &mut Frame, cues: &mut Cues) -> bool {
        let scenery = self.backdrop.terrain();
        if !core::mem::replace(&mut self.queued, true) {
            frame.load_tiles(&TILES);
            self.backdrop.load(frame);
            cues.music(tune(scenery));
            return false;
        }
        // Columns wait their turn behind the shell's clearing of the plane.
        if !frame.is_loaded() {
            return false;
        }
        let camera = game.x().wrapping_sub(WOLF_X);
        let mut painted = false;
        while self.terrain.paint(frame, game, camera, scenery, false) {
            painted = true;
        }
        self.hud.refresh(game);
        self.hints.draw(frame);
        !painted
    }

    /// Follows one tick of the game, in which a button may have been `pressed`.
    pub fn tick(&mut self, game: &Game, pressed: bool, cues: &mut Cues) {
        self.time = self.time.wrapping_add(1);
        self.speed = game.at.0.wrapping_sub(self.was_at.0).to_bits() as i16;
        if self.speed == 0 && self.stopped < 63 {
            self.stopped += 1;
        }
        self.shake = self.shake.saturating_sub(1);
        if self.flash != 0 {
            self.flash -= 1;
            self.backdrop.flash(self.flash != 0);
        }
        self.effects.tick();
        self.weather.tick(self.backdrop.shown(), self.speed, self.backdrop.fog());
        self.hints.tick(&game.wolves[0]);
        if self.hud.tick(game) {
            self.hud.announce("NEW BEST");
            cues.play(Effect::Secret);
        }
        let wanted = drawn(game.generator().upcoming().scenery);
        if let Some(scenery) = self.backdrop.tick(wanted, self.time).filter(|_| game.is_running()) {
            self.hud.announce(["FOREST", "DUNES", "CAVERN", "GLACIER"][scenery as usize]);
            cues.music(tune(scenery));
            cues.play(Effect::Stage);
        }
        self.react(game, cues);
        self.was_at = game.at;
        self.chores.tick(game, pressed, cues);
    }

    /// Sprites go from the most needed to the least, which a crowded line would lose first.
    pub fn draw(&mut self, game: &Game, frame: &mut Frame, behind: Behind) {
        let fraction = game.at.0.frac().to_bits() as i16;
        let x = game.x().wrapping_add((fraction - behind.unseen(self.speed)) >> 4);
        let shake = SHAKE[usize::from(self.shake) % SHAKE.len()].into();
        let wolf_x = WOLF_X;
        let shot = Shot {
            camera: x.wrapping_sub(wolf_x),
            wolf_x,
            shake,
            stopped: self.stopped,
            time: self.time,
            behind,
        };
        self.backdrop.scroll(frame, &shot);
        let next_is_busy = self.do_chores(game, frame, &shot);
        self.terrain.wipe(frame, game, self.fallen);
        self.hud.draw(&mut frame.sprites, game);
        let figures = &mut self.figures[..1 + usize::from(game.rival != Rival::None)];
        figure::draw(figures, frame, &shot, next_is_busy || self.backdrop.is_loading());
        self.things.draw(&mut frame.sprites, game, &shot);
        self.effects.draw(&mut frame.sprites, &shot);
        // A fade has the time of all the weather, and a second wolf that of the nearest.
        if frame.palettes.brightness() == Level::FULL {
            let thick = game.rival == Rival::None;
            self.weather.draw(&mut frame.sprites, self.backdrop.shown(), thick, &shot);
        }
        if self.backdrop.send(frame, next_is_busy) {
            self.chores.book_next_frame();
        }
    }

    /// Does the most pressing of the long jobs, if there is time, so that they never add up.
    /// Returns whether the next frame will be busy.
    #[inline(always)]
    fn do_chores(&mut self, game: &Game, frame: &mut Frame, shot: &Shot) -> bool {
        let time = self.chores.share(shot.behind);
        let scenery = self.backdrop.terrain();
        let painted = self.terrain.paint(frame, game, shot.camera, scenery, !time.now);
        let painting_is_put_off = || !time.now && self.terrain.is_due(game, shot.camera, false);
        let next_is_busy = !time.next || game.is_column_due() || painting_is_put_off();
        if time.now && time.next && self.hints.draw(frame) {
            self.chores.book_next_frame();
        }
        let is_free = time.now && !painted && !self.hud.refresh(game);
        if !time.doubles_next {
            self.backdrop.refresh(frame, is_free);
        }
        next_is_busy
    }

    /// The window has been cleared.
    pub fn resume(&mut self) {
        self.hints.forget();
    }
}

/// The sea and the peak look as the glacier does.
const fn drawn(scenery: Scenery) -> Scenery {
    match scenery {
        Scenery::Sea | Scenery::Peak => Scenery::Glacier,
        _ => scenery,
    }
}

const fn tune(scenery: Scenery) -> Tune {
    match scenery {
        Scenery::Forest | Scenery::Dunes => Tune::RunForest,
        Scenery::Cavern | Scenery::Glacier | Scenery::Sea | Scenery::Peak => Tune::RunGlacier,
    }
}
