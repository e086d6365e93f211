//! HUNT's moves, on courses that are laid for the purpose.

use crate::outfit::Hero;
use crate::run::{
    body::{Body, Controls, Events, Motion},
    chase::{Act, Chase},
    generator::START_LEVEL,
    hazard::Hazard,
    track::{Column, Ground, Prize, Shelf, Track},
    units::{COLUMN_WIDTH, Pace, pixels},
    wolf::{Guard, Killer, METER_FULL, Wolf},
};

pub(super) const BARE: Column = Column::flat(START_LEVEL, Pace::ALL[0]);
const REST: Column = Column { resting: true, ..BARE };
const PIT: Column = Column { pit: true, ..BARE };
const BEE: Column = Column { hazard: Some(Hazard::LowBee), prey: true, ..PIT };
pub(super) const THORNS: Column = Column { hazard: Some(Hazard::Thorns), ..BARE };

/// A wolf in the middle of the first of `columns`, after which come rests without end.
pub(super) struct Trial {
    columns: Vec<Column>,
    pub track: Track,
    pub wolf: Wolf,
    pub x: i16,
    made: usize,
    /// All that has happened.
    pub events: Events,
}

impl Trial {
    pub fn new(columns: &[Column]) -> Self {
        let (track, wolf) = (Track::filled(columns[0]), Wolf::starting(COLUMN_WIDTH / 2));
        let (x, events) = (COLUMN_WIDTH / 2, Events::empty());
        Self { columns: columns.to_vec(), track, wolf, x, made: 0, events }
    }

    /// With the wolf about to land.
    pub fn dropped(columns: &[Column]) -> Self {
        let mut trial = Self::new(columns);
        trial.wolf.body = Body::plummeting(START_LEVEL - pixels(24));
        trial
    }

    pub fn tick(&mut self, controls: Controls) {
        while (self.made as i16) < self.x / COLUMN_WIDTH + 9 {
            let (x, pace) = (self.made as i16 * COLUMN_WIDTH, self.columns[0].pace);
            *self.track.at_mut(x) =
                self.columns.get(self.made).copied().unwrap_or(Column { pace, ..REST });
            self.wolf.forget(x);
            self.made += 1;
        }
        self.wolf.run(controls, &self.track, true);
        self.x -= self.wolf.at.to(self.x);
        self.wolf.hunt(controls, &self.track, self.x);
        if self.wolf.can_eat(&self.track, Wolf::jaws(self.x)) {
            self.wolf.eat(&self.track, Wolf::jaws(self.x), true);
        }
        self.events |= self.wolf.events;
    }

    /// Until the wolf dies or is well past the columns.
    fn play(mut self, mut controls: impl FnMut(&Wolf) -> Controls) -> Self {
        while self.wolf.is_alive() && self.x < (self.columns.len() as i16 + 8) * COLUMN_WIDTH {
            self.tick(controls(&self.wolf));
        }
        self
    }

    fn idle(self) -> Self {
        self.play(|_| Controls::default())
    }
}

pub(super) fn bees(pace: Pace) -> Vec<Column> {
    [BEE, PIT, PIT, BEE, PIT, PIT, BEE, PIT].map(|column| Column { pace, ..column }).into()
}

#[test]
fn a_chain_carries_the_wolf_over_a_pit_at_every_pace_and_pays_more_each_time() {
    for pace in Pace::ALL {
        let trial = Trial::dropped(&bees(pace)).idle();
        assert!(trial.wolf.is_alive(), "{pace:?}");
        assert_eq!((trial.wolf.score, trial.wolf.chain), (5 + 10 + 15, 0), "{pace:?}");
    }
}

#[test]
fn only_prey_can_be_landed_on() {
    for (hazard, prey) in [(Hazard::Frog, false), (Hazard::Thorns, Hazard::Thorns.is_prey())] {
        let trial = Trial::dropped(&[Column { hazard: Some(hazard), prey, ..BARE }]).idle();
        assert_eq!(trial.wolf.killer, Some(Killer::Hazard(hazard)));
    }
}

#[test]
fn a_press_just_before_a_bounce_does_not_spoil_it() {
    let mut trial = Trial::dropped(&bees(Pace::ALL[0]));
    let mut has_pressed = false;
    while trial.wolf.chain < 2 {
        let is_about_to = trial.wolf.body.fall > pixels(4) && trial.wolf.chain == 1;
        trial.tick(Controls { press: is_about_to && !has_pressed, hold: is_about_to, down: false });
        has_pressed |= is_about_to;
    }
    assert!(has_pressed && !trial.events.contains(Events::FLIPPED));
}

#[test]
fn a_coat_takes_one_hit_of_any_kind() {
    let ledge = Column { level: START_LEVEL - pixels(32), ..BARE };
    let log = Column { shelf: Some(Shelf::Log), shelf_top: START_LEVEL - pixels(32), ..BARE };
    let sand = Column { ground: Ground::Sand, ..BARE };
    for (danger, killer) in [
        (THORNS, Killer::Hazard(Hazard::Thorns)),
        (PIT, Killer::Pit),
        (ledge, Killer::Ledge),
        (log, Killer::Log),
        (sand, Killer::Sand),
    ] {
        let once = [&[BARE; 2][..], &[danger; 6], &[REST; 8]].concat();
        let coated = |columns: &[Column]| {
            let mut trial = Trial::new(columns);
            trial.wolf.coat = true;
            trial.idle()
        };
        let trial = coated(&once);
        assert!(trial.events.contains(Events::HIT | Events::SLAMMED), "{killer:?}");
        assert_eq!(trial.wolf.body, Body::standing(START_LEVEL), "{killer:?}");
        let wolf = coated(&once.repeat(2)).wolf;
        assert_eq!((wolf.is_alive(), wolf.killer), (false, Some(killer)));
    }
}

#[test]
fn a_frenzy_is_faster_and_outlasts_a_pit_of_any_length() {
    let mut trial =
        Trial::new(&[&[BARE][..], &[PIT; 70], &[Column { pit: false, ..BEE }]].concat());
    trial.wolf.meter = METER_FULL;
    (0..240).for_each(|_| trial.tick(Controls::default()));
    assert!(trial.x > 4 * 240 && trial.wolf.is_frenzied());
    let trial = trial.idle();
    assert!(trial.events.contains(Events::SMASHED | Events::SLAMMED));
    assert_eq!((trial.wolf.is_alive(), trial.wolf.guard, trial.wolf.meter), (true, Guard::None, 0));
}

#[test]
fn jumping_over_every_rest_does_not_keep_a_guard() {
    let mut trial = Trial::new(&[&[BARE; 8][..], &[REST; 4], &[BARE; 8]].concat());
    trial.wolf.reel();
    while trial.x < 11 * COLUMN_WIDTH {
        trial.tick(Controls { press: trial.wolf.body.fall >= 0, hold: true, down: false });
    }
    assert_eq!(trial.wolf.guard, Guard::None);
}

#[test]
fn hops_get_over_sand_and_a_held_button_over_a_gusty_pit() {
    let sand = Trial::new(&[Column { ground: Ground::Sand, ..BARE }; 12]);
    let hop = |wolf: &Wolf| Controls { press: wolf.body.sunk() == 8, ..Controls::default() };
    assert!(sand.play(hop).wolf.is_alive());
    let chasm = [&[BARE][..], &[Column { gust: true, ..PIT }; 14]].concat();
    let crosses = |hold| {
        let jump = |wolf: &Wolf| Controls {
            press: wolf.body.motion == Motion::Running,
            hold,
            down: false,
        };
        Trial::new(&chasm).play(jump).wolf.is_alive()
    };
    assert_eq!([false, true].map(crosses), [false, true]);
}

#[test]
fn only_a_whole_arc_fills_the_meter_and_a_magnet_makes_any_whole() {
    let meat = |height| Column { meat: START_LEVEL - pixels(height), ..BARE };
    let is_whole = |first: Column, middle| {
        let trial = Trial::new(&[
            BARE,
            first,
            BARE,
            meat(8),
            meat(8),
            meat(middle),
            meat(8),
            meat(8),
            meat(8),
        ]);
        trial.idle().events.contains(Events::ARC)
    };
    let magnet = Column { prize: Prize::Magnet, ..meat(8) };
    assert_eq!([is_whole(BARE, 8), is_whole(BARE, 90), is_whole(magnet, 90)], [true, false, true]);
}

/// Each danger with a rest after it, in which a guard ends.
fn spaced(dangers: &[Column]) -> Vec<Column> {
    dangers.iter().flat_map(|&danger| [&[BARE, BARE, danger][..], &[REST; 9]].concat()).collect()
}

#[test]
fn a_chaser_gains_on_one_stumble_catches_at_the_next_and_falls_back_from_a_blow() {
    let lunge = Column { hazard: Some(Hazard::Lunge), prey: true, ..BARE };
    let chased = |dangers: &[Column]| {
        let chased =
            |&column| Column { chase: Some(Chase::Avalanche), act: Act::Pursuit, ..column };
        Trial::new(&Vec::from_iter(spaced(dangers).iter().map(chased)))
    };
    let once = chased(&[lunge]).idle();
    assert!(once.events.contains(Events::STUMBLED | Events::ESCAPED) && once.wolf.is_alive());
    assert!(!chased(&[lunge, THORNS]).idle().wolf.is_alive());
    let mut blow = chased(&[lunge]);
    (blow.wolf.is_cornered, blow.wolf.body) = (true, Body::plummeting(START_LEVEL - pixels(150)));
    (0..24).for_each(|_| blow.tick(Controls::default()));
    assert!(blow.events.contains(Events::BOUNCED) && !blow.wolf.is_cornered);
}

#[test]
fn a_wolf_that_flails_makes_no_chain() {
    let score = |flails: u8| {
        let mut trial = Trial::dropped(&[Column { pit: false, ..BEE }]);
        trial.wolf.body = Body::plummeting(START_LEVEL - pixels(60));
        let mut presses = 0..flails;
        trial
            .play(|_| Controls { press: presses.next().is_some(), ..Controls::default() })
            .wolf
            .score
    };
    assert_eq!([0, 1, 2].map(score), [5, 5, 1]);
}

#[test]
fn a_frenzy_on_bare_ground_has_birds_to_catch() {
    let bare: Vec<_> = (0..48).map(|number| Column { number, ..BARE }).collect();
    let feast = |hold| {
        let mut trial = Trial::new(&bare);
        trial.wolf.meter = METER_FULL;
        let on_the_beat = |wolf: &Wolf| hold && wolf.at.pixel() / COLUMN_WIDTH % 8 == 3;
        trial
            .play(|wolf| Controls {
                press: on_the_beat(wolf) && wolf.body.is_grounded(),
                hold,
                down: false,
            })
            .wolf
            .feast
    };
    assert!(feast(false) >= 8 && feast(true) > feast(false) + 8, "{:?}", [false, true].map(feast));
}

#[test]
fn each_wolf_has_its_own_perk() {
    let with = |hero, mut trial: Trial| {
        trial.wolf.hero = hero;
        trial
    };
    let those = |does: &dyn Fn(Hero) -> bool| {
        Vec::from_iter(Hero::ALL.into_iter().filter(|&hero| does(hero)))
    };
    let has_long_frenzy = |hero| {
        let mut trial = with(hero, Trial::new(&[BARE]));
        trial.wolf.meter = METER_FULL;
        (0..250).for_each(|_| trial.tick(Controls { down: true, ..Controls::default() }));
        trial.wolf.is_frenzied()
    };
    assert_eq!(those(&has_long_frenzy), [Hero::Sleet]);
    assert_eq!(
        those(&|hero| with(hero, Trial::new(&spaced(&[THORNS]))).idle().wolf.is_alive()),
        [Hero::Grim]
    );
    assert!(!with(Hero::Grim, Trial::new(&spaced(&[THORNS; 2]))).idle().wolf.is_alive());
    let high = Column { meat: START_LEVEL - pixels(90), ..BARE };
    assert_eq!(
        those(&|hero| with(hero, Trial::new(&[BARE, high])).idle().wolf.score != 0),
        [Hero::Moss]
    );
    let keeps_chain = |hero| {
        let mut trial = with(hero, Trial::dropped(&[Column { pit: false, ..BEE }]));
        (0..60).for_each(|_| trial.tick(Controls::default()));
        trial.wolf.chain != 0
    };
    assert_eq!(those(&keeps_chain), [Hero::Vex]);
    let ducks = |hero| {
        with(hero, Trial::new(&[BARE])).play(|_| Controls { down: true, ..Controls::default() })
    };
    assert_eq!(those(&|hero| ducks(hero).events.contains(Events::FRENZY)), [Hero::Tor]);
}
