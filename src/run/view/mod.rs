//! What a game of Run looks and sounds like. Nothing here affects the rules.

mod backdrop;
mod banner;
mod budget;
mod camera;
mod caption;
mod chaser;
mod colours;
mod creatures;
mod credits;
mod dyer;
mod effects;
mod figure;
mod foreground;
mod hud;
mod music;
mod neck;
mod passage;
mod reactions;
mod slabs;
mod slot;
mod terrain;
mod things;
mod weather;

use super::{
    game::Game,
    race::Call,
    stage::Scenery,
    start::{Course, Rival, Start},
    track::Column,
    units::Pace,
};
use crate::{art::run::TILES, outfit::Fur, ui::has_time_to_decorate};
use banner::Banner;
use budget::{Budget, Work};
use camera::{Camera, Shot};
use caption::Caption;
use chaser::{Chaser, Humps};
use colours::{Colours, Hour};
use creatures::Creatures;
use dyer::Dyer;
use effects::Effects;
use figure::Figure;
use foreground::{Foreground, Tenant};
use hud::Hud;
use music::Music;
use passage::Passage;
use rimekit::{
    audio::Cues,
    clock::Behind,
    gfx::{Frame, Tile},
};
use terrain::Terrain;
use things::Things;
use weather::Weather;

/// What a frame unpacks of a new backdrop, while it has none to move: about 50 lines' work. A full
/// frame unpacks less.
const UNPACKED_BYTES: u16 = 768;
/// A vblank that sends more than this takes time from two wolves' next frame.
const MANY_WORDS: u16 = 1000;

/// A scenery, by day or by night.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Setting {
    scenery: Scenery,
    night: bool,
}

impl Setting {
    const fn of(column: &Column) -> Self {
        Self { scenery: column.scenery, night: column.night }
    }
}

/// One turn of a sine, from -64 to 64, in 64 steps.
#[inline]
fn sine(step: u16) -> i16 {
    SINE[usize::from(step % 64)].into()
}

static SINE: [i8; 64] = {
    const QUARTER: [i8; 17] = [0, 6, 12, 19, 24, 30, 36, 41, 45, 49, 53, 56, 59, 61, 63, 64, 64];
    let (mut turn, mut step) = ([0; _], 0);
    while step < 32 {
        let value = QUARTER[if step < 16 { step } else { 32 - step }];
        (turn[step], turn[step + 32]) = (value, -value);
        step += 1;
    }
    turn
};

#[derive(Debug, Default)]
pub struct View {
    budget: Budget,
    camera: Camera,
    terrain: Terrain,
    passage: Passage,
    colours: Colours,
    foreground: Foreground,
    weather: Weather,
    things: Things,
    creatures: Creatures,
    chaser: Option<Chaser>,
    effects: Effects,
    figures: [Figure; 2],
    dyer: Dyer,
    fur: Fur,
    hud: Hud,
    banner: Banner,
    caption: Caption,
    music: Music,
    /// What was called last in a Race.
    called: Option<Call>,
    /// The fastest pace that has been announced.
    pace: Pace,
    /// Whether it neither flashes nor shakes.
    calm: bool,
    is_dash: bool,
    /// Whether `load` has queued its tiles.
    queued: bool,
    /// `Game::prepared` as of the latest tick. It changes in each tick that works on a column.
    prepared: bool,
    /// Whether the game has gone on since the latest picture. If not, the shell has the window and
    /// the spare tiles.
    has_ticked: bool,
}

impl View {
    /// A `calm` view neither flashes nor shakes.
    #[inline(always)]
    pub fn new(start: &Start, calm: bool) -> Self {
        Self {
            calm,
            is_dash: matches!(start.course, Course::Dash(_)),
            fur: start.fur,
            colours: Colours::at(Hour::of(start)),
            ..Self::default()
        }
    }

    /// Shows a score to beat, and cheers when it falls.
    pub const fn set_best(&mut self, best: u16) {
        self.hud.best = best;
    }

    /// Whether this frame has time to write to the save, which is then set aside.
    pub const fn takes_time_to_save(&mut self) -> bool {
        self.budget.take_early(Work::Saving)
    }

    /// Whether a chaser or a flock needs the frame's time and each line's sprites.
    const fn is_crowded(&self) -> bool {
        self.chaser.is_some() || self.things.has_birds()
    }

    /// A notice stands where a banner does.
    pub const fn has_room_for_a_notice(&self) -> bool {
        !self.is_crowded() && (!self.banner.is_showing() || self.banner.is_in_corner())
    }

    /// Whether a tile shows a creature that can still hurt. For tests of what a full line loses.
    pub fn shows_a_hazard(&self, tile: Tile) -> bool {
        self.creatures.is_a_hazard(tile)
    }

    pub const fn leave_time_for_a_record(&mut self) {
        self.budget.spend(Work::Record, true);
    }

    /// The line of the picture that the first wolf is on.
    pub fn focus(&self) -> i16 {
        self.figures[0].paws(&self.camera.shot(Behind::default(), self.calm)).y - 12
    }

    pub fn load(&mut self, game: &Game, frame: &mut Frame, cues: &mut Cues) -> bool {
        if !core::mem::replace(&mut self.queued, true) {
            self.begin(game, frame, cues);
            return false;
        }
        // Columns wait their turn behind the shell's clearing of the plane.
        let shot = self.camera.shot(Behind::default(), self.calm);
        frame.is_loaded() && self.terrain.paint(frame, game, &self.passage, true, &shot)
    }

    #[inline(never)]
    fn begin(&mut self, game: &Game, frame: &mut Frame, cues: &mut Cues) {
        let first = game.track.at(game.x());
        let setting = Setting::of(first);
        self.camera = Camera::on(game);
        self.figures = Figure::pair(game, self.fur);
        self.passage = Passage::outside(setting);
        self.pace = first.pace;
        frame.load_tiles(&TILES);
        backdrop::load(frame, setting.scenery);
        self.terrain.load(frame, setting);
        self.colours.load(&mut frame.palettes, setting);
        self.music.tick(game, cues);
        self.greet(game);
    }

    /// Follows one tick of the game.
    pub fn tick(&mut self, game: &Game, cues: &mut Cues) {
        self.has_ticked = true;
        let has_generated = core::mem::replace(&mut self.prepared, game.prepared) != game.prepared;
        self.budget.spend(Work::Generating, has_generated);
        self.camera.tick(game, self.caption.height());
        let shot = self.camera.shot(Behind::default(), self.calm);
        self.banner.tick();
        self.effects.tick();
        self.things.tick(game);
        self.foreground.tick(self.tenant(game), shot.speed);
        self.weather.tick(self.passage.shown().scenery, shot.speed);
        self.colours.tick(game, &shot);
        self.caption.tick(game);
        self.react(game, &shot, cues);
        self.creatures.tick(game, &shot);
        self.follow_chase(game, &shot, cues);
        self.music.tick(game, cues);
    }

    /// What needs the tiles that the foreground shares.
    fn tenant(&self, game: &Game) -> Tenant {
        match (self.passage.gate(), &self.chaser) {
            (Some(scenery), _) => Tenant::Gate(scenery),
            (None, Some(chaser)) => Tenant::Chase(chaser.chase),
            (None, None) => match Setting::of(game.source().upcoming()) {
                next if next != self.passage.shown() => Tenant::Gate(next.scenery),
                next => Tenant::Foreground(next.scenery),
            },
        }
    }

    pub fn draw(&mut self, game: &Game, frame: &mut Frame, behind: Behind) {
        let shot = self.camera.shot(behind, self.calm);
        self.draw_planes(game, frame, &shot);
        self.draw_sprites(game, frame, &shot);
        if core::mem::take(&mut self.has_ticked) {
            self.caption.draw(frame, game);
        }
        if game.rival != Rival::None && self.chaser.is_none() {
            let words = frame.transfers().as_slice().iter().map(|it| it.shape().words());
            self.budget.spend(Work::Sending, words.sum::<u16>() > MANY_WORDS);
        }
        if self.passage.backdrop().is_none() {
            frame.allow_unpacking(self.budget.bytes_to_unpack(UNPACKED_BYTES));
        }
    }

    #[inline(never)]
    fn draw_planes(&mut self, game: &Game, frame: &mut Frame, shot: &Shot) {
        let front = shot.corner.offset(0, slabs::SKY);
        // Waves take time and some of the vblank. A chaser, a flock, a second wolf or a record needs both.
        let has_waves = !self.is_crowded() && game.rival == Rival::None && game.is_running();
        self.budget.spend(Work::Waves, has_waves);
        backdrop::scroll(frame, front, self.passage.backdrop(), has_waves, shot);
        // A chaser has the place in video memory of the next scenery's terrain.
        let next = Setting::of(game.source().upcoming());
        if self.chaser.is_none() {
            self.terrain.prepare(frame, next, shot);
        }
        self.foreground.load(frame);
        let can_open = self.foreground.holds(Tenant::Gate(next.scenery));
        self.passage.advance(frame, can_open.then_some(next), self.terrain.painted(), shot);
        let painted = self.terrain.painted();
        let has_time = !self.budget.has_a_peak();
        self.budget.spend(Work::Terrain, has_time && self.terrain.is_stale());
        self.terrain.paint(frame, game, &self.passage, has_time, shot);
        self.budget.spend(Work::Terrain, self.terrain.painted() != painted);
        self.budget.spend(Work::Loading, !frame.is_loaded());
        self.colours.draw(&mut frame.palettes, self.terrain.lighting(shot), &self.passage);
    }

    /// Sprites go from the most needed to the least, which a crowded line would lose first.
    #[inline(never)]
    fn draw_sprites(&mut self, game: &Game, frame: &mut Frame, shot: &Shot) {
        let has_chaser_tiles = self
            .chaser
            .as_ref()
            .is_some_and(|chaser| self.foreground.holds(Tenant::Chase(chaser.chase)));
        // Its pose takes most of a vblank, so it asks first. The others can wait a frame.
        let is_busy =
            self.chaser.as_mut().is_some_and(|chaser| chaser.fetch(frame, has_chaser_tiles));
        let top = self.caption.height();
        let wolves = 1 + usize::from(game.rival != Rival::None);
        for (figure, wolf) in self.figures[..wolves].iter_mut().zip(&game.wolves) {
            figure.choose_look(wolf, shot);
        }
        self.budget.spend(Work::SecondWolf, wolves == 2);
        self.budget.spend(Work::Chaser, self.chaser.is_some());
        self.budget.spend(Work::Birds, self.things.has_birds());
        self.budget.spend(Work::CaptionRow, self.caption.is_unrolling());
        // Two wolves under a flock leave no time for weather, nor in a chase for their trimmings.
        let is_full = wolves == 2 && self.things.has_birds();
        let has_weather = !is_full && self.budget.take(Work::Weather);
        // A peak can be twice its estimate, for which two wolves leave no room.
        let has_time = !(is_busy || wolves == 2 && self.budget.has_a_peak());
        let tiles = if has_time { self.budget.tiles_to_dye() } else { 0 };
        self.dyer.serve(frame, self.figures.each_mut().map(|figure| &mut figure.place), tiles);
        for (figure, wolf) in self.figures[..wolves].iter().zip(&game.wolves) {
            figure.draw(&mut frame.sprites, wolf, shot);
        }
        self.creatures.draw(frame, shot);
        let chaser = self.chaser.as_ref().filter(|_| has_chaser_tiles);
        let (striking, waiting) = match chaser {
            Some(chaser) if chaser.is_a_threat() => (Some(chaser), None),
            chaser => (None, chaser),
        };
        striking.inspect(|chaser| chaser.draw(&mut frame.sprites, shot));
        let mut humps = Humps::new();
        chaser.inspect(|chaser| chaser.draw_humps(&mut frame.sprites, &mut humps, game, shot));
        self.hud.draw(frame, game, top, self.banner.is_in_corner(), shot);
        self.things.draw(frame, game, top, shot);
        if game.race.is_none() {
            self.hud.draw_chain(&mut frame.sprites, self.figures[0].paws(shot));
        } else {
            hud::tag(&mut frame.sprites, self.figures.each_ref().map(|figure| figure.paws(shot)));
        }
        self.effects.draw_number(&mut frame.sprites, shot);
        waiting.inspect(|chaser| chaser.draw(&mut frame.sprites, shot));
        self.creatures.draw_remains(frame, shot);
        if self.has_ticked && !(is_full && self.budget.has_looked_twice()) {
            self.banner.draw(frame, top);
        }
        self.budget.end_frame(frame.sprites.count());
        self.budget.spend(Work::ChaserPose, is_busy);
        let sprites = &mut frame.sprites;
        if let Some(chaser) = chaser.filter(|_| has_time_to_decorate(sprites)) {
            chaser.draw_body(sprites, &humps, shot);
        }
        if has_time_to_decorate(sprites) {
            self.effects.draw(sprites, game.race.is_some(), shot);
        }
        if !(is_full && chaser.is_some()) && has_time_to_decorate(sprites) {
            for (figure, wolf) in self.figures[..wolves].iter().zip(&game.wolves) {
                figure.draw_trimmings(sprites, wolf, game, shot);
            }
        }
        if has_time_to_decorate(sprites) {
            self.foreground.draw(sprites, shot);
        }
        if let Some(scenery) = self.passage.backdrop().filter(|_| has_weather) {
            self.weather.draw(frame, scenery, self.passage.span(shot), top, shot);
        }
    }

    /// The window has been cleared, and the shell has used its spare tiles.
    pub fn resume(&mut self) {
        self.caption.forget();
        self.banner.forget();
    }
}
