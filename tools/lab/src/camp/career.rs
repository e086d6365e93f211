//! A career of the regular bots, from a blank cartridge until nothing is left to earn.
//!
//! It has only the pad. Each game is a sitting of its own from power-on: the camp, if there is
//! anything to do there, and then the game that has had the least of its share of the time.

use super::{Visitor, camp};
use crate::{
    den::balance::where_it_is_stuck,
    host::{Held, Host, IDLE, is_asking},
    pad::{Pad, entry},
    player::Player,
    run::bot::Skill,
};
use anyhow::{Context, Result, ensure};
use rimefang::{
    camp::{
        Bits, Standing, bounty, settle,
        stations::Station,
        tables::{BEASTS, DEEDS, Deed, Measure, Place, Prize, WARES},
    },
    den::{Scene, progress::Progress},
    dice::{Dice, Seed},
    outfit::Hero,
    save::Fact,
    shell::{App, Screen, Stage},
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;
use std::{env, fmt::Write};

pub(super) const MINUTE: u32 = 3600;
pub(super) const HOUR: u32 = 60 * MINUTE;
/// Each game with its place in the title's menu, and its share of the time.
const SHARES: [(Place, u16, u32); 5] = [
    (Place::Hunt, entry::RUN, 6),
    (Place::Den, entry::DEN, 10),
    (Place::Vault, entry::VAULT, 4),
    (Place::Skirmish, entry::SKIRMISH, 5),
    (Place::Classic, entry::RUN, 1),
];
/// The Skirmish's bot decides at once, so each of its presses is charged this many frames of thought;
/// and each summary this many of reading.
const THOUGHT: u32 = 60;
const READING: u32 = 600;
/// How often it is asked what the game in hand has earned so far.
const LOOK_FRAMES: u32 = MINUTE / 2;
const LONGEST_GAME: u32 = 3 * HOUR;
const LONGEST_CAREER: u32 = 16 * HOUR;

/// From a power-on to the end of a game.
#[derive(Clone, Default)]
pub(super) struct Sitting {
    pub setup: Setup,
    pub presses: Vec<Held>,
}

pub(super) struct Career {
    pub seed: Seed,
    dice: Dice,
    /// Its skill in Run.
    pub skill: Skill,
    /// A game that it never plays.
    left_out: Option<Place>,
    save: Vec<u8>,
    /// The cartridge at the end of each game that won a shard, with the shards that it then had.
    pub milestones: Vec<(u8, Vec<u8>)>,
    pub frames: u32,
    spent: [u32; SHARES.len()],
    /// Which of HUNT and CLASSIC the title's RUN is set to.
    run_rules: Place,
    pub known: Standing,
    /// Each deed, shard and ware, with its frame.
    timeline: Vec<(u32, String)>,
    /// The frames of those, and of each new mission, page of a book and mark.
    finds: Vec<u32>,
    /// The same, with each rise of a bounty while the larder has something left to buy with it.
    rewards: Vec<u32>,
    bounty: u16,
    /// How many deeds and missions each game has earned.
    pub games: Vec<u16>,
    pub finale_at: Option<u32>,
    pub last_sitting: Option<Sitting>,
}

pub(super) fn clock(frames: u32) -> String {
    format!("{}:{:02}", frames / HOUR, frames % HOUR / MINUTE)
}

pub(super) fn standing_of(app: &App) -> Standing {
    settle(&mut app.saves().clone()).0
}

impl Career {
    pub fn new(seed: Seed, left_out: Option<Place>) -> Self {
        Self {
            seed,
            left_out,
            skill: Skill::REGULAR,
            milestones: Vec::new(),
            dice: Dice::new(seed),
            save: Vec::new(),
            frames: 0,
            spent: [0; _],
            run_rules: Place::Hunt,
            known: Standing::default(),
            timeline: Vec::new(),
            finds: vec![0],
            rewards: vec![0],
            bounty: 0,
            games: Vec::new(),
            finale_at: None,
            last_sitting: None,
        }
    }

    /// Notes what has been earned since the last look.
    fn look(&mut self, app: &App) {
        let (now, before) = (standing_of(app), self.known);
        let deeds = DEEDS.iter().filter(|deed| now.has_done(deed) && !before.has_done(deed));
        let deeds = deeds.map(|deed| match deed.is_shard() {
            true => format!("**{}**", deed.name),
            false => deed.name.to_owned(),
        });
        let bought = now.ledger.bought.without(&before.ledger.bought);
        let wares = WARES.iter().filter(|ware| bought.has(ware.bit));
        let wares =
            wares.map(|ware| format!("*{}*", String::from_utf8_lossy(ware.prize.name().as_ref())));
        self.timeline.extend(deeds.chain(wares).map(|name| (self.frames, name)));
        let sum = |it: &Standing| it.collections().iter().map(Bits::count).sum::<u16>();
        let earlier = std::mem::replace(&mut self.bounty, bounty(&app.saves().reported));
        let is_new = sum(&now) > sum(&before);
        self.finds.extend(is_new.then_some(self.frames));
        if is_new || self.bounty > earlier && now.next_ware().is_some() {
            self.rewards.push(self.frames);
        }
        self.known = now;
    }

    /// Whether a game has anything left to give.
    fn has_use_for(&self, place: Place) -> bool {
        let known = &self.known;
        let lacks_ware = WARES.iter().any(|ware| !known.owns(ware.prize));
        // What is left of the camp's own deeds is in the books, which these two fill.
        let lacks_page = known.next_deed(Some(Place::Camp)).is_some()
            && matches!(place, Place::Hunt | Place::Den);
        let is_of_use = known.next_deed(Some(place)).is_some()
            || lacks_page
            || place == Place::Hunt && lacks_ware;
        is_of_use && Some(place) != self.left_out
    }

    /// One of a place's first two open deeds.
    fn aim(&mut self, place: Place) -> Option<&'static Deed> {
        let open = DEEDS.iter().filter(|deed| deed.place == place && self.known.is_open(deed));
        self.dice.pick(&Vec::from_iter(open.take(2))).copied()
    }

    /// Sees the rewards, buys what it can, and takes a wolf.
    fn visit_camp(&mut self, host: &mut Host, hero: Hero) -> Result<()> {
        host.enters_camp()?;
        let affordable = |host: &Host| {
            let standing = camp(&host.app)?.standing();
            let ware = standing.next_ware().filter(|ware| ware.price <= standing.larder())?;
            WARES.iter().position(|it| it.bit == ware.bit)
        };
        if affordable(host).is_some() {
            host.visits(Station::Larder)?;
            while let Some(row) = affordable(host) {
                host.chooses_row(row as u8)?;
            }
            host.taps(Buttons::B, 1)?;
        }
        if hero != self.known.ledger.hero {
            host.visits(Station::Wolf(hero))?;
        }
        host.watches_rewards()
    }

    /// From the title to a game's first frame.
    fn start(&mut self, host: &mut Host, share: usize, aim: Option<&Deed>) -> Result<()> {
        let (place, entry, _) = SHARES[share];
        if entry == entry::RUN && std::mem::replace(&mut self.run_rules, place) != place {
            host.taps(Buttons::RIGHT, 1)?;
        }
        host.taps(Buttons::DOWN, entry)?;
        host.taps(Buttons::START, 1)?;
        ensure!(!is_asking(&host.app), "a {place:?} was left unfinished");
        if matches!(host.app.stage(), Stage::Den(den) if matches!(den.scene(), Scene::Menu(_))) {
            let progress = Progress::read(host.app.saves());
            let (open, chosen) = (progress.winters_open(), progress.winter);
            let is_for_a_winter =
                aim.is_some_and(|deed| deed.measure == Measure::Told(Fact::WinterWon));
            let wanted = if is_for_a_winter { open - 1 } else { 0 };
            host.taps(Buttons::RIGHT, ((wanted + open - chosen.min(open - 1)) % open).into())?;
        }
        Ok(())
    }

    fn play_to_the_summary(&mut self, host: &mut Host) -> Result<()> {
        let (mut player, mut last) = (Player::regular(self.skill, Seed(self.dice.roll())), IDLE);
        let (start, mut looked) = (self.frames, self.frames);
        while host.app.screen() != Screen::GameOver {
            let held = player.buttons(&host.app);
            let is_by_turns = host.app.screen() == Screen::Skirmish;
            self.frames += 1 + THOUGHT * u32::from(is_by_turns && !(held[0] - last[0]).is_empty());
            host.step(held);
            last = held;
            if self.frames - looked >= LOOK_FRAMES {
                looked = self.frames;
                self.look(&host.app);
            }
            ensure!(
                self.frames - start < LONGEST_GAME,
                "{}",
                match host.app.stage() {
                    Stage::Den(den) => where_it_is_stuck(den.game()),
                    _ =>
                        format!("stuck on {:?}, seed {:04X}", host.app.screen(), host.app.seed().0),
                }
            );
        }
        self.frames += READING;
        host.taps(Buttons::empty(), 30)
    }

    /// One sitting: a game of this share, or the finale.
    pub fn sit(&mut self, share: Option<usize>) -> Result<()> {
        let setup = Setup { save: self.save.clone(), ..Setup::default() };
        let (mut host, before, start) = (Host::boot(&setup), self.known, self.frames);
        let aim = share.and_then(|share| self.aim(SHARES[share].0));
        let pack = Vec::from_iter(Hero::ALL.into_iter().filter(|&it| before.owns(Prize::Wolf(it))));
        // Where any wolf will do, it takes one that has a deed or marks of its own to earn there.
        let is_there = |deed: &&Deed| aim.is_some_and(|it| it.place == deed.place);
        let own_deed =
            || DEEDS.iter().filter(is_there).find_map(|it| it.hero.filter(|_| before.is_open(it)));
        let marks = |&hero: &Hero| {
            BEASTS
                .iter()
                .filter_map(|it| it.mark(hero))
                .filter(|&it| before.ledger.marks.has(it))
                .count()
        };
        let any = match share.map(|share| SHARES[share].0) {
            Some(Place::Den) => pack.iter().copied().min_by_key(marks),
            _ => self.dice.pick(&pack).copied(),
        };
        let hero = aim.and_then(|deed| deed.hero).or_else(own_deed).or(any).unwrap_or_default();
        // The moment of the press makes the seed.
        host.taps(Buttons::empty(), 20 + self.dice.below(200))?;
        self.visit_camp(&mut host, hero)?;
        match share {
            Some(share) => {
                host.taps(Buttons::B, 1)?;
                self.start(&mut host, share, aim)?;
            }
            None => host.visits(Station::Trail)?,
        }
        self.frames += host.presses.len() as u32;
        self.look(&host.app);
        let earned = |it: &Standing| it.ledger.done.count() + it.missions.count();
        let earlier = earned(&self.known);
        if share.is_none() {
            self.finale_at.get_or_insert(self.frames);
        }
        self.play_to_the_summary(&mut host)?;
        self.look(&host.app);
        self.games.push(earned(&self.known) - earlier);
        share.into_iter().for_each(|share| self.spent[share] += self.frames - start);
        if env::var_os("RIMEFANG_CAREER_LOG").is_some() {
            let (place, told) =
                (share.map(|share| SHARES[share].0), host.app.saves().reported.amounts);
            let (known, score) = (&self.known, host.app.score());
            let totals = [
                known.meat,
                known.missions.count(),
                known.items.count(),
                known.ledger.beasts.count(),
            ];
            eprintln!(
                "{:04X} {} {place:?} {hero:?} {score} {told:?} {totals:?}",
                self.seed.0,
                clock(self.frames)
            );
        }
        self.save = host.battery.0.to_vec();
        let shards = self.known.ledger.done.shards();
        if shards > before.ledger.done.shards() {
            self.milestones.push((shards, self.save.clone()));
        }
        self.last_sitting = Some(Sitting { setup, presses: host.presses });
        Ok(())
    }

    pub fn live_until(&mut self, is_over: impl Fn(&Self) -> bool) -> Result<()> {
        while !is_over(self) && self.frames < LONGEST_CAREER {
            let finale = self.known.is_finale_waiting();
            let useful = (0..SHARES.len()).filter(|&share| self.has_use_for(SHARES[share].0));
            let share =
                useful.min_by_key(|&share| self.spent[share] / SHARES[share].2).unwrap_or_default();
            self.sit((!finale).then_some(share))
                .with_context(|| format!("at {}", clock(self.frames)))?;
        }
        Ok(())
    }

    /// The longest wait for a reward, and for something new, of those that began before this frame.
    pub fn longest_waits(&self, before: u32) -> [u32; 2] {
        [&self.rewards, &self.finds].map(|frames| {
            let waits = frames.windows(2).filter(|pair| pair[0] < before);
            waits.map(|pair| pair[1] - pair[0]).max().unwrap_or_default()
        })
    }

    /// The last three things that it earned, each with its time.
    pub fn last_earned(&self) -> String {
        let last = &self.timeline[self.timeline.len().saturating_sub(3)..];
        Vec::from_iter(last.iter().map(|(at, name)| format!("{name} {}", clock(*at)))).join(", ")
    }

    /// A Markdown table, by the half hour at first and then by the hour.
    pub fn table(&self) -> String {
        let start = |frames: u32| frames - frames % if frames < 2 * HOUR { HOUR / 2 } else { HOUR };
        let mut table =
            String::from("| From | Earned: **shards**, deeds and *wares* |\n|--:|---|\n");
        for row in self.timeline.chunk_by(|one, next| start(one.0) == start(next.0)) {
            let names = Vec::from_iter(row.iter().map(|(_, name)| name.as_str())).join(", ");
            writeln!(table, "| {} | {names} |", clock(start(row[0].0))).ok();
        }
        table
    }
}
