//! What Run asks of the VDP, frame by frame.

use crate::run::bot::{Bot, Skill};
use rimefang::{
    art::run::{BACKDROP, MEAT, TERRAIN},
    dice::Seed,
    mode::Mode,
    run::{
        Players, Run, Setup,
        game::WOLF_X,
        stage::Scenery,
        track::{Column, Track},
    },
};
use rimekit::{
    audio::Cues,
    clock::{Clock, Region},
    gfx::{Frame, Level, PackedTiles, Palette, PaletteLine, Plane, vram::VramAddress},
    input::{Buttons, Input},
};

/// Lets bots play on so many pads, and calls `look` with each finished frame until it returns false.
fn watch(
    setup: Setup,
    region: Region,
    pads: usize,
    mut look: impl FnMut(&Run, &mut Frame) -> bool,
) {
    let (mut run, mut frame, mut cues) =
        (Run::new(setup), Box::<Frame>::default(), Cues::default());
    run.chase(1000);
    frame.palettes.set_brightness(Level::FULL);
    let mut loading = true;
    while loading {
        loading = !run.load(&mut frame, &mut cues);
        frame.finish();
        frame.retire();
    }
    let mut bots = [Skill::FLAWLESS, Skill { aim: 1.0, ..Skill::GOOD }]
        .map(|skill| Bot::new(skill, setup.seed));
    let (mut clock, mut input) = (Clock::new(region), Input::default());
    loop {
        for _ in 0..clock.next_frame() {
            input.advance([0, 1].map(|wolf| {
                if wolf < pads { bots[wolf].buttons(run.game(), wolf) } else { Buttons::empty() }
            }));
            assert_eq!(run.tick(&input, &mut cues), None, "the bots died on {:?}", setup.seed);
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

#[test]
fn no_line_has_more_sprites_than_the_vdp_draws() {
    for (seed, players) in [(1, Players::One), (2, Players::Two)] {
        let setup = Setup { seed: Seed(seed), players, ..Setup::default() };
        watch(setup, Region::Ntsc, 2, |run, frame| {
            let mut lines = [(0, 0); 224];
            for (at, sprite) in frame.sprites.iter() {
                let covered = at.y.max(0)..(at.y + 8 * i16::from(sprite.size.rows())).min(224);
                for (sprites, cells) in
                    lines.iter_mut().take(covered.end.max(0) as usize).skip(covered.start as usize)
                {
                    (*sprites, *cells) = (*sprites + 1, *cells + sprite.size.columns());
                }
            }
            assert!(
                lines.iter().all(|&(sprites, cells)| sprites <= 20 && cells <= 40),
                "{lines:?}"
            );
            assert!(frame.sprites.room() > 0);
            run.score() < 240
        });
    }
}

#[test]
fn no_tile_is_replaced_while_it_can_be_seen() {
    let writes = |frame: &Frame, tiles: &PackedTiles| {
        let start = VramAddress::from(tiles.home).0;
        let place = start..start + 32 * tiles.count();
        frame.transfers().as_slice().iter().any(|transfer| place.contains(&transfer.to.0))
    };
    let mut replaced = 0;
    watch(Setup::default(), Region::Pal, 1, |run, frame| {
        let game = run.game();
        let map = Plane::Back as u16..Plane::Back as u16 + 28 * 128;
        let writes_map =
            frame.transfers().as_slice().iter().any(|transfer| map.contains(&transfer.to.0));
        if writes_map || writes(frame, &BACKDROP[0].tiles) {
            let colours =
                [PaletteLine::Two, PaletteLine::Three].map(|line| *frame.palettes.line(line));
            assert!(
                colours.as_flattened().iter().all(|&colour| colour == colours[0][1]),
                "not fog"
            );
            replaced += usize::from(writes_map);
        }
        let under_wolf = game.track.at(game.x()).scenery;
        assert!(!writes(frame, &TERRAIN[under_wolf as usize].tiles));
        under_wolf != Scenery::Glacier || game.score() < 150
    });
    assert!(replaced >= 3, "the backdrop was replaced {replaced} times");
}

#[test]
fn on_pal_the_course_moves_evenly() {
    let (mut before, mut steps) = (None::<i16>, Vec::new());
    let meat = MEAT.tiles.home.0..MEAT.tiles.home.0 + MEAT.tiles.count();
    watch(Setup::default(), Region::Pal, 1, |_, frame| {
        let on_course = frame.sprites.iter().filter(|(at, _)| at.y > 24);
        let pieces = on_course.filter(|(_, sprite)| meat.contains(&sprite.cell.tile().0));
        let now = pieces.last().map(|(at, _)| at.x);
        steps.extend(
            before.zip(now).map(|(before, now)| before - now).filter(|step| step.abs() < 20),
        );
        before = now;
        steps.len() < 300
    });
    assert!(steps.iter().all(|step| (3..=4).contains(step)), "3.6 pixels a frame: {steps:?}");
}

#[test]
fn reduced_flashing_takes_the_flash_and_the_shake_out_of_a_death() {
    let jolts = |reduced_flashing| {
        let (mut displays, mut skies) = (Vec::new(), Vec::new());
        let mut dead = 0;
        watch(Setup { reduced_flashing, ..Setup::default() }, Region::Ntsc, 0, |run, frame| {
            displays.push(*frame.display());
            skies.push(frame.palettes.line(PaletteLine::Two)[1]);
            dead += u32::from(!run.game().is_running());
            dead < 30
        });
        displays.dedup();
        skies.dedup();
        (displays.len() > 1, skies.len() > 1)
    };
    assert_eq!([false, true].map(jolts), [(true, true), (false, false)]);
}

/// Fades and loads wait for frames with time, of which the fastest Race on PAL has the fewest.
#[test]
fn the_fog_thickens_in_steps_and_soon_lifts() {
    for region in [Region::Ntsc, Region::Pal] {
        let setup = Setup { seed: Seed(4), players: Players::Two, ..Setup::default() };
        let (mut frames, mut terrains) = (Vec::new(), Vec::new());
        watch(setup, region, 2, |run, frame| {
            frames.push(
                [PaletteLine::Two, PaletteLine::Three].map(|line| *frame.palettes.line(line)),
            );
            terrains.push(*frame.palettes.line(PaletteLine::One));
            run.score() < 300
        });
        let is_fog =
            |colours: &[Palette; 2]| colours.as_flattened().iter().all(|&it| it == colours[0][1]);
        let (mut at, mut changes) = (0, Vec::new());
        for alike in frames.chunk_by(|first, second| is_fog(first) == is_fog(second)) {
            if is_fog(&alike[0]) {
                let steps = frames[at - 40..at].chunk_by(|first, second| first[1] == second[1]);
                let blends = terrains[at - 40..at + alike.len() + 40]
                    .chunk_by(|first, second| first == second);
                changes.push((steps.count().min(blends.count()), alike.len()));
            }
            at += alike.len();
        }
        assert!(changes.len() >= 3);
        assert!(changes.iter().all(|&(steps, hidden)| steps >= 5 && hidden <= 45), "{changes:?}");
    }
}

#[test]
fn the_meat_in_the_picture_is_that_on_the_track() {
    let tiles = MEAT.tiles.home.0..MEAT.tiles.home.0 + MEAT.tiles.count();
    for players in [Players::One, Players::Two] {
        watch(Setup { players, ..Setup::default() }, Region::Ntsc, 2, |run, frame| {
            let game = run.game();
            let camera = game.x() - WOLF_X;
            let columns = (1..=Track::COLUMNS as i16).rev().map(|back| game.frontier - 32 * back);
            let meat =
                columns.filter(|&x| game.track.at(x).meat != Column::NO_MEAT && !game.is_eaten(x));
            let on_track = meat.map(|x| Track::middle(x) - camera).filter(|x| (0..320).contains(x));
            let pieces = frame
                .sprites
                .iter()
                .filter(|(at, it)| at.y > 16 && tiles.contains(&it.cell.tile().0));
            let shown = pieces.map(|(at, _)| at.x + MEAT.origin.x).filter(|x| (0..320).contains(x));
            assert_eq!(Vec::from_iter(shown), Vec::from_iter(on_track));
            run.score() < 120
        });
    }
}
