//! The sounds, dust, shakes and banners that answer what happens in a tick.

use super::{
    Chaser, Shot, View, Work,
    chaser::Deed,
    credits::{self, Line},
    effects::Kind,
    things::GEYSER_WAKES,
};
use crate::{
    run::{
        body::{Events, FORE, HIND, Motion},
        chase::{Act, Chase},
        game::Game,
        hazard::Hazard,
        race::Call,
        stage::Scenery,
        start::{Rival, Rules},
        track::{Ground, Shelf, Track},
        units::COLUMN_WIDTH,
        wolf::Wolf,
    },
    sound::Effect,
};
use rimekit::{audio::Cues, gfx::Point};

const BIG_SHAKE: u8 = 15;
const MIDDLING_SHAKE: u8 = 8;
const SMALL_SHAKE: u8 = 4;
/// How long banners stand: a remark in the thick of things, a warning, and a title over bare ground.
const REMARK_TICKS: u8 = 56;
const WARNING_TICKS: u8 = 90;
const TITLE_TICKS: u8 = 130;
/// How far ahead a creature is when it is heard.
const EARSHOT: i16 = 200;
/// When a wolf's perk is told, after the missions have been read.
const PERK_TICK: u16 = 180;
/// The deeds whose points are shown as they are won.
const COUNTED: Events =
    Events::BOUNCED.union(Events::GOLDEN).union(Events::ESCAPED).union(Events::ROBBED);
/// A chain's bounces rise in pitch.
static BOUNCES: [Effect; 4] = [Effect::Bounce, Effect::Bounce2, Effect::Bounce3, Effect::Bounce4];

impl View {
    /// What stands over the start.
    pub(super) fn greet(&mut self, game: &Game) {
        if self.is_dash {
            self.banner.show("DASH!", TITLE_TICKS);
        } else if game.race.is_some() {
            self.caption.tell("Jump twice, drop on a rival: steal 5");
        } else if game.missions.rows().next().is_some() {
            self.caption.list_missions();
        }
    }

    #[inline]
    pub(super) fn react(&mut self, game: &Game, shot: &Shot, cues: &mut Cues) {
        for nth in 0..1 + usize::from(game.rival != Rival::None) {
            let wolf = &game.wolves[nth];
            let has_looked =
                wolf.events.contains(Events::FLIPPED) || wolf.body.has_put_off_a_jump();
            self.budget.spend(Work::Foresight, has_looked);
            let events = self.figures[nth].tick(wolf, game, shot);
            if nth == 0 || game.rival == Rival::Player {
                self.answer(events, wolf, game, shot, cues);
            } else if events.intersects(Events::DIED) && game.is_running() {
                self.caption.tell("Your ghost fell here. Run on!");
            }
        }
        if shot.speed != 0 {
            self.watch_course(game, cues);
        }
        if self.hud.tick(game) {
            self.banner.remark("NEW BEST", REMARK_TICKS);
            cues.play(Effect::Secret);
        }
        if let Some(setting) = self.passage.take_name(shot).filter(|_| game.is_running()) {
            let is_dusk = setting.night && !self.passage.shown().night;
            self.banner
                .show(if is_dusk { "NIGHTFALL" } else { title(setting.scenery) }, TITLE_TICKS);
            cues.play(Effect::Stage);
        }
        match &game.race {
            Some(race) => self.call(race.call(), cues),
            None if shot.time == 1 => cues.play(Effect::StartHowl),
            None if game.is_finale() => match credits::line_at(shot.time) {
                Some(Line::Large(words)) => self.banner.show(words, TITLE_TICKS),
                Some(Line::Small(words)) => self.caption.tell(words),
                None => {}
            },
            None if shot.time == PERK_TICK
                && game.rules == Rules::Hunt
                && !game.wolves[0].perk().hint.is_empty() =>
            {
                self.caption.tell(game.wolves[0].perk().hint);
            }
            None => {}
        }
    }

    fn call(&mut self, call: Call, cues: &mut Cues) {
        if self.called.replace(call) == Some(call) {
            return;
        }
        let (text, ticks, sound) = match call {
            Call::Count(count) => {
                (["1", "2", "3"][usize::from(count.clamp(1, 3) - 1)], REMARK_TICKS, Effect::Count)
            }
            Call::Go => ("GO!", REMARK_TICKS, Effect::Go),
            Call::Running { seconds_left: 1..=3 } => return cues.play(Effect::Count),
            Call::Running { .. } => return,
            Call::Won(0) => ("1P WINS", TITLE_TICKS, Effect::Secret),
            Call::Won(_) => ("2P WINS", TITLE_TICKS, Effect::Secret),
            Call::Drawn => ("A DRAW", TITLE_TICKS, Effect::Stage),
        };
        self.banner.show(text, ticks);
        cues.play(sound);
    }

    #[inline]
    fn answer(&mut self, events: Events, wolf: &Wolf, game: &Game, shot: &Shot, cues: &mut Cues) {
        let body = &wolf.body;
        if shot.time.is_multiple_of(4) && wolf.is_alive() && shot.speed != 0 {
            let scuffs =
                body.motion == Motion::Sliding || body.is_on_crumbling_ledge() || body.sunk() != 0;
            if body.guarded {
                let height = 4 + (shot.time as i16 & 12);
                self.effects.add(Kind::Sparkle, feet(wolf, game).offset(0, -height), 1);
            } else if scuffs && body.is_grounded() {
                self.effects.add(Kind::Dust, feet(wolf, game), -1);
            }
            if body.sunk() != 0 && shot.time.is_multiple_of(16) {
                cues.play(Effect::Sinking);
            }
        }
        if !events.is_empty() {
            self.budget.spend(Work::Answer, true);
            self.answer_moves(events, wolf, game, cues);
            self.answer_gains(events, wolf, game, shot, cues);
            self.answer_blows(events, wolf, game, shot, cues);
        }
    }

    #[inline(never)]
    fn answer_moves(&mut self, events: Events, wolf: &Wolf, game: &Game, cues: &mut Cues) {
        let feet = feet(wolf, game);
        let along = |by: i16| Point::new(feet.x.wrapping_add(by), feet.y);
        if events.contains(Events::LANDED) {
            cues.play(Effect::Land);
            self.effects.add(Kind::Dust, along(-HIND), 0);
            self.effects.add(Kind::Dust, along(FORE), 1);
        }
        if events.contains(Events::JUMPED) {
            cues.play(Effect::Jump);
            self.effects.add(Kind::Dust, along(-HIND).offset(0, 5), 0);
        }
        if events.contains(Events::FLIPPED) {
            cues.play(Effect::AirJump);
            self.effects.add(Kind::Dust, along(-HIND).offset(0, 8), 1);
            self.effects.add(Kind::Sparkle, along(0).offset(0, 4), 1);
        }
        if events.contains(Events::SLID) {
            cues.play(Effect::Slide);
        }
        if events.contains(Events::LAUNCHED) {
            cues.play(Effect::Spring);
            self.things.spring(feet.x);
            self.effects.scatter(Kind::Dust, feet.offset(0, 6), &[-1, 2]);
        }
    }

    #[inline(never)]
    fn answer_gains(
        &mut self,
        events: Events,
        wolf: &Wolf,
        game: &Game,
        shot: &Shot,
        cues: &mut Cues,
    ) {
        let chest = feet(wolf, game).offset(0, -14);
        if events.contains(Events::ATE) {
            let sound = match () {
                () if events.contains(Events::GOLDEN) => Effect::Golden,
                () if events.intersects(Events::COATED | Events::MAGNETISED) => Effect::Pickup,
                () if events.contains(Events::ARC) => Effect::WholeArc,
                () => Effect::Meat,
            };
            cues.play(sound);
            // Meat that was drawn in has come to the jaws.
            let at = Point::new(wolf.bite.x, wolf.bite.y.clamp(chest.y - 24, chest.y + 24));
            self.effects.scatter(
                Kind::Sparkle,
                at,
                if sound == Effect::Meat { &[2] } else { &[1, 3, 6] },
            );
        }
        if events.contains(Events::SNATCHED) {
            cues.play(Effect::Snatch);
            self.creatures.burst(wolf.bite);
            self.effects.scatter(Kind::Shard, wolf.bite, &[4, 8]);
            self.camera.shake(SMALL_SHAKE);
        }
        if events.contains(Events::ROBBED) {
            cues.play(Effect::Steal);
            self.creatures.burst(chest.offset(0, 16));
            self.camera.shake(MIDDLING_SHAKE);
        }
        if wolf.gain != 0 && events.intersects(COUNTED) {
            self.effects.count(wolf.gain, chest.y + 10);
        }
        if events.contains(Events::FRENZY) {
            self.music.begin_frenzy(cues);
            if game.race.is_none() {
                self.banner.remark("FRENZY!", REMARK_TICKS);
            }
            self.creatures.burst(chest);
            self.camera.shake(MIDDLING_SHAKE);
            self.colours.flash(shot);
        }
    }

    #[inline(never)]
    fn answer_blows(
        &mut self,
        events: Events,
        wolf: &Wolf,
        game: &Game,
        shot: &Shot,
        cues: &mut Cues,
    ) {
        let feet = feet(wolf, game);
        let chest = Point::new(feet.x.wrapping_add(FORE), feet.y - 12);
        if events.contains(Events::BOUNCED) {
            cues.play(BOUNCES[usize::from(wolf.chain.saturating_sub(1)).min(BOUNCES.len() - 1)]);
            self.creatures.burst(Point::new(feet.x.wrapping_add(6), wolf.blow.y));
            let is_great = game.track.at(wolf.blow.x).hazard.is_some_and(Hazard::is_chaser);
            self.camera.shake(if is_great { BIG_SHAKE } else { SMALL_SHAKE });
            if is_great {
                cues.play(Effect::Kill);
                self.effects.scatter(Kind::Shard, wolf.blow, &[-2, 1, 7]);
                self.colours.flash(shot);
            }
        }
        if events.contains(Events::SMASHED) {
            cues.play(Effect::Smash);
            self.creatures.burst(wolf.blow);
            self.effects.scatter(Kind::Debris, wolf.blow, &[3, 6, 8]);
            self.terrain.mend(wolf.blow.x);
            self.camera.shake(MIDDLING_SHAKE);
        }
        if events.contains(Events::SLAMMED) {
            cues.play(Effect::Smash);
            self.effects.scatter(Kind::Dust, feet, &[-2, 1, 5, 8]);
            self.camera.shake(MIDDLING_SHAKE);
        }
        if events.contains(Events::HIT) {
            let stumbled = events.contains(Events::STUMBLED);
            cues.play(if stumbled { Effect::Stumble } else { Effect::Shatter });
            self.effects.scatter(
                if stumbled { Kind::Dust } else { Kind::Shard },
                chest,
                &[-1, 1, 2, 4, 7],
            );
            if stumbled && game.race.is_none() {
                self.banner.remark("IT GAINS!", WARNING_TICKS);
            }
            self.camera.shake(BIG_SHAKE);
            self.colours.flash(shot);
        }
        if events.intersects(Events::DIED) {
            if !game.is_running() {
                cues.stop();
            }
            cues.play(Effect::Death);
            self.effects.scatter(Kind::Sparkle, chest, &[-2, 0, 3]);
            self.camera.shake(BIG_SHAKE);
            self.colours.flash(shot);
        }
    }

    #[inline]
    fn watch_course(&mut self, game: &Game, cues: &mut Cues) {
        if let Some(x) = self.camera.arrival(EARSHOT) {
            self.hear(game, x, cues);
        }
        if let Some(x) = self.camera.arrival(Hazard::ICICLE_STRIKES) {
            let column = game.track.at(x);
            let at = Point::new(x, column.perch().to_num::<i16>() - 4);
            match column.hazard {
                Some(Hazard::Icicle) => self.shatter(at, Effect::Icicle, cues),
                Some(Hazard::Rock | Hazard::Snowball) => self.shatter(at, Effect::Crumble, cues),
                Some(Hazard::Fish) => cues.play(Effect::Splash),
                _ => {}
            }
        }
        if let Some(x) = self.camera.arrival(GEYSER_WAKES) {
            let (column, before) = (game.track.at(x), game.track.at(x.wrapping_sub(COLUMN_WIDTH)));
            if column.ground == Ground::Geyser {
                cues.play(Effect::Geyser);
            } else if column.gust && !before.gust {
                cues.play(Effect::Gust);
            }
        }
        // A ledge falls once the wolf has left it behind, or when it no longer bears the wolf.
        let breaks = game.rival != Rival::Player && game.wolves[0].body.has_broken_through();
        let reach = if breaks { FORE } else { -HIND - COLUMN_WIDTH - 4 };
        let x = self.terrain.fallen;
        if game.x().wrapping_add(reach).wrapping_sub(x) >= 0 {
            let column = game.track.at(x);
            if column.shelf == Some(Shelf::Crumbling) {
                let at = Point::new(Track::middle(x), column.shelf_top.to_num::<i16>() + 8);
                self.shatter(at, Effect::Crumble, cues);
                self.terrain.mend(x);
            }
            self.terrain.fallen = x.wrapping_add(COLUMN_WIDTH);
        }
    }

    /// The column at `x` has come within earshot.
    #[inline(never)]
    fn hear(&mut self, game: &Game, x: i16, cues: &mut Cues) {
        match game.track.at(x).hazard {
            Some(Hazard::Frog) => cues.play(Effect::Frog),
            Some(Hazard::LowBee | Hazard::HighBee | Hazard::Hornet) => cues.play(Effect::Bee),
            Some(Hazard::Feather) => cues.play(Effect::Throw),
            Some(Hazard::Lunge) => cues.play(Effect::Alarm),
            // A glint draws the eye to it as it lets go.
            Some(Hazard::Icicle | Hazard::Rock) => {
                self.effects.add(Kind::Sparkle, Point::new(x, 24), 0)
            }
            _ => {}
        }
        // Ice is faster too, but only a rest has the stage's own pace.
        let here = game.track.at(game.x());
        if here.resting
            && core::mem::replace(&mut self.pace, here.pace) < here.pace
            && here.chase.is_none()
            && game.race.is_none()
        {
            self.banner.remark("FASTER!", REMARK_TICKS);
            cues.play(Effect::Stage);
        }
    }

    #[inline(never)]
    fn shatter(&mut self, at: Point, sound: Effect, cues: &mut Cues) {
        cues.play(sound);
        self.effects.scatter(Kind::Debris, at, &[-1, 1]);
        self.camera.shake(SMALL_SHAKE);
    }

    /// Brings a chaser on, moves it, and takes it off.
    pub(super) fn follow_chase(&mut self, game: &Game, shot: &Shot, cues: &mut Cues) {
        let Some(chaser) = &mut self.chaser else {
            if let Some((chase, _)) = game.chase().filter(|&(_, act)| act != Act::Escape)
                && let Some(scenery) = self.terrain.only_scenery()
            {
                self.chaser = Some(Chaser::new(chase, scenery));
                self.banner.show(chase.name(), WARNING_TICKS);
                cues.play(Effect::Quake);
            }
            return;
        };
        let (deed, chase) = (chaser.tick(game, shot), chaser.chase);
        if chaser.is_gone() {
            self.chaser = None;
        }
        let is_warning = game.chase().is_some_and(|(_, act)| act == Act::Warning);
        if is_warning && chase != Chase::Owl && shot.time.is_multiple_of(8) && shot.speed != 0 {
            self.camera.shake(MIDDLING_SHAKE);
            let x = shot.corner.x.wrapping_add(96 + (shot.time.wrapping_mul(83) & 255) as i16);
            self.effects.add(Kind::Debris, Point::new(x, 16 + (shot.time & 56) as i16), 0);
        }
        if game.act_ticks == 0
            && game.race.is_none()
            && game.chase().is_some_and(|(_, act)| act == Act::Climax)
        {
            self.banner.remark("FINISH IT", WARNING_TICKS);
        }
        self.budget.spend(Work::Answer, !matches!(deed, None | Some(Deed::Spray(_))));
        match deed {
            None => {}
            Some(Deed::Roar) => cues.play(match chase {
                Chase::Avalanche => Effect::RoarSnow,
                Chase::Sandworm => Effect::RoarWorm,
                Chase::CaveIn => Effect::RoarRock,
                Chase::Owl => Effect::Screech,
            }),
            Some(Deed::Fall(at)) => {
                cues.play(Effect::BossDown);
                self.creatures.burst(at);
                self.effects.scatter(Kind::Shard, at, &[-2, 1, 4, 6, 9]);
                self.camera.shake(BIG_SHAKE);
                self.colours.flash(shot);
                self.banner.show("ESCAPED!", WARNING_TICKS);
            }
            Some(Deed::Spray(at)) => self.effects.add(Kind::Dust, at, (shot.speed >> 4) as i8 + 1),
            Some(Deed::Lunge(at)) => {
                cues.play(Effect::Bite);
                self.effects.scatter(Kind::Shard, at, &[3, 6, 9]);
                self.camera.shake(BIG_SHAKE);
            }
            Some(Deed::Thump(at)) => {
                cues.play(Effect::Kill);
                self.effects.scatter(Kind::Debris, at, &[-1, 2, 5]);
                self.camera.shake(MIDDLING_SHAKE);
            }
            Some(Deed::Burst(at)) => {
                cues.play(Effect::Smash);
                self.creatures.burst(at);
                self.effects.scatter(Kind::Shard, at, &[2, 7]);
                self.camera.shake(MIDDLING_SHAKE);
            }
        }
    }
}

/// What stands over the gate of a scenery: no more than eight different letters.
const fn title(scenery: Scenery) -> &'static str {
    match scenery {
        Scenery::Forest => "FOREST",
        Scenery::Dunes => "DUNES",
        Scenery::Cavern => "CAVERN",
        Scenery::Glacier => "GLACIER",
        Scenery::Sea => "ICE SEA",
        Scenery::Peak => "THE PEAK",
    }
}

/// On the course.
fn feet(wolf: &Wolf, game: &Game) -> Point {
    Point::new(game.x().wrapping_sub(game.gap(wolf)), wolf.body.feet.to_num())
}
