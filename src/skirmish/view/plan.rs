//! The forecast on the field: a line from each fighter to the one that it will strike, or a word
//! for what it will do instead.

use super::{
    canvas::{COLUMNS, Canvas},
    line::Sign,
    marks::CLASH,
};
use crate::{
    art::skirmish::{EFFECTS, LABELS},
    skirmish::{
        Play,
        rules::{
            FIGHTERS, Id, Manner, Side, Turn,
            tables::{Aim, Goal, Kind},
        },
    },
    ui::panel::glyph_sprite,
};
use heapless::Vec;
use rimekit::gfx::{Point, Sprite, SpriteList};

/// Where each side's lines begin and end.
const EDGES: [i16; 2] = [COLUMNS.start as i16 * 8, COLUMNS.end as i16 * 8];
/// The pack's lines run this far above the fighters' middles, and the foes' as far below.
const LANE: i16 = 3;
/// Colours of the cast's palette.
const DIM_BLUE: u8 = 3;
const GREY: u8 = 4;
const RED: u8 = 8;
const GOLD: u8 = 10;
const BLUE: u8 = 14;

/// The pictures of `labels.png`. The foes' follow the pack's.
#[derive(Clone, Copy)]
enum Label {
    HitsAll,
    TauntsAll,
    Heals,
    Shields,
    Buffs,
    WindsUp,
    Stopped,
    Calls,
}

const PACK_LABELS: u16 = Label::Calls as u16;
const CALLER: u16 = 2 * PACK_LABELS + 1;

#[derive(Debug, Default)]
pub struct Plan {
    pub canvas: Canvas,
    /// Arrowheads and words, and the blades of three engagements.
    marks: Vec<(Point, Sprite), { FIGHTERS + 4 }, u8>,
}

/// What a turn does, if that is not to reach one enemy.
fn label(turn: Turn) -> Option<Label> {
    let ability = turn.ability.get();
    Some(match (turn.manner, ability.kind) {
        (Manner::Stunned, _) => Label::Stopped,
        (Manner::WindUp, _) => Label::WindsUp,
        _ if ability.aim == Aim::Foe => return None,
        (_, Kind::Melee | Kind::Shot | Kind::Area) => Label::HitsAll,
        (_, Kind::Taunt) => Label::TauntsAll,
        (_, Kind::Heal) => Label::Heals,
        (_, Kind::Shield) => Label::Shields,
        (_, Kind::Buff | Kind::Passive) => Label::Buffs,
        (_, Kind::Summon | Kind::Call) => Label::Calls,
    })
}

impl Plan {
    pub fn clear(&mut self) {
        self.marks.clear();
    }

    /// Takes in a finished forecast. The wolf under the cursor has its line on top of the others.
    #[inline(never)]
    pub fn make(&mut self, play: &Play) {
        self.clear();
        self.canvas.begin();
        let wolf = play.order_menu.wolf;
        if let Some(wolf) = wolf {
            for foe in play.battle[wolf].engaged() {
                let ends = [wolf, foe].map(|id| play.field[id].level());
                self.canvas.add(ends, GREY, true);
                let at = Point::new((EDGES[0] + 3 * EDGES[1]) / 4, (ends[0] + 3 * ends[1]) / 4);
                self.mark(EFFECTS.place(CLASH, at, false));
            }
        }
        if play.battle.goal == Goal::Caller {
            let caller = &play.field[Id::FIRST_FOE];
            self.mark(LABELS.place(CALLER, caller.middle().offset(-28, -14), false));
        }
        for id in Id::all().filter(|&id| Some(id) != wolf && id != Id::CUB).chain(wolf) {
            if play.battle[id].stands() {
                self.add(play, id, Some(id) == wolf);
            }
        }
    }

    #[inline(never)]
    fn add(&mut self, play: &Play, id: Id, is_chosen: bool) {
        let (prospect, is_foe) = (play.forecast.prospect(id), id.side() == Side::Foes);
        let lane = if is_foe { LANE } else { -LANE };
        let y = play.field[id].level() + lane;
        let word = match prospect.turn {
            Some(turn) => label(turn),
            None if prospect.falls || play.forecast.future().outcome().is_some() => return,
            None => Some(Label::Stopped),
        };
        if let Some(word) = word {
            let x = if is_foe { EDGES[1] - 30 } else { EDGES[0] - 2 };
            let picture = word as u16 + if is_foe { PACK_LABELS } else { 0 };
            self.mark(LABELS.place(picture, Point::new(x, y + lane / 3), false));
        } else if let Some(turn) = prospect.turn {
            let end = play.field[turn.target].level() + lane;
            let (ends, colour, head, x) = match (is_foe, is_chosen) {
                (true, _) => ([end, y], RED, Sign::RedHead, EDGES[0] - 7),
                (_, true) => ([y, end], GOLD, Sign::GoldHead, EDGES[1] - 1),
                _ if play.order_menu.wolf.is_some() => {
                    ([y, end], DIM_BLUE, Sign::BlueHead, EDGES[1] - 1)
                }
                _ => ([y, end], BLUE, Sign::BlueHead, EDGES[1] - 1),
            };
            self.canvas.add(ends, colour, !turn.ability.get().kind.harms());
            self.mark((Point::new(x, end - 4), glyph_sprite(head.cell())));
        }
    }

    #[inline(never)]
    fn mark(&mut self, mark: (Point, Sprite)) {
        self.marks.push(mark).ok();
    }

    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList) {
        sprites.extend(self.marks.iter().rev().copied());
    }
}
