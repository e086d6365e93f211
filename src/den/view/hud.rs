//! The four rows at the top, of which a television may hide the first.
//! Each part is drawn again only when what it shows has changed.

use super::{HUD_ROWS, icons, minimap};
use crate::ui::icons;
use crate::{
    art::{common::PANEL_FONT, den as art},
    den::{
        floor::Purpose,
        foes::{Foe, Traits},
        game::{Game, Lesson, News},
        items::{ItemId, SYNERGIES, Style},
        pack::Stock,
        winter::Winter,
    },
    outfit::Hero,
    ui::{Text, panel},
};
use rimekit::gfx::{Cell, Frame, SCREEN_COLUMNS, Spot, Window, text};

/// Places in `hud.png`.
const BLANK: u16 = 0;
pub const HEART: u16 = 1;
const COIN: u16 = 4;
const BAR: u16 = 7;
const SKULL: u16 = 10;
pub const PIP: u16 = 11;
const SOCKET: u16 = 13;
const SHARD: u16 = 14;

const HEARTS: Spot = Spot::new(2, 1);
const HEARTS_IN_A_ROW: u8 = 6;
const HELD: Spot = Spot::new(8, 1);
const STOCKS: Spot = Spot::new(12, 1);
const SCORE: Spot = Spot::new(25, 1);
const TITLE: Spot = Spot::new(16, 2);
const TITLE_WIDTH: u8 = 14;
const LINE: Spot = Spot::new(2, 3);
const LINE_WIDTH: u8 = 29;
const MAP: Spot = Spot::new(31, 1);
const BAR_CELLS: i16 = 27;
pub const FLOOR_NAMES: [&str; 6] =
    ["The Roots 1", "The Roots 2", "The Barrow 1", "The Barrow 2", "The Rime 1", "The Rime 2"];

pub const fn piece(index: u16) -> Cell {
    art::HUD.first.after(index)
}

#[derive(Debug, Default)]
pub struct Hud {
    hearts: (u8, u8),
    stocks: Option<[Stock; 3]>,
    score: Option<u16>,
    held: (Option<ItemId>, u8),
    news: Option<News>,
    /// The health of the boss, when its bar is on show.
    boss: i16,
}

impl Hud {
    /// Draws the empty HUD.
    pub fn new(window: &mut Window) -> Self {
        draw_frame(window);
        Self::default()
    }

    /// Draws one part that is out of date, and returns whether there was one.
    #[inline(never)]
    pub fn update(&mut self, game: &Game, frame: &mut Frame) -> bool {
        let (pack, window) = (&game.pack, &mut frame.window);
        let (hearts, stocks) =
            ((pack.health, game.build.full_health()), [pack.coins, pack.bombs, pack.keys]);
        let boss = on_the_bar(game).map_or(0, |boss| boss.health.max(1));
        if self.hearts != hearts {
            self.hearts = hearts;
            draw_hearts(hearts, window);
        } else if self.stocks != Some(stocks) {
            self.stocks = Some(stocks);
            draw_stocks(stocks, window);
        } else if self.news != Some(game.news) || (self.boss > 0) != (boss > 0) {
            (self.news, self.boss) = (Some(game.news), if boss > 0 { i16::MAX } else { 0 });
            draw_news(game, window);
        } else if self.boss != boss {
            self.boss = boss;
            draw_boss_bar(game, window);
        } else if self.score != Some(pack.score) {
            self.score = Some(pack.score);
            let after = window.print(SCORE, &PANEL_FONT, text::decimal::<4>(pack.score, b'0'));
            window.put(after, [piece(SHARD)]);
        } else if self.held != (pack.held, pack.charge) {
            self.held = (pack.held, pack.charge);
            draw_held(game, frame);
        } else {
            return false;
        }
        true
    }
}

#[inline(never)]
fn draw_frame(window: &mut Window) {
    panel::top(window, 0);
    panel::body(window, 1..HUD_ROWS);
    window.fill(Spot::new(1, LINE.row), SCREEN_COLUMNS - 2, 1, art::SMALL_FONT.first);
    for half in 0..2 {
        let corner = piece(SOCKET).flipped(half == 1);
        window.put(Spot { row: HELD.row + half, ..HELD }, [corner, corner.mirrored(true)]);
    }
    let first = piece(BLANK).showing(art::MINIMAP.home);
    for row in 0..minimap::ROWS {
        let tiles = (row * minimap::COLUMNS..).take(minimap::COLUMNS.into());
        window.put(Spot { row: MAP.row + row, ..MAP }, tiles.map(|tile| first.after(tile.into())));
    }
}

#[inline(never)]
fn draw_hearts((health, full): (u8, u8), window: &mut Window) {
    let heart = |halves: u8| {
        if halves >= full {
            BLANK
        } else {
            HEART + 2 - u16::from(health.saturating_sub(halves).min(2))
        }
    };
    for row in 0..2 {
        let hearts = (0..HEARTS_IN_A_ROW).map(|place| heart((row * HEARTS_IN_A_ROW + place) * 2));
        window.put(Spot { row: HEARTS.row + row, ..HEARTS }, hearts.map(piece));
    }
}

#[inline(never)]
fn draw_stocks(stocks: [Stock; 3], window: &mut Window) {
    for (index, Stock(count)) in (0..).zip(stocks) {
        let [tens, units] = text::decimal(count.into(), b'0').map(|digit| PANEL_FONT.glyph(digit));
        let at = Spot { column: STOCKS.column + 4 * index, ..STOCKS };
        window.put(at, [piece(COIN + u16::from(index)), tens, units]);
    }
}

/// The item that C uses, with a pip for each room of its charge.
#[inline(never)]
fn draw_held(game: &Game, frame: &mut Frame) {
    let Some(id) = game.pack.held else { return };
    icons::show(&[(id, HELD)], art::HELD_SPACE.home, 0, frame);
    let beside = Spot { column: HELD.column + 2, ..HELD };
    panel::print(&mut frame.window, beside, icons!("Ⓒ"));
    let needed = id.item().charge;
    let pip = |room| if room < needed { PIP + u16::from(room < game.pack.charge) } else { BLANK };
    frame.window.put(Spot { row: HELD.row + 1, ..beside }, (0..6).map(pip).map(piece));
}

/// The boss or mini-boss whose health is on show. The bar shares its row with the news, and
/// gives way to what must be read in a fight.
fn on_the_bar(game: &Game) -> Option<&Foe> {
    let reading = matches!(game.news, News::Foe(_) | News::CubDown | News::Fled | News::Wary);
    game.master().filter(|_| !reading)
}

const fn lesson(lesson: Lesson) -> (&'static str, &'static str) {
    match lesson {
        Lesson::Spit => ("", icons!("Hold Ⓑ to fight, Ⓒ to pounce")),
        Lesson::Pounce => ("Pounce", icons!("Tap Ⓒ to leap through harm")),
        Lesson::UseItem => ("Item ready", icons!("Hold Ⓒ to use it")),
        Lesson::Bomb => ("Bomb", icons!("Ⓐ drops one. Stand clear")),
        Lesson::Roots => ("Roots", icons!("Tap Ⓒ to tear free")),
        Lesson::Darkness => ("Darkness", "Touch a brazier to light it"),
        Lesson::Ice => ("Ice", "Turn early, or pounce"),
        Lesson::Choice => ("A choice", "Take one, and the other goes"),
    }
}

const fn room(purpose: Purpose) -> (&'static str, &'static str) {
    match purpose {
        Purpose::Start | Purpose::Fight | Purpose::Boss | Purpose::MiniBoss => ("", ""),
        Purpose::Treasure => ("Treasure", ""),
        Purpose::Shop => ("Shop", "Stay on a ware to buy it"),
        Purpose::Secret => ("Secret room", ""),
        Purpose::Sacrifice => ("Altar", "A heart for each of 3 gifts"),
        Purpose::Curse => ("Cursed room", "Its thorns bite only once"),
        Purpose::Gambling => ("Idol", "Step on it to bet 2 coins"),
        Purpose::Vault => ("The Vault", "Win an item or lose a heart"),
        Purpose::Skirmish => ("Skirmish", "Win a prize or lose a heart"),
    }
}

#[inline(never)]
fn draw_news(game: &Game, window: &mut Window) {
    let (title, line) = match game.news {
        News::Item(id) => (id.item().name, id.item().says),
        News::Synergy(index) => {
            (SYNERGIES[usize::from(index)].name, SYNERGIES[usize::from(index)].says)
        }
        News::Foe(breed) => (breed.nature().title, breed.nature().hint),
        News::Lesson(which) => lesson(which),
        News::Room(Purpose::Start) if game.pack.hero != Hero::Sleet && game.pack.floor == 1 => {
            (game.pack.hero.name(), Style::of(game.pack.hero).says)
        }
        News::Room(Purpose::Start) if game.pack.winter != Winter::First => {
            ("", game.pack.winter.rule())
        }
        News::Room(purpose) => room(purpose),
        News::NeedKey => ("Locked", "It takes a key"),
        News::LockedChest => ("Locked chest", "Stay on it to spend a key"),
        News::PrizeLeft => ("Prize left", "Stay here to go without it"),
        News::CubJoined => ("The cub", "It has three hearts"),
        News::CubDown => ("Cub down", "Stand by it to revive it"),
        News::Fled => ("Begun again", "Tougher foes, fewer spoils"),
        News::Wary => ("Keep moving", "Nothing hurts it till you do"),
        News::None => ("", ""),
    };
    let (title, line) = match on_the_bar(game) {
        Some(foe) if foe.is(Traits::MINI_BOSS) => {
            (Text::from("Elder ").then(foe.breed.nature().title), "")
        }
        Some(boss) => (Text::from(boss.breed.nature().title), ""),
        None if title.is_empty() => {
            (Text::from(FLOOR_NAMES[usize::from(game.pack.floor - 1)]), line)
        }
        None => (Text::from(title), line),
    };
    let title = title.as_ref().get(..TITLE_WIDTH.into()).unwrap_or(title.as_ref());
    window.fill(TITLE, TITLE_WIDTH, 1, piece(BLANK));
    let column = TITLE.column + TITLE_WIDTH.saturating_sub(title.len() as u8);
    window.print(Spot { column, ..TITLE }, &PANEL_FONT, title);
    debug_assert!(line.len() <= usize::from(LINE_WIDTH), "`{line}` runs into the map");
    window.fill(LINE, LINE_WIDTH, 1, art::SMALL_FONT.first);
    let column = LINE.column + (LINE_WIDTH - 1).saturating_sub(line.len() as u8);
    panel::write(window, Spot { column, ..LINE }, &art::SMALL_FONT, line.as_bytes());
}

#[inline(never)]
fn draw_boss_bar(game: &Game, window: &mut Window) {
    let Some(boss) = on_the_bar(game) else { return };
    let halves = (i32::from(boss.health.max(0)) * i32::from(2 * BAR_CELLS)
        / i32::from(boss.full_health)) as u8
        + 1;
    let after = window.put(LINE, [piece(SKULL)]);
    window.fill(after, BAR_CELLS as u8, 1, piece(BAR));
    window.fill(after, (halves / 2).min(BAR_CELLS as u8), 1, piece(BAR + 2));
    if halves & 1 != 0 && halves / 2 < BAR_CELLS as u8 {
        window.put(Spot { column: after.column + halves / 2, ..after }, [piece(BAR + 1)]);
    }
}
