//! The four rows at the top, of which a television may hide the first.
//! Each part is drawn again only when what it shows has changed.

use super::{HUD_ROWS, icons, minimap};
use crate::ui::icons;
use crate::{
    art::{common::PANEL_FONT, den as art},
    den::{
        floor::Purpose,
        game::{Game, News},
        items::{ItemId, SYNERGIES},
        pack::Stock,
    },
    ui::panel,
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
    ["THE ROOTS 1", "THE ROOTS 2", "THE BARROW 1", "THE BARROW 2", "THE RIME 1", "THE RIME 2"];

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
        let boss = game.boss().map_or(0, |boss| boss.health.max(1));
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
    icons::show(id, art::BADGE_SPACE.home, 0, HELD, frame);
    let beside = Spot { column: HELD.column + 2, ..HELD };
    panel::print(&mut frame.window, beside, icons!("Ⓒ"));
    let needed = id.item().charge;
    let pip = |room| if room < needed { PIP + u16::from(room < game.pack.charge) } else { BLANK };
    frame.window.put(Spot { row: HELD.row + 1, ..beside }, (0..6).map(pip).map(piece));
}

#[inline(never)]
fn draw_news(game: &Game, window: &mut Window) {
    let floor = FLOOR_NAMES[usize::from(game.pack.floor - 1)];
    let (title, line) = match (game.boss(), game.news) {
        (Some(boss), _) => (boss.breed.nature().title, ""),
        (_, News::Item(id)) => (id.item().name, id.item().says),
        (_, News::Synergy(index)) => {
            (SYNERGIES[usize::from(index)].name, SYNERGIES[usize::from(index)].says)
        }
        (_, News::NeedKey) => ("LOCKED", "IT TAKES A KEY"),
        (_, News::CubJoined) => ("THE CUB", "A HIT ONLY DAZES IT"),
        (_, News::Room(Purpose::Start)) if game.pack.floor == 1 => {
            (floor, icons!("HOLD Ⓑ TO SPIT   Ⓐ BOMB"))
        }
        (_, News::Room(Purpose::Shop)) => ("SHOP", "STEP ON A WARE TO BUY IT"),
        (_, News::Room(Purpose::Secret)) => ("SECRET ROOM", floor),
        (_, News::Room(Purpose::Sacrifice)) => ("ALTAR", "A HEART FOR EACH OF 3 GIFTS"),
        (_, News::Room(Purpose::Curse)) => ("CURSED ROOM", "ITS THORNS BITE ONLY ONCE"),
        (_, News::Room(Purpose::Gambling)) => ("IDOL", "STEP ON IT TO BET A COIN"),
        (_, News::Room(Purpose::Vault)) => ("THE VAULT", "WIN AN ITEM OR LOSE A HEART"),
        (_, News::Room(Purpose::Skirmish)) => ("SKIRMISH", "WIN AN ITEM OR LOSE A HEART"),
        (_, News::Room(Purpose::Start)) => (floor, ""),
        _ => ("", floor),
    };
    window.fill(TITLE, TITLE_WIDTH, 1, piece(BLANK));
    let column = TITLE.column + TITLE_WIDTH.saturating_sub(title.len() as u8);
    window.print(Spot { column, ..TITLE }, &PANEL_FONT, title);
    window.fill(LINE, LINE_WIDTH, 1, art::SMALL_FONT.first);
    let column = LINE.column + (LINE_WIDTH - 1).saturating_sub(line.len() as u8);
    panel::write(window, Spot { column, ..LINE }, &art::SMALL_FONT, line.as_bytes());
}

#[inline(never)]
fn draw_boss_bar(game: &Game, window: &mut Window) {
    let Some(boss) = game.boss() else { return };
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
