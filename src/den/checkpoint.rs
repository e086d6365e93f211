//! The game in progress on the cartridge: all of it as it was at the last door or in the last quiet
//! moment, and the hearts that it has lost since.

use super::{
    floor::{Plot, RoomId},
    game::{Entrance, Game, Loot, Prize, Visit},
    items::{ITEMS, ItemId},
    pack::{CUB_HEALTH, Marks, Pack},
    space::{Side, Vector},
};
use crate::save::{self, Saves};
use rimekit::save::{Reader, Stored, Writer};

const DRAFT_BYTES: usize = save::DEN_GAME_BYTES as usize;
const ROOMS_A_STEP: usize = 4;
/// The most frames that the first step is put off in a row. After that it takes any even tick.
const LONGEST_WAIT: u8 = 48;
/// The most bytes that one room takes, and the least.
const FULL_ROOM: usize = 17 + 8 * 8;
const BARE_ROOM: usize = 3;
/// Every prize but an item, in the order of their numbers in a save.
const PRIZES: [Prize; 9] = [
    Prize::Coin,
    Prize::Purse,
    Prize::Heart,
    Prize::HalfHeart,
    Prize::Key,
    Prize::Bomb,
    Prize::Chest,
    Prize::LockedChest,
    Prize::Shard,
];
/// The number of an item, whose name follows; also the mask of every prize's number.
const ITEM: u8 = 0x3F;
const PAIRED: u8 = 0x80;

/// What a fight costs. A room that is begun again has its hearts on the floor again, and its
/// foes to feed on, so healing since the checkpoint is left out, unless it cost the held item's charge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wounds {
    health: u8,
    cub_health: u8,
    revived: bool,
    warded: bool,
    /// Once a fight is under way: the fewest coins and bombs, and the least charge, that it has left.
    stocks: Option<[u8; 3]>,
}

rimekit::stored!(Wounds { health, cub_health, revived, warded, stocks });

impl Wounds {
    pub const fn of(pack: &Pack) -> Self {
        Self {
            health: pack.health,
            cub_health: pack.cub_health,
            revived: pack.marks.contains(Marks::REVIVED),
            warded: pack.marks.contains(Marks::WARDED),
            stocks: if pack.marks.contains(Marks::FIGHTING) {
                Some([pack.coins.0, pack.bombs.0, pack.charge])
            } else {
                None
            },
        }
    }

    /// The worse of these, less a `dose` of half hearts, and the pack's.
    #[must_use]
    pub fn deepened(self, pack: &Pack, dose: u8) -> Self {
        let now = Self::of(pack);
        Self {
            health: if now.revived == self.revived {
                self.health.saturating_add(dose).min(now.health)
            } else {
                now.health
            },
            cub_health: self.cub_health.saturating_add(dose).min(now.cub_health),
            revived: now.revived,
            warded: self.warded && now.warded,
            stocks: match (self.stocks, now.stocks) {
                (Some([coins, bombs, charge]), Some(now)) => {
                    Some([coins.min(now[0]), bombs.min(now[1]), charge.min(now[2])])
                }
                (before, now) => before.or(now),
            },
        }
    }

    pub fn inflict(self, pack: &mut Pack) {
        (pack.health, pack.cub_health) = (self.health, self.cub_health.min(CUB_HEALTH));
        pack.marks.set(Marks::REVIVED, self.revived);
        pack.marks.set(Marks::WARDED, self.warded);
        if let Some([coins, bombs, charge]) = self.stocks {
            pack.marks |= Marks::FIGHTING;
            (pack.coins.0, pack.bombs.0) = (pack.coins.0.min(coins), pack.bombs.0.min(bombs));
            pack.charge = pack.charge.min(charge);
        }
    }
}

impl Stored for Loot {
    fn write(&self, to: &mut Writer) {
        let number =
            PRIZES.iter().position(|&prize| prize == self.prize).map_or(ITEM, |at| at as u8);
        to.put(&(self.at.x, self.at.y, self.price, number | if self.paired { PAIRED } else { 0 }));
        if let Prize::Item(id) = self.prize {
            to.put(&id);
        }
    }

    /// An item that the table no longer has is a heart.
    fn read(from: &mut Reader) -> Self {
        let (x, y, price, number): (i16, i16, u8, u8) = from.get();
        let prize = PRIZES.get(usize::from(number & ITEM)).copied().unwrap_or_else(|| {
            let id: ItemId = from.get();
            if usize::from(id.0) < ITEMS.len() { Prize::Item(id) } else { Prize::Heart }
        });
        let at = Vector::new(x & 0x1FFF, y & 0x1FFF);
        Self { price, paired: number & PAIRED != 0, shunned: true, ..Self::new(prize, at) }
    }
}

/// With no space to spare, a room's ruins and loot are left out.
#[inline(never)]
fn write_visit(visit: &Visit, has_space: bool, to: &mut Writer) {
    let ruined = has_space && visit.ruins != [0; _];
    let flags = [visit.entered, visit.cleared, visit.seen, visit.unsealed, ruined];
    to.put(&flags.iter().fold(0, |bits, &flag| bits + bits + u8::from(flag)));
    to.put(&visit.uses);
    if ruined {
        to.put(&visit.ruins);
    }
    if has_space { to.put(&visit.loot) } else { to.put(&0u8) }
}

fn read_visit(visit: &mut Visit, from: &mut Reader) {
    let bits: u8 = from.get();
    let [entered, cleared, seen, unsealed, ruined] = [16, 8, 4, 2, 1].map(|bit| bits & bit != 0);
    (visit.entered, visit.cleared, visit.seen, visit.unsealed) = (entered, cleared, seen, unsealed);
    visit.uses = from.get::<u8>().min(u8::MAX - 1);
    if ruined {
        visit.ruins = from.get();
    }
    visit.loot = from.get();
}

/// Saves a game that has yet to begin its floor.
#[inline(never)]
pub fn write_pack(pack: &Pack, saves: &mut Saves) {
    saves.set(save::DEN_GAME, pack);
    saves.clear(save::DEN_HEARTS);
}

/// A checkpoint that is being put together. A late game's takes most of a frame, so in play it is
/// made a step at a time, and begun again if the game changes meanwhile.
#[derive(Clone, Debug)]
pub struct Draft {
    bytes: [u8; DRAFT_BYTES],
    length: usize,
    /// The next step, while there is one: the pack, and then a few rooms in each.
    step: Option<u8>,
    /// The hearts of the pack that it has.
    wounds: Option<Wounds>,
    /// Frames for which its first step has been put off.
    waited: u8,
}

impl Default for Draft {
    #[inline(always)]
    fn default() -> Self {
        Self { bytes: [0; _], length: 0, step: None, wounds: None, waited: 0 }
    }
}

impl Draft {
    pub const fn begin(&mut self) {
        (self.length, self.step) = (0, Some(0));
    }

    pub const fn is_open(&self) -> bool {
        self.step.is_some()
    }

    /// Whether the next step should be put off. The first names every item, which takes a quarter of
    /// a late game's frame, and so it waits a while for the wolves' shots to end.
    pub fn waits(&mut self, game: &Game) -> bool {
        let is_dear = self.step == Some(0) && game.arena.hit_stop == 0 && game.shots.len() > 6;
        self.waited = if is_dear { self.waited.saturating_add(1) } else { 0 };
        is_dear && (self.waited < LONGEST_WAIT || game.ticks & 1 == 0)
    }

    /// Does one step. After the last it saves the checkpoint, and returns the hearts in it. A room
    /// that has foes will be begun again.
    #[inline(never)]
    pub fn advance(&mut self, game: &mut Game, saves: &mut Saves) -> Option<Wounds> {
        let step = self.step?;
        let to = &mut Writer::new(&mut self.bytes[self.length..]);
        let rooms = game.floor.rooms.len();
        if step == 0 {
            let Entrance { room, plot, through } = game.entrance;
            game.stow_loot();
            to.put(&game.pack);
            to.put(&(game.fingerprint, room.0, plot.0, through.map(|side| side as u8)));
            self.wounds = Some(Wounds::of(&game.pack));
        } else if let Some(visits) =
            game.visits.0[..rooms].chunks(ROOMS_A_STEP).nth(usize::from(step - 1))
        {
            for visit in visits {
                // Space is kept for the room with the shard, without which the game cannot be won.
                let has_space = to.room() >= 2 * FULL_ROOM + BARE_ROOM * rooms
                    || visit.loot.iter().any(|loot| loot.prize == Prize::Shard);
                write_visit(visit, has_space, to);
            }
        } else {
            saves.set_bytes(save::DEN_GAME, &self.bytes[..self.length]);
            saves.clear(save::DEN_HEARTS);
            self.step = None;
            return self.wounds;
        }
        (self.length, self.step) = (DRAFT_BYTES - to.room(), Some(step + 1));
        None
    }

    /// Makes and saves a whole checkpoint at once.
    pub fn write(&mut self, game: &mut Game, saves: &mut Saves) {
        self.begin();
        while self.advance(game, saves).is_none() {}
    }
}

/// Makes the floor of `game.pack`, and goes on where the save has it: or at its start, if the save
/// has none that fits.
#[inline(never)]
pub fn resume(game: &mut Game, saves: &Saves) {
    let pack = game.pack;
    game.make_floor(&pack);
    let mut from = Reader::new(saves.bytes(save::DEN_GAME));
    let (_, (floor, room, plot, through)): (Pack, (u16, u8, u8, Option<u8>)) = from.get();
    let rooms = game.floor.rooms.len();
    if floor == game.fingerprint && usize::from(room) < rooms {
        game.visits.0[..rooms].iter_mut().for_each(|visit| read_visit(visit, &mut from));
        let through = through.map(Side::from_bits);
        game.enter(Entrance { room: RoomId(room), plot: Plot(plot), through });
        game.fled = pack.marks.contains(Marks::FIGHTING);
    } else {
        game.pack.cub_health = CUB_HEALTH;
        game.pack.marks -= Marks::IN_TRIAL;
        game.enter(Entrance::START);
    }
    game.settle();
}
