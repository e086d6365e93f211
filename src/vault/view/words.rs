//! The status line, and the hint that says what to do now.

use super::actors::Actors;
use crate::ui::icons;
use crate::{
    art::{
        common::PANEL_FONT,
        vault::{HINT_FONT, ICONS},
    },
    ui::panel,
    vault::{
        Purpose,
        grid::Way,
        maze::Season,
        play::{Play, VaultPhase},
        puzzle::Fate,
        series::Rank,
    },
};
use rimekit::gfx::{Font, Spot, Window, text::decimal};

/// The window's rows during play.
pub const HUD_ROWS: u8 = 7;
const STATUS_ROW: u8 = 1;
const HINT_ROW: u8 = 3;
pub const BUTTONS_ROW: u8 = 5;
/// How near a ghost is when the lesson speaks of it.
const NEAR: u8 = 4;

/// Prints text in which ① to ④ stand for the Vault's icons: a spike, an empty socket, the first
/// crystal and the second.
#[inline(never)]
fn write(window: &mut Window, at: Spot, font: &Font, text: &[u8]) {
    panel::write(window, at, font, text);
    for (column, ascii) in (at.column..).zip(text) {
        if let Some(&icon) =
            ICONS.cells[0].get(usize::from(ascii.wrapping_sub(crate::ui::icon::OWN)))
        {
            window.put(Spot { column, ..at }, [icon]);
        }
    }
}

/// The panel's last two rows, which the map covers.
pub fn draw_buttons(window: &mut Window) {
    panel::body(window, BUTTONS_ROW..BUTTONS_ROW + 1);
    panel::bottom(window, HUD_ROWS - 1);
    panel::print(window, Spot::new(2, BUTTONS_ROW), icons!("✚ GO  Ⓐ+✚ THROW  Ⓑ UNDO   HOLD Ⓒ MAP"));
}

/// What the status line shows that changes within a Vault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Status {
    crystals: u8,
    steps_left: u8,
    spikes: u8,
}

#[derive(Debug)]
pub struct Words {
    pub rank: Rank,
    pub purpose: Purpose,
    status: Option<Status>,
    hint: &'static str,
}

impl Words {
    pub const fn new(rank: Rank, purpose: Purpose) -> Self {
        Self { rank, purpose, status: None, hint: "" }
    }

    /// Draws what never changes, and forgets the rest.
    pub fn lay_out(&mut self, window: &mut Window) {
        (self.status, self.hint) = (None, "");
        panel::top(window, 0);
        for row in [STATUS_ROW, HINT_ROW] {
            panel::body(window, row..row + 1);
            panel::rule(window, row + 1);
        }
        write(
            window,
            Spot::new(2, STATUS_ROW),
            &PANEL_FONT,
            icons!("VAULT        STEPS LEFT    ①SPIKES").as_bytes(),
        );
        if self.purpose == Purpose::Series {
            let [number, last] = [self.rank, Rank::last()].map(|rank| b'0' + rank.number());
            panel::print(window, Spot::new(8, STATUS_ROW), [number, b'/', last]);
        }
    }

    pub fn draw(&mut self, play: &Play, actors: &Actors, window: &mut Window) {
        let now = play.puzzle.now();
        let steps_left = play.puzzle.leg().length - now.step;
        let status = Status { crystals: play.before.crystals(), steps_left, spikes: now.spikes };
        if self.status.replace(status) != Some(status) {
            let sockets =
                [icons!("②②").as_bytes(), icons!("③②").as_bytes(), icons!("③④").as_bytes()]
                    [usize::from(status.crystals)];
            write(window, Spot::new(12, STATUS_ROW), &PANEL_FONT, sockets);
            panel::print(window, Spot::new(25, STATUS_ROW), decimal::<3>(steps_left.into(), b' '));
            panel::print(window, Spot::new(37, STATUS_ROW), [b'0' + now.spikes]);
        }
        if let Some(hint) = self.hint(play, actors)
            && !core::ptr::eq(hint, self.hint)
        {
            self.hint = hint;
            panel::body(window, HINT_ROW..HINT_ROW + 1);
            write(window, panel::centred(HINT_ROW, hint.as_bytes()), &HINT_FONT, hint.as_bytes());
        }
    }

    /// `None` keeps the hint that is there.
    fn hint(&self, play: &Play, actors: &Actors) -> Option<&'static str> {
        Some(match (play.phase, self.purpose) {
            (VaultPhase::Opening, _) => self.rank.plan().name,
            (VaultPhase::Stepping | VaultPhase::Throwing | VaultPhase::Undoing, _) => return None,
            (VaultPhase::Rewinding, _) => icons!("<< KEEP HOLDING Ⓑ TO RESTART"),
            (VaultPhase::Restarting, _) => "<< BACK TO THE START",
            (VaultPhase::Asking, Purpose::Room) => icons!("GIVE UP AND LOSE A HEART? Ⓐ YES Ⓑ NO"),
            (VaultPhase::Asking, Purpose::Series) => icons!("GIVE UP AND END THE GAME? Ⓐ YES Ⓑ NO"),
            (VaultPhase::Cheering, _) => icons!("③ THE FIRST CRYSTAL! ③"),
            (VaultPhase::Thawing, _) => "THE THAW! PLANTS BRIDGE THE GAPS",
            (VaultPhase::Triumphing, Purpose::Series) if self.rank == Rank::last() => {
                "gh EVERY VAULT IS THAWED! gh"
            }
            (VaultPhase::Triumphing, _) => "gh BOTH CRYSTALS! VAULT CLEARED gh",
            (VaultPhase::Looking, _) => goal(play),
            (VaultPhase::Waiting, _) => self.advice(play, actors),
        })
    }

    fn advice(&self, play: &Play, actors: &Actors) -> &'static str {
        let (now, leg) = (play.puzzle.now(), play.puzzle.leg());
        let is_threatened = actors.prospects.contains(&Some(Fate::Caught));
        let is_head_on = actors.shades.iter().any(|shade| shade.place.next(shade.goes) == now.wolf);
        let is_cornered = actors.prospects.iter().flatten().all(|&fate| fate == Fate::Stranded);
        match now.fate {
            Fate::Caught => icons!("CAUGHT!  Ⓑ UNDO  HOLD Ⓑ REWIND"),
            Fate::Stranded => icons!("YOU FELL!  Ⓑ UNDO  HOLD Ⓑ REWIND"),
            _ if is_cornered => icons!("DEAD END: ANY STEP WILL FALL. Ⓑ UNDO"),
            _ if now.wolf.steps_to(leg.goal) > leg.length - now.step => {
                icons!("TOO FAR FOR THE STEPS LEFT: Ⓑ UNDO")
            }
            _ if now.spikes == 0 && is_threatened => icons!("GHOST! NO SPIKES: GO ROUND OR Ⓑ UNDO"),
            _ if !is_threatened && Way::ALL.into_iter().any(|way| now.has_spike(way)) => {
                "SPIKES KILL GHOSTS, NOT YOU. STEP!"
            }
            _ if !is_threatened && play.puzzle.has_just_slain() => {
                "YOUR SPIKE HIT: THE GHOST IS GONE"
            }
            _ if now.spikes == 0 && play.controls.aiming => "NO SPIKES LEFT",
            _ if play.controls.aiming => icons!("NOW PUSH ✚ TO THROW A SPIKE THAT WAY"),
            _ if is_threatened && is_head_on => icons!("GHOST! HOLD Ⓐ AND PUSH ✚ TOWARDS IT"),
            _ if is_threatened => icons!("GHOST! Ⓐ+✚: THROW AT THE RED TILE"),
            _ if self.rank == Rank::LESSON => lesson(play, actors),
            _ => goal(play),
        }
    }
}

fn goal(play: &Play) -> &'static str {
    match play.puzzle.now().season {
        Season::Frozen => icons!("TAKE THE SHORTEST WAY DOWN TO ③"),
        Season::Thawed => icons!("TAKE THE SHORTEST WAY UP TO ④"),
    }
}

fn lesson(play: &Play, actors: &Actors) -> &'static str {
    let now = play.puzzle.now();
    let is_haunted = actors.shades.iter().any(|shade| shade.place.steps_to(now.wolf) <= NEAR);
    match (now.season, now.step) {
        (Season::Frozen, 1) => "NO HURRY: ICE FALLS ONLY AS YOU STEP",
        (Season::Frozen, 2) => "CRACKS COUNT STEPS: 3, 2, 1, FALL",
        (Season::Frozen, 3) => "ARROWS SHOW SAFE STEPS, NOT THE WAY",
        (_, 1..) if is_haunted => "RED MARKS WHERE A GHOST GOES NEXT",
        (Season::Frozen, 4) => "NO STEP TO SPARE: PLAN YOUR WAY",
        (Season::Frozen, 5) => "THE GOLD RING IS FOR THE WAY BACK UP",
        (Season::Frozen, 6) => icons!("HOLD Ⓒ FOR THE WHOLE MAP"),
        (Season::Thawed, 1 | 2) => "YOU CAN WALK ON PLANTS AND BRIDGES",
        _ => goal(play),
    }
}
