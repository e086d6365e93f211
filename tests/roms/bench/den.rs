//! The Den at its fullest: two players, 12 foes that never die, and 40 shots topped up in each tick.

use super::{Bench, FRAMES};
use rimefang::{
    den::{
        foes::Breed,
        game::Game,
        items::{ItemId, Powers},
        pack::{Marks, Pack},
        shots::Shot,
        space::{Angle, Square},
        view::View,
    },
    dice::{Dice, Seed},
    sound::Tune,
};
use rimekit::{
    clock::Behind,
    hw::debug,
    input::{Buttons, Input},
};

/// Seeds and floors, which `cargo xtask prove den-effort` finds.
static COSTLIEST: &[(u16, u8)] = &include!("costliest-floors.txt");
const BREEDS: [Breed; 4] = [Breed::Hound, Breed::Bat, Breed::Imp, Breed::Wisp];
/// Packs with so many items drawn by lot, which is what a whole game brings.
const BUILDS: u16 = 8;
const ITEMS: u8 = 8;

fn top_up(game: &mut Game) {
    game.pack.health = game.build.full_health();
    game.foes.iter_mut().flatten().for_each(|foe| foe.health = foe.full_health);
    let (weapon, at) = (game.build.weapon, game.wolf().at);
    while game.arena.bolts.len() < 24 {
        let way = Angle(game.arena.dice.roll() as u8);
        game.arena.volley(Square::new(9, 4).centre(), way, 1, 0);
    }
    while !game.shots.is_full() {
        let velocity = Angle(game.arena.dice.roll() as u8).times(weapon.speed);
        let (quirks, damage, life, look) = (weapon.quirks, weapon.damage, weapon.life, weapon.look);
        let _not_full =
            game.shots.push(Shot { at, velocity, quirks, struck: 0, damage, life, look });
    }
}

#[inline(never)]
pub fn measure(bench: &mut Bench) {
    let mut pack = Pack { floor: 6, marks: Marks::CUB_JOINED, ..Pack::new(Seed(0x7ED4), 0) };
    let mut game = Game::with(pack);
    debug::print(b"den floor");
    for &(seed, floor) in COSTLIEST {
        let pack = Pack { seed: Seed(seed), floor, ..pack };
        debug::time(|| game.begin_floor(&pack));
    }
    ItemId::all().filter(|id| id.item().powers == Powers::TWIN).for_each(|id| pack.items.add(id));
    fight(bench, b"den", &mut game, &pack);
    for seed in 0..BUILDS {
        let (mut pack, mut dice) = (pack, Dice::new(Seed(seed)));
        let items = ItemId::all().count() as u16;
        (0..ITEMS).for_each(|_| pack.items.add(ItemId(dice.below(items) as u8)));
        fight(bench, b"den build", &mut game, &pack);
    }
}

#[inline(never)]
fn fight(bench: &mut Bench, name: &[u8], game: &mut Game, pack: &Pack) {
    let (mut view, mut input) = (View::default(), Input::default());
    game.begin_floor(pack);
    for (index, &breed) in (0..12).zip(BREEDS.iter().cycle()) {
        game.spawn(breed, Square::new(3 + index, 2 + index % 2 * 6).centre(), false);
    }
    game.set_doors();
    view.load(game, 0, false, &mut bench.frame);
    bench.cues.music(Tune::Den);
    debug::print(b"settling");
    for frame in 0..FRAMES + 60 {
        if frame == 60 {
            debug::print(name);
        }
        let way = [Buttons::LEFT, Buttons::UP, Buttons::RIGHT, Buttons::DOWN]
            [usize::from(frame >> 5 & 3)];
        input.advance([way | Buttons::B; 2]);
        top_up(game);
        debug::time(|| game.tick(&input));
        debug::time(|| view.draw(game, &mut bench.frame, Behind::default()));
        bench.present();
    }
    bench.cues.stop();
    bench.present();
}
