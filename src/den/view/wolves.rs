//! The wolf and the cub, whose pictures are streamed.

use super::{
    Lens,
    charms::Charms,
    hud::HEART,
    things::{place, sprite_of},
};
use crate::{
    art::den as art,
    den::{
        game::{Activity, DYING, Departure, Game, NUZZLING},
        items::Powers,
        pack::{CUB_HEALTH, Marks},
        shots::Look,
        space::Vector,
        wolf::Wolf,
    },
    outfit::Fur,
    ui::fur::{Dyeing, FurStream},
};
use rimekit::gfx::{Frame, Point, Stream};

/// From a wolf's middle down to its feet.
const FEET: i16 = 4;
/// Where each clip starts among a wolf's poses. The first three have five facings.
const SPIT: usize = 5;
const TROT: usize = 10;
const HOLD: usize = 40;
const FAINT: usize = 41;
/// Five facings. The cub has none, and nor has a mod that lists the poses of 0.1.0.
const POUNCE: usize = 44;
/// How high a pounce is, by the ticks that are left of it.
const POUNCE_ARC: [u8; 16] = [0, 1, 3, 5, 6, 7, 7, 7, 6, 5, 4, 3, 1, 0, 0, 0];

#[derive(Debug)]
pub struct Wolves {
    wolf: FurStream,
    dyeing: Dyeing,
    cub: Stream,
    shadows: [Stream; 2],
    /// A reeling wolf is hidden while its count has all of these bits.
    blink: u8,
    pub charms: Charms,
    /// Whether this frame has no time for a new pose.
    pub keeps_pose: bool,
}

impl Default for Wolves {
    fn default() -> Self {
        Self::in_fur(Fur::Ice, false)
    }
}

/// Which of the baked facings shows each eighth of a turn from east, and whether mirrored.
fn facing(wolf: &Wolf) -> (usize, bool) {
    static BAKED: [u8; 8] = [2, 1, 0, 1, 2, 3, 4, 3];
    let eighth = wolf.facing & 7;
    (BAKED[usize::from(eighth)].into(), (3..=5).contains(&eighth))
}

fn feet(wolf: &Wolf, index: usize, lens: Lens, unseen: Vector) -> Point {
    lens.show(if index == 0 { wolf.at - unseen } else { wolf.at }).offset(0, FEET)
}

impl Wolves {
    #[inline(always)]
    pub fn in_fur(fur: Fur, reduced_flashing: bool) -> Self {
        Self {
            wolf: FurStream::new(art::WOLF[0].first, fur),
            dyeing: Dyeing::default(),
            cub: art::CUB[0],
            shadows: art::SHADE,
            charms: Charms::default(),
            keeps_pose: false,
            blink: if reduced_flashing { 24 } else { 6 },
        }
    }

    #[inline(never)]
    pub fn draw(&mut self, game: &Game, lens: Lens, unseen: Vector, frame: &mut Frame) {
        let flies = game.build.powers.contains(Powers::FLIGHT);
        let hover = if flies { 4 + (game.ticks >> 4 & 1) as i16 } else { 0 };
        let lens = Lens(lens.0.offset(0, -hover));
        self.draw_one::<0>(game, lens, unseen, frame);
        self.draw_one::<1>(game, lens, unseen, frame);
    }

    #[inline(always)]
    fn draw_one<const INDEX: usize>(
        &mut self,
        game: &Game,
        lens: Lens,
        unseen: Vector,
        frame: &mut Frame,
    ) {
        let Some(wolf) = game.wolves.get(INDEX) else { return };
        // New pictures are sent on the foes' beat, which is the lighter, and one wolf's at a time.
        let (poses, strides, lead) =
            if INDEX == 0 { (art::WOLF_POSES, 6, 1) } else { (art::CUB_POSES, 4, 3) };
        let (facing, mirror) = facing(wolf);
        let pose = match game.activity {
            Activity::Departing(Departure::Died) if INDEX == 0 => {
                FAINT + usize::from((DYING - game.countdown) >> 4).min(2)
            }
            Activity::Departing(Departure::Won) if INDEX == 0 => HOLD,
            _ if wolf.pounce > 0 && poses.len() > POUNCE => POUNCE + facing,
            _ if wolf.pounce > 0 => TROT + facing * usize::from(strides),
            Activity::Playing if wolf.reeling & self.blink == self.blink => return,
            _ if INDEX == 0 && game.trophy.1 > 0 && wolf.velocity == Vector::ZERO => HOLD,
            _ if wolf.spitting > 0 => SPIT + facing,
            _ if wolf.velocity == Vector::ZERO => facing,
            _ => {
                let stride = (game.ticks.wrapping_add(lead) >> 2) % strides;
                TROT + usize::from(facing as u16 * strides + stride)
            }
        };
        let height = POUNCE_ARC[usize::from(wolf.pounce & 15)];
        let at = feet(wolf, INDEX, lens, unseen).offset(0, -i16::from(height));
        if INDEX == 1 {
            draw_cub_hearts(game, wolf, at, frame);
        } else if !(HOLD..POUNCE).contains(&pose) {
            draw_states(game, wolf, at, frame);
            if game.build.worn != [None; 2] {
                self.charms.draw_worn(game, at, (facing, mirror), frame);
            }
        }
        if wolf.wind_up > 3 {
            draw_charge(game, wolf, at, frame);
        }
        match poses.get(pose) {
            Some(_) if self.keeps_pose && INDEX == 0 => {
                self.wolf.draw_held(&mut frame.sprites, at, mirror);
            }
            Some(pose) if INDEX == 0 => {
                // Below the Roots, a step of a checkpoint may take much of any frame.
                let is_busy =
                    game.pack.chapter() > 0 || game.activity != Activity::Playing || game.is_busy();
                self.wolf.hold_in_time(frame, pose, &mut self.dyeing, is_busy);
                self.wolf.draw_held(&mut frame.sprites, at, mirror);
            }
            Some(pose) => self.cub.draw(frame, pose, at, mirror),
            None => {}
        }
    }

    /// The wolf as it last looked, with its middle `at` a place on the screen.
    pub fn draw_between_rooms(&self, game: &Game, at: Point, frame: &mut Frame) {
        self.wolf.draw_held(&mut frame.sprites, at.offset(0, FEET), facing(game.wolf()).1);
    }

    /// The wolf's shadow has all eight facings, since the light comes from one side.
    #[inline(never)]
    pub fn draw_shadows(&mut self, game: &Game, lens: Lens, unseen: Vector, frame: &mut Frame) {
        for (index, (wolf, shadow)) in game.wolves.iter().zip(&mut self.shadows).enumerate() {
            let (poses, (pose, mirror)) = match index {
                0 => (
                    art::WOLF_SHADOWS[usize::from(game.pack.chapter())],
                    (usize::from(10 - wolf.facing) & 7, false),
                ),
                _ => (art::CUB_SHADOWS, facing(wolf)),
            };
            if let Some(pose) = poses.get(pose) {
                shadow.draw(frame, pose, feet(wolf, index, lens, unseen), mirror);
            }
        }
    }
}

/// A shard that grows in the wolf's jaws.
#[inline(never)]
fn draw_charge(game: &Game, wolf: &Wolf, feet: Point, frame: &mut Frame) {
    let look = match game.build.weapon.delay.saturating_sub(wolf.wind_up) {
        0..6 => Look::Orb,
        6..14 => Look::BigShard,
        14..24 => Look::Shard,
        _ => Look::Splinter,
    };
    let jaws = Lens(feet).show(wolf.aim.pixels(12)).offset(0, -8);
    frame.sprites.extend([art::SHOTS.place(look as u16, jaws, game.ticks & 2 != 0)]);
}

/// A glint as the pounce comes back, sparks of fury, and the ward.
#[inline(always)]
fn draw_states(game: &Game, wolf: &Wolf, feet: Point, frame: &mut Frame) {
    if (1..8).contains(&wolf.winded) || (game.fury > 0 && game.ticks & 2 != 0) {
        let rise = (game.ticks & 7) as i16;
        let glint = const { art::DEBRIS.picture(2) };
        frame
            .sprites
            .extend([(feet.offset(-15, -12 - rise), glint), (feet.offset(7, -16 - rise), glint)]);
    }
    if game.pack.marks.contains(Marks::WARDED) {
        frame.sprites.extend([place(Look::Ward, feet.offset(0, -9))]);
    }
}

/// Shown for a while after a hit, and between fights. A fallen cub sees stars, and its hearts fill
/// as the wolf nuzzles it.
#[inline(never)]
fn draw_cub_hearts(game: &Game, cub: &Wolf, feet: Point, frame: &mut Frame) {
    let mut health = game.pack.cub_health;
    if health == 0 {
        let stars = sprite_of(Look::Stars).mirrored(game.ticks & 8 != 0);
        frame.sprites.push(feet.offset(-8, -22), stars);
        health = game.nuzzled / (NUZZLING / 4);
    } else if cub.reeling == 0 && (game.foe_count > 0 || health == CUB_HEALTH) {
        return;
    }
    frame.sprites.extend((0..CUB_HEALTH / 2).map(|heart| {
        let halves = health.saturating_sub(2 * heart).min(2);
        (
            feet.offset(8 * i16::from(heart) - 12, -30),
            art::HUD.picture(HEART + 2 - u16::from(halves)),
        )
    }));
}
