//! What Run asks of the VDP, frame by frame.

use crate::run::{
    bot::{Bot, Skill},
    lines::{self, chasers, columns, showing, tiles, wolves},
};
use rimefang::{
    art::run::{BACKDROP, COIL, MEAT, PRIZES, TERRAIN},
    dice::Seed,
    director::StageNumber,
    mode::Mode,
    run::{
        Rules, Run,
        body::Events,
        chase::{Act, Chase},
        game::WOLF_X,
        hunt::STAGES,
        race::Race,
        stage::Scenery,
        start::{Course, Start},
        track::Prize,
    },
};
use rimekit::{
    audio::Cues,
    clock::{Clock, Region},
    gfx::{Frame, Level, Palette, PaletteLine, Plane, Point, Sprite, Tile, vram::VramAddress},
    input::{Buttons, Input},
};
use std::ops::Range;

/// Lets bots play on so many pads, and calls `look` with each finished frame until it returns false
/// or the game is over.
fn watch(
    mut run: Run,
    region: Region,
    pads: usize,
    mut look: impl FnMut(&Run, &mut Frame) -> bool,
) {
    let (mut frame, mut cues) = (Box::<Frame>::default(), Cues::default());
    frame.palettes.set_brightness(Level::FULL);
    let mut loading = true;
    while loading {
        loading = !run.load(&mut frame, &mut cues);
        frame.finish();
        frame.retire();
    }
    let mut bots =
        [Skill::FLAWLESS, Skill { aim: 1.0, ..Skill::GOOD }].map(|skill| Bot::new(skill, Seed(1)));
    let (mut clock, mut input) = (Clock::new(region), Input::default());
    loop {
        for _ in 0..clock.next_frame() {
            input.advance([0, 1].map(|wolf| {
                if wolf < pads { bots[wolf].buttons(run.game(), wolf) } else { Buttons::empty() }
            }));
            if run.tick(&input, &mut cues).is_some() {
                return;
            }
        }
        run.draw(&mut frame, clock.behind());
        frame.finish();
        if !look(&run, &mut frame) {
            return;
        }
        frame.retire();
        cues.clear();
    }
}

fn from_stage(start: Start<'static>, stage: usize) -> Start<'static> {
    Start { course: Course::Endless(StageNumber(stage as u8)), ..start }
}

fn stage_of(chase: Chase) -> usize {
    STAGES.iter().position(|stage| stage.chase.is_some_and(|own| own.0 == chase)).unwrap()
}

fn hunt(seed: u16, stage: usize, calm: bool) -> Run {
    Run::open(from_stage(Start::alone(Seed(seed), Rules::Hunt), stage), calm)
}

fn classic(seed: u16) -> Run {
    Run::open(Start::alone(Seed(seed), Rules::Classic), false)
}

#[test]
fn nothing_that_matters_drops_out_of_a_line_in_any_chase() {
    for (chase, seed) in Chase::ALL.into_iter().zip(1..) {
        let race = from_stage(Start::round(Seed(seed), Race::default()), stage_of(chase));
        for (run, region) in [
            (hunt(seed, stage_of(chase), false), Region::Ntsc),
            (Run::open(race, false), Region::Pal),
        ] {
            let (mut has_ended, mut largest) = (false, 0);
            watch(run, region, 2, |run, frame| {
                lines::check(run, frame).unwrap();
                // The sandworm's body is a chain of rings.
                let rings = tiles(
                    COIL.tiles.home,
                    if chase == Chase::Sandworm { COIL.size.tiles() } else { 0 },
                );
                let is_on = run.game().chase().is_some_and(|(_, act)| act == Act::Pursuit);
                let pieces = || {
                    showing(frame, chasers()).chain(showing(frame, rings.clone())).filter(|_| is_on)
                };
                let extent = |side: fn(&(Point, Sprite)) -> [i16; 2]| {
                    let ends = || pieces().flat_map(|piece| side(&piece));
                    ends().max().unwrap_or(0) - ends().min().unwrap_or(0)
                };
                largest = largest
                    .max(extent(|(at, it)| [at.x, at.x + 8 * i16::from(it.size.columns())]))
                    .max(extent(|(at, it)| [at.y, at.y + 8 * i16::from(it.size.rows())]));
                has_ended |= run.game().chase() == Some((chase, Act::Escape));
                !has_ended || run.game().chase().is_some()
            });
            assert!(has_ended && largest >= 96, "{chase:?}: {has_ended}, {largest} pixels");
        }
    }
}

#[test]
fn classic_shows_every_hazard_and_keeps_the_wolf_in_the_picture() {
    watch(classic(0x1234), Region::Ntsc, 1, |run, frame| {
        lines::check(run, frame).unwrap();
        assert!(showing(frame, wolves()).all(|(at, _)| at.y >= 0), "at {}", run.game().x());
        run.score() < 240
    });
}

fn backdrop(frame: &mut Frame) -> [Palette; 2] {
    [PaletteLine::Two, PaletteLine::Three].map(|line| *frame.palettes.line(line))
}

#[test]
fn no_tile_is_replaced_while_it_can_be_seen() {
    let writes = |frame: &Frame, range: Range<Tile>| {
        let place = VramAddress::from(range.start).0..VramAddress::from(range.end).0;
        frame.transfers().as_slice().iter().any(|transfer| place.contains(&transfer.to().0))
    };
    let (mut replaced, mut hidden) = (0, Vec::new());
    watch(classic(0), Region::Pal, 1, |run, frame| {
        let game = run.game();
        let map = Plane::Back as u16..Plane::Back as u16 + 28 * 128;
        let writes_map =
            frame.transfers().as_slice().iter().any(|transfer| map.contains(&transfer.to().0));
        let colours = backdrop(frame);
        let is_hidden = colours.as_flattened().iter().all(|&colour| colour == colours[0][1]);
        let picture = &BACKDROP[0].tiles;
        assert!(is_hidden || !(writes_map || writes(frame, tiles(picture.home, picture.count()))));
        replaced += usize::from(writes_map);
        hidden.push(is_hidden);
        let under_wolf = game.track.at(game.x()).scenery;
        let terrain = &TERRAIN[under_wolf as usize].tiles;
        assert!(!writes(frame, tiles(terrain.home, terrain.count())));
        under_wolf != Scenery::Glacier || game.score() < 150
    });
    assert!(replaced >= 3, "the backdrop was replaced {replaced} times");
    let spells = hidden.chunk_by(|first, second| first == second).filter(|spell| spell[0]);
    assert!(spells.map(<[bool]>::len).all(|frames| frames <= 45), "a hall is too long");
}

#[test]
fn on_pal_the_course_moves_evenly() {
    let (mut before, mut steps) = (None::<i16>, Vec::new());
    watch(classic(0), Region::Pal, 1, |_, frame| {
        let meat = showing(frame, tiles(PRIZES.home, PRIZES.tiles));
        let now = meat.skip(1).last().map(|(at, _)| at.x);
        steps.extend(
            before.zip(now).map(|(before, now)| before - now).filter(|step| step.abs() < 20),
        );
        before = now;
        steps.len() < 300
    });
    assert!(steps.iter().all(|step| (3..=4).contains(step)), "3.6 pixels a frame: {steps:?}");
}

/// Whether, in a frenzy, a chase and a death, the ground shakes and the sky flashes.
fn jolts(calm: bool) -> [bool; 2] {
    let (mut jolts, mut seen) = ([false; 2], Events::empty());
    let runs = [(hunt(3, stage_of(Chase::Avalanche) - 2, calm), 1), (hunt(3, 1, calm), 0)];
    for (run, pads) in runs {
        let (mut skies, mut has_ended) = (Vec::new(), false);
        watch(run, Region::Ntsc, pads, |run, frame| {
            seen |= run.game().wolves[0].events;
            // The camera only ever rises from here, and a shake goes the other way.
            jolts[0] |= frame.display().vertical_scroll()[0] > 64;
            let colours = backdrop(frame);
            let levels = |colour: u16| colour % 16 / 2 + colour / 32 % 8 + colour / 512;
            skies.push(colours.as_flattened().iter().map(|colour| levels(colour.0)).sum::<u16>());
            // By more than one level of each channel in a quarter of a second.
            jolts[1] |=
                skies.iter().rev().take(15).any(|sky| sky.abs_diff(skies[skies.len() - 1]) > 96);
            has_ended |= seen.contains(Events::ESCAPED) && run.game().act_ticks > 90;
            pads == 0 || !has_ended
        });
    }
    assert!(seen.contains(Events::FRENZY | Events::ESCAPED) && seen.intersects(Events::DIED));
    jolts
}

#[test]
fn reduced_flashing_takes_out_every_shake_and_flash() {
    assert_eq!([false, true].map(jolts), [[true; 2], [false; 2]]);
}

#[test]
fn the_meat_in_the_picture_is_that_on_the_track() {
    watch(classic(0), Region::Ntsc, 1, |run, frame| {
        let game = run.game();
        let has_meat = |&x: &i16| {
            game.track.at(x).has_prize()
                && game.track.at(x).prize == Prize::Meat
                && !game.eaten().contains(x)
        };
        let on_track = columns(game).filter(has_meat).map(|x| x - game.x() + WOLF_X);
        // The first is the score's.
        let pieces = showing(frame, tiles(PRIZES.home, MEAT.size.tiles())).skip(1);
        let shown = pieces.map(|(at, _)| at.x + MEAT.origin.x);
        let in_sight = |x: &i16| (0..320).contains(x);
        assert_eq!(
            Vec::from_iter(shown.filter(in_sight)),
            Vec::from_iter(on_track.filter(in_sight))
        );
        run.score() < 120
    });
}
