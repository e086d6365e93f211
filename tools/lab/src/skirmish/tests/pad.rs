//! The whole mode under a pad, with no emulator.

use super::ability;
use crate::skirmish::{Bot, Leader, RANDOM};
use rimefang::{
    dice::Seed,
    mode::{Mode, Outcome},
    skirmish::{
        FightPhase, MOST_ON_A_LINE, Play, Skirmish,
        rules::{Campaign, Id, tables::FightId},
    },
};
use rimekit::{
    audio::Cues,
    clock::Behind,
    gfx::{Frame, SCREEN_HEIGHT},
    input::{Buttons, Input},
};

const SEEDS: u16 = 20;
const MOST_TICKS: usize = 30_000;

struct Console {
    skirmish: Skirmish,
    frame: Box<Frame>,
    input: Input,
}

impl Console {
    fn new(skirmish: Skirmish) -> Self {
        Self { skirmish, frame: Box::default(), input: Input::default() }
    }

    fn play(&self) -> &Play {
        self.skirmish.play()
    }

    fn show(&mut self) {
        self.frame.finish();
        self.frame.retire();
    }

    fn tick(&mut self, held: Buttons) -> Option<Outcome> {
        let cues = &mut Cues::default();
        if self.skirmish.wants_reload() {
            while !self.skirmish.load(&mut self.frame, cues) {
                self.show();
            }
        }
        self.input.advance([held, Buttons::empty()]);
        let outcome = self.skirmish.tick(&self.input, cues);
        self.skirmish.draw(&mut self.frame, Behind::default());
        self.check_sprites();
        self.show();
        outcome
    }

    /// Every fighter's sprites fit the table, and no line has more than the console can show.
    fn check_sprites(&self) {
        let mut lines = [(0, 0); SCREEN_HEIGHT as usize];
        for (at, sprite) in self.frame.sprites.iter() {
            let rows = lines.iter_mut().skip(at.y as usize);
            for (sprites, cells) in rows.take(usize::from(sprite.size.rows()) * 8) {
                (*sprites, *cells) = (*sprites + 1, *cells + sprite.size.columns());
            }
        }
        let (campaign, phase) = (&self.play().campaign, self.play().phase);
        let place = || format!("{:?}, {}, {phase:?}", campaign.seed, campaign.fight.get().name);
        let crowded = lines.iter().find(|&&(sprites, cells)| sprites > 20 || cells > 40);
        assert_eq!(crowded, None, "{}", place());
        // Only the order phase's dots come after the bodies.
        assert!(self.frame.sprites.room() > 0 || phase == FightPhase::Orders, "{}", place());
    }

    fn tap(&mut self, buttons: &[Buttons]) {
        for &held in buttons.iter().flat_map(|held| [held, const { &Buttons::empty() }]) {
            self.tick(held);
        }
    }

    fn await_orders(&mut self) {
        while self.play().phase != FightPhase::Orders {
            self.tick(Buttons::empty());
        }
    }

    /// Plays to the end of a fight, and checks where everyone stands in each order phase.
    fn fight(&mut self, bot: &mut Bot) -> Outcome {
        for _ in 0..MOST_TICKS {
            let was = self.play().phase;
            let held = bot.buttons(&self.skirmish);
            self.tick(held);
            match self.play().phase {
                FightPhase::Ending(outcome, _) => return outcome,
                FightPhase::Orders if was != FightPhase::Orders => check_field(self.play()),
                _ => {}
            }
        }
        panic!("stuck in {:?}", self.play().phase);
    }
}

fn check_field(play: &Play) {
    let seed = (play.campaign.seed, play.campaign.fight.get().name, play.battle.round());
    for id in Id::all().filter(|&id| play.battle[id].stands()) {
        assert!(play.field[id].is_at_rest(), "{seed:?}: {id:?} is not in its place");
    }
    let seen = play.field.actors().iter().filter(|actor| actor.figure.is_some());
    for line in 0..SCREEN_HEIGHT {
        let count = seen.clone().filter(|actor| actor.lines().contains(&line)).count();
        assert!(count <= usize::from(MOST_ON_A_LINE), "{seed:?}: {count} fighters on line {line}");
    }
}

#[test]
fn every_fight_plays_out_with_everyone_in_sight() {
    for seed in (0..SEEDS).map(Seed) {
        for (wins, fight) in (0..).zip(FightId::all()) {
            let mut bot = Bot::default();
            (bot.leader, bot.hurries) = (RANDOM(seed), seed.0 != 0);
            Console::new(Skirmish::new(Campaign::at(seed, fight, wins))).fight(&mut bot);
        }
    }
}

#[test]
fn a_room_ends_won_or_lost() {
    for (leader, outcome) in [(Leader::Planner, Outcome::Won), (Leader::Idle, Outcome::Lost)] {
        let (mut console, mut bot) = (Console::new(Skirmish::room(Seed(1), 5, 0)), Bot::default());
        bot.leader = leader;
        let end = (0..MOST_TICKS).find_map(|_| {
            let held = bot.buttons(&console.skirmish);
            console.tick(held)
        });
        assert_eq!(end, Some(outcome));
    }
}

#[test]
fn the_forecast_knows_whose_target_dies_first() {
    let mut console = Console::new(Skirmish::ladder(Seed(0)));
    console.await_orders();
    while !console.play().forecast.is_done() {
        console.tick(Buttons::empty());
    }
    // All three aim at the imp, which Sleet and Grim kill before Moss acts.
    let too_late = [0, 1, 2].map(|wolf| console.play().forecast.prospect(Id(wolf)).too_late);
    assert_eq!(too_late, [false, false, true]);
}

#[test]
fn orders_are_remembered_and_a_passive_takes_no_turn() {
    use Buttons as B;
    let mut console = Console::new(Skirmish::ladder(Seed(0)));
    console.await_orders();
    // Grim switches his last skill on, goes back one to taunt the toad, and the rest stand.
    console.tap(&[B::LEFT, B::A, B::LEFT, B::DOWN, B::A, B::B]);
    let (grim, toad) = (Id(0), Id(5));
    assert_eq!(console.play().order_menu.wolf, Some(grim));
    console.tap(&[B::C, B::A]);
    console.await_orders();
    let play = console.play();
    assert_eq!(play.battle.round(), 2);
    assert!(play.battle[grim].has(ability("DIG IN").get().buff.unwrap()));
    assert_eq!(
        (play.order_menu.ability, play.battle[grim].order.target),
        (ability("CHALLENGE"), toad)
    );
}
