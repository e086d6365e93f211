//! The camp as the wolf walks through it, and the arrival of new rewards.

use super::{
    BACKDROP_TOP, Destination, caption, colour, heart,
    ledger::{Ledger, Standing},
    pack::{BEDS, Pack, WORLD_WIDTH},
    speech::Speech,
    stations::{self, Station},
    tables::{DEEDS, Deed, GUESTS, Guest, Prize, SHARDS, SHARDS_FOR_THE_FINALE},
};
use crate::{
    art::{camp as art, common::FONT},
    outfit::Hero,
    sound::{Effect, Tune},
    ui::{
        Keys, Text, icons, panel,
        thaw::{self, Weather, sway},
    },
};
use rimekit::{
    audio::Cues,
    gfx::{Frame, Level, Plane, Point, SCREEN_WIDTH, Sheet, Spot, SpriteList, Tile},
    input::Buttons,
};

pub const PANEL_ROWS: u8 = 7;
/// The plane's row at which the pictures start. Above them, the totals stand still.
const TOP_ROW: u8 = 5;
const MIDDLE_COLUMN: u8 = 16;
/// With the camera here, neither end of the camp is in sight.
const MIDWAY: i16 = 160;
const HEART: Point = Point::new(320, 72);
const FIRE: Point = Point::new(409, 146);
const GATE: Point = Point::new(600, 146);
/// The hooks in the larder, each with the meat that fills it.
const HOOKS: [(i16, u16); 4] = [(28, 1), (44, 250), (36, 800), (52, 2000)];
const HOOK_LINE: i16 = 124;
/// Two come up with each shard.
const FLOWERS: [i16; 2 * SHARDS as usize] = [
    292, 349, 243, 466, 163, 512, 78, 396, 203, 560, 120, 424, 22, 620, 306, 338, 230, 480, 150,
    545, 58, 364, 272, 585,
];
/// They stand below the beds, whose lines have no sprites to spare.
const FLOWER_LINE: i16 = BEDS + 18;
/// Places in `props.png`, after the three flowers.
pub const SNORE: u16 = 3;
const EMBER: u16 = 4;
const HAUNCH: u16 = 5;
/// From the start of an arrival: when a shard lands, and when any reward has been shown.
const FALL_TICKS: u8 = 64;
const SHOW_TICKS: u8 = 220;

/// A reward that is being shown.
#[derive(Clone, Copy, Debug, Hash)]
struct Arrival {
    deed: &'static Deed,
    ticks: u8,
}

impl Arrival {
    /// Where the camera looks meanwhile, or -1 to stay on the player.
    fn sight(self) -> i16 {
        match self.deed.prize {
            Prize::Shard => HEART.x,
            Prize::Wolf(hero) => Station::Wolf(hero).place().x,
            Prize::Guest(row) => GUESTS[usize::from(row)].home.x,
            _ => -1,
        }
    }

    /// The tick at which the camp changes.
    const fn landing(self) -> u8 {
        match self.deed.prize {
            Prize::Shard | Prize::Wolf(_) | Prize::Guest(_) => FALL_TICKS,
            _ => 1,
        }
    }
}

#[derive(Debug, Hash)]
pub struct Scene {
    pack: Pack,
    weather: Weather,
    camera: i16,
    /// Whether the plane has the east end in place of the west.
    shows_east: bool,
    station: Option<Station>,
    arrival: Option<Arrival>,
    speech: Speech,
    /// What is worked out only when the ledger changes: the shards that have arrived, a bit for each
    /// guest that has, and the meat.
    shards: u8,
    guests: u16,
    meat: u16,
    has_news: bool,
    /// Whether the latest tick worked those out.
    is_fresh: bool,
    /// What has to be drawn again.
    are_colours_stale: bool,
    are_totals_stale: bool,
    is_panel_stale: bool,
    /// The panel's next lines, from the frame that words them to the one that writes them.
    worded: Option<[Text; 3]>,
    frames: u8,
}

fn camera_on(x: i16) -> i16 {
    (x - SCREEN_WIDTH / 2).clamp(0, WORLD_WIDTH - SCREEN_WIDTH)
}

#[inline(never)]
pub fn prop(sprites: &mut SpriteList, picture: u16, foot: Point) {
    show(sprites, &art::PROPS, picture, foot, false);
}

#[inline(never)]
fn show(sprites: &mut SpriteList, sheet: &Sheet, picture: u16, at: Point, mirror: bool) {
    sheet.draw(sprites, picture, at, mirror);
}

fn guest_sheet(row: usize) -> Option<Sheet> {
    Some(GUESTS[row].sheet()?.at(Tile(art::GUESTS.home.0 + Guest::TILES * row as u16)))
}

impl Scene {
    pub fn new(at: Station, standing: &Standing, speech: Speech) -> Self {
        let x = at.place().x;
        Self {
            pack: Pack::new(standing.ledger.hero, x),
            weather: Weather::default(),
            camera: camera_on(x),
            shows_east: false,
            station: Some(at),
            arrival: None,
            speech,
            shards: 0,
            guests: 0,
            meat: 0,
            has_news: false,
            is_fresh: false,
            are_colours_stale: true,
            are_totals_stale: true,
            is_panel_stale: true,
            worded: None,
            frames: 0,
        }
    }

    pub fn wolf_x(&self, standing: &Standing) -> Option<i16> {
        (self.arrival.is_none() && !self.has_news).then(|| self.pack.x(standing.ledger.hero))
    }

    /// Takes in a change of the ledger. A reward counts here once it has been seen to arrive.
    #[inline(never)]
    fn refresh(&mut self, standing: &Standing) {
        let ledger = Ledger { done: standing.ledger.seen, ..standing.ledger };
        let seen = Standing { ledger, ..*standing };
        (self.shards, self.meat, self.guests) = (ledger.done.shards(), seen.larder(), 0);
        let mut awake = Hero::ALL.map(|hero| hero == Hero::Sleet);
        for deed in DEEDS.iter().filter(|deed| seen.has_done(deed)) {
            match deed.prize {
                Prize::Guest(row) => self.guests |= 1 << row,
                Prize::Wolf(hero) => awake[hero as usize] = true,
                _ => {}
            }
        }
        self.pack.muster(&seen, awake);
        self.has_news = standing.ledger.done != ledger.done;
        (self.is_fresh, self.is_panel_stale) = (true, true);
        (self.are_colours_stale, self.are_totals_stale) = (true, true);
    }

    #[inline(never)]
    pub fn load(&mut self, frame: &mut Frame, standing: &Standing) {
        self.refresh(standing);
        frame.load_tiles(&art::VIEW_SCENE);
        frame.load_map(&art::MIDDLE, Plane::Front, Spot::new(MIDDLE_COLUMN, TOP_ROW));
        self.load_end(frame);
        // Behind the panel lie the VDP's tables.
        caption(frame, &self.lines(standing));
        for sheet in (0..GUESTS.len()).filter_map(guest_sheet) {
            frame.load_tiles(&sheet.tiles);
        }
    }

    #[inline(never)]
    fn load_end(&mut self, frame: &mut Frame) {
        self.shows_east = self.camera >= MIDWAY;
        let end = if self.shows_east { &art::EAST } else { &art::WEST };
        frame.load_map(end, Plane::Front, Spot::new(0, TOP_ROW));
    }

    #[inline(never)]
    pub fn tick(
        &mut self,
        keys: Keys,
        held: Buttons,
        standing: &mut Standing,
        cues: &mut Cues,
    ) -> Option<Destination> {
        let (hero, is_free) = (standing.ledger.hero, self.wolf_x(standing).is_some());
        let direction =
            i16::from(held.contains(Buttons::RIGHT)) - i16::from(held.contains(Buttons::LEFT));
        self.pack.tick(hero, if is_free { direction } else { 0 });
        let x = self.pack.x(hero);
        let sight = self.arrival.map(Arrival::sight).filter(|&sight| sight >= 0).unwrap_or(x);
        let gap = camera_on(sight) - self.camera;
        let moved = (gap / 6 + gap.signum()).clamp(-6, 6);
        self.camera += moved;
        self.weather.tick(moved);
        if !is_free {
            self.welcome(keys, standing, cues);
            return None;
        }
        let station = Station::near(x);
        if core::mem::replace(&mut self.station, station) != station {
            self.is_panel_stale = true;
            station.into_iter().for_each(|_| cues.play(Effect::Step));
        }
        if keys.has(Buttons::C) && !self.pack.is_howling() {
            self.pack.howl();
            cues.play(Effect::Howl);
        }
        if keys.has(Buttons::A | Buttons::START) {
            let destination = station?.visit(standing, cues);
            self.refresh(standing);
            return destination;
        }
        keys.goes_back().then_some(Destination::Title)
    }

    /// Shows the rewards that are new, one by one. A button hurries each.
    #[inline(never)]
    fn welcome(&mut self, keys: Keys, standing: &mut Standing, cues: &mut Cues) {
        let Some(arrival) = &mut self.arrival else {
            let is_new =
                |deed: &&Deed| standing.has_done(deed) && !standing.ledger.seen.has(deed.bit);
            self.arrival = DEEDS.iter().find(is_new).map(|deed| Arrival { deed, ticks: 0 });
            (self.has_news, self.is_panel_stale) = (self.arrival.is_some(), true);
            return;
        };
        let (deed, landing) = (arrival.deed, arrival.landing());
        arrival.ticks = match keys.has(Buttons::ABC | Buttons::START) {
            true if arrival.ticks < landing => landing,
            true => SHOW_TICKS,
            false => arrival.ticks + 1,
        };
        if arrival.ticks == SHOW_TICKS {
            (self.arrival, self.is_panel_stale) = (None, true);
        } else if arrival.ticks == landing {
            standing.ledger.seen.add(deed.bit);
            self.refresh(standing);
            cues.play(if deed.is_shard() { Effect::Crystal } else { Effect::Secret });
            if matches!(deed.prize, Prize::Shard | Prize::Wolf(_)) {
                self.pack.howl();
                cues.jingle(Tune::Item);
            }
        }
    }

    #[inline(never)]
    fn lines(&self, standing: &Standing) -> [Text; 3] {
        let Some(Arrival { deed, .. }) = self.arrival else {
            return stations::lines(self.station, standing);
        };
        let heading = Text::from(if deed.is_shard() { "" } else { "Deed done: " }).then(deed.name);
        let outcome = match deed.is_shard() {
            true if !standing.ledger.seen.has(deed.bit) => "It is coming home".into(),
            true if self.shards == SHARDS => "The Heart is whole. It is spring.".into(),
            true if self.shards == SHARDS_FOR_THE_FINALE => {
                "The trail in the east has thawed!".into()
            }
            true => "The winter loosens its grip".into(),
            false => deed.reward(),
        };
        [heading, outcome, icons!("Ⓐ Go on").into()]
    }

    /// The wolf whose bed the player is at, or the one that has just woken.
    fn speaker(&self, standing: &Standing) -> Option<Hero> {
        match (self.arrival.map(|it| it.deed), self.station) {
            (Some(&Deed { prize: Prize::Wolf(hero), bit, .. }), _) => {
                standing.ledger.seen.has(bit).then_some(hero)
            }
            (None, Some(Station::Wolf(hero))) => Some(hero),
            _ => None,
        }
    }

    #[inline(never)]
    fn write_totals(&self, frame: &mut Frame, standing: &Standing) -> bool {
        let shards =
            Text::from("Shards ").number(self.shards.into()).then("/").number(SHARDS.into());
        let meat = Text::from("Meat ").number(self.meat);
        let percent = Text::default().number(standing.percent()).then("% done");
        let mut line = [b' '; Text::WIDTH];
        for (end, text) in [(shards.as_ref().len(), shards), (25, meat), (Text::WIDTH, percent)] {
            line[end - text.as_ref().len()..end].copy_from_slice(text.as_ref());
        }
        frame.print(Plane::Front, Spot::new(2, 1), &FONT, line)
    }

    #[inline(never)]
    pub fn draw(&mut self, frame: &mut Frame, standing: &Standing, ticks: u16) {
        self.scroll(frame);
        self.frames = self.frames.wrapping_add(1);
        if self.shows_east != (self.camera >= MIDWAY) {
            self.load_end(frame);
        }
        let is_busy = self.catch_up(frame, standing);
        thaw::twinkle(&mut frame.palettes, self.frames.into());
        if let (Some(station), None) = (self.station, self.arrival) {
            self.draw_label(&mut frame.sprites, station, ticks);
        }
        if !is_busy {
            self.pack.pose(frame, standing.ledger.hero, self.frames, ticks);
        }
        self.pack.draw(&mut frame.sprites, standing.ledger.hero, self.camera, ticks);
        self.draw_heart(&mut frame.sprites, standing, ticks);
        self.draw_guests(&mut frame.sprites, ticks);
        self.draw_props(&mut frame.sprites, ticks);
        self.weather.draw(&mut frame.sprites, &art::WEATHER, self.shards, ticks);
    }

    /// Does one of the jobs that are due, so that no frame runs late. Returns whether it was a long one.
    #[inline(never)]
    fn catch_up(&mut self, frame: &mut Frame, standing: &Standing) -> bool {
        if let Some(lines) = &self.worded {
            caption(frame, lines);
            self.worded = None;
        } else if core::mem::take(&mut self.is_fresh) {
            // The tick has had this frame's time.
        } else if core::mem::take(&mut self.is_panel_stale) {
            self.worded = Some(self.lines(standing));
            self.speech.listen_to(self.speaker(standing), standing);
        } else if core::mem::take(&mut self.are_colours_stale) {
            colour(frame, standing, Level::NONE);
        } else if self.are_totals_stale {
            self.are_totals_stale = !self.write_totals(frame, standing);
        } else {
            self.speech.draw(frame);
            return false;
        }
        true
    }

    /// The sky stands still, and the woods pass more slowly than the camp.
    fn scroll(&self, frame: &mut Frame) {
        const FAR_WOODS: u8 = (176 - BACKDROP_TOP) as u8;
        const NEAR_WOODS: u8 = FAR_WOODS + 16;
        let (front, back) = (Point::new(self.camera, 0), Point::new(0, BACKDROP_TOP));
        if let Some(mut lines) = frame.scroll_lines(front, back) {
            lines.front.band(0..8 * TOP_ROW, 0);
            lines.back.band(FAR_WOODS..NEAR_WOODS, self.camera / 4);
            lines.back.band(NEAR_WOODS..NEAR_WOODS + 24, self.camera / 2);
        }
    }

    #[inline(never)]
    fn draw_label(&self, sprites: &mut SpriteList, station: Station, ticks: u16) {
        let (label, place) = (station.label(), station.place());
        let width = 8 * label.len() as i16;
        let left = (place.x - self.camera - width / 2).clamp(16, SCREEN_WIDTH - 16 - width);
        for (x, letter) in (left..).step_by(8).zip(label.bytes()) {
            let at = Point::new(x, place.y - 4 + sway(ticks / 4) / 2);
            sprites.push(at, panel::glyph_sprite(art::GOLD_FONT.glyph(letter)));
        }
    }

    #[inline(never)]
    fn draw_heart(&self, sprites: &mut SpriteList, standing: &Standing, ticks: u16) {
        const GLINTS: [Point; 4] =
            [Point::new(-16, -16), Point::new(6, 12), Point::new(20, -12), Point::new(-6, 0)];
        let middle = HEART.offset(-self.camera, sway(ticks / 8));
        let glint = |sprites: &mut SpriteList, age: u16, at: Point| {
            if age / 5 < u16::from(art::GLINT.pictures) {
                show(sprites, &art::GLINT, age / 5, at, false);
            }
        };
        match self.arrival.filter(|arrival| arrival.deed.is_shard()) {
            Some(Arrival { deed, ticks }) if ticks < FALL_TICKS => {
                let left = i16::from(FALL_TICKS - ticks);
                let at = middle.offset(left * sway(u16::from(ticks) / 3) / 4, -left * left / 32);
                heart::draw_shard(sprites, deed.bit, at);
            }
            Some(Arrival { ticks, .. }) => {
                let age = u16::from(ticks - FALL_TICKS);
                let reach = 8 + age as i16 / 2;
                for turn in (0..16).step_by(2).filter(|_| age < 40) {
                    glint(
                        sprites,
                        age / 2,
                        middle.offset(reach * sway(turn) / 2, reach * sway(turn + 4) / 2),
                    );
                }
            }
            None if self.shards > 0 => {
                let Point { x, y } = GLINTS[usize::from(ticks / 64 % 4)];
                glint(sprites, ticks % 64, middle.offset(x, y));
            }
            None => {}
        }
        heart::draw(sprites, &standing.ledger.seen, middle);
    }

    #[inline(never)]
    fn draw_guests(&self, sprites: &mut SpriteList, ticks: u16) {
        for (row, guest) in GUESTS.iter().enumerate().filter(|it| self.guests >> it.0 & 1 != 0) {
            let home = guest.home.offset(-self.camera - 8, -8);
            if !(-guest.roams - 16..SCREEN_WIDTH + guest.roams).contains(&home.x) {
                continue;
            }
            let time = ticks.wrapping_add(77 * row as u16);
            // To and fro, at half a pixel a tick.
            let along = (time / 2).checked_rem(4 * guest.roams as u16).unwrap_or_default() as i16;
            let x = guest.roams - (along - 2 * guest.roams).abs();
            let (is_flying, is_still) = (guest.home.y < BEDS - 16, guest.roams == 0);
            let at = home.offset(x, if is_flying && !is_still { sway(time / 4) } else { 0 });
            let picture = if is_still { time / 32 } else { time / 8 } & 1;
            if let Some(sheet) = guest_sheet(row) {
                sprites.push(at, sheet.picture(picture).mirrored(along > 2 * guest.roams));
            }
        }
    }

    #[inline(never)]
    fn draw_props(&self, sprites: &mut SpriteList, ticks: u16) {
        let seen = |x: i16, y: i16| Point::new(x - self.camera, y);
        show(sprites, &art::FIRE, ticks / 6 % 4, seen(FIRE.x, FIRE.y), false);
        for risen in [ticks / 2 % 32, (ticks / 2 + 19) % 32] {
            prop(
                sprites,
                EMBER,
                seen(FIRE.x + sway(risen + ticks / 64), FIRE.y - 14 - risen as i16),
            );
        }
        if self.shards < SHARDS_FOR_THE_FINALE {
            art::ICE.draw(sprites, 0, seen(GATE.x, GATE.y), false);
        }
        for (x, _) in HOOKS.into_iter().filter(|&(_, meat)| self.meat >= meat) {
            prop(sprites, HAUNCH, seen(x, HOOK_LINE));
        }
        let mut kind = 0;
        for &x in FLOWERS.iter().take(2 * usize::from(self.shards)) {
            kind = if kind == 2 { 0 } else { kind + 1 };
            if (0..SCREEN_WIDTH + 8).contains(&(x + 4 - self.camera)) {
                prop(sprites, kind, seen(x, FLOWER_LINE + (x & 3)));
            }
        }
    }
}
