//! The panel at the top: the status and the advice, or a chapter's lesson.

use super::{actors::Actors, advice};
use crate::{
    art::{common::PANEL_FONT, vault::ICONS},
    ui::{Text, headline, icon, icons, panel},
    vault::{
        play::{Play, ROOM_UNDOS, Scene},
        series::Grade,
    },
};
use rimekit::gfx::{Frame, Spot, SpriteList, Window, text::decimal};

/// The window's rows during play, and during a lesson.
pub const HUD_ROWS: u8 = 5;
const LESSON_ROWS: u8 = 15;
const STATUS_ROW: u8 = 1;
const ADVICE_ROW: u8 = 3;

/// Prints text in which ① to ⑧ stand for the Vault's icons: a spike, an empty socket, the two
/// crystals, the three grades from bronze up, and a skull.
#[inline(never)]
pub fn write(window: &mut Window, at: Spot, text: &[u8]) {
    let cell = |&ascii: &u8| match ICONS.cells[0].get(usize::from(ascii.wrapping_sub(icon::OWN))) {
        Some(&icon) => icon,
        None => panel::glyph(&PANEL_FONT, ascii),
    };
    window.put(at, text.iter().map(cell));
}

/// The same in the middle of a row. Returns the row for the next line.
#[inline(never)]
pub fn centre(window: &mut Window, row: u8, text: &[u8]) -> u8 {
    write(window, panel::centred(row, text), text);
    row + 2
}

pub const fn medal(grade: Grade) -> u8 {
    icons!("⑤⑥⑦").as_bytes()[grade as usize]
}

/// What the status line shows that changes within a Vault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Status {
    crystals: u8,
    steps_left: u8,
    spikes: u8,
    undos: u8,
}

#[derive(Debug, Default)]
pub struct Words {
    /// The series so far.
    pub medals: Text,
    status: Option<Status>,
    advice: &'static str,
}

impl Words {
    /// Draws all of it on a blank window. After a pause in mid-step, the advice is the line that was there.
    pub fn resume(&mut self, play: &Play, actors: &Actors, frame: &mut Frame) {
        let advice = self.advice;
        self.lay_out(play, frame);
        if !advice.is_empty() {
            self.advise(advice, &mut frame.window);
        }
        self.draw(play, actors, &mut frame.window);
    }

    fn advise(&mut self, advice: &'static str, window: &mut Window) {
        self.advice = advice;
        panel::body(window, ADVICE_ROW..ADVICE_ROW + 1);
        centre(window, ADVICE_ROW, advice.as_bytes());
    }

    /// Draws what never changes, and forgets the rest.
    #[inline(never)]
    fn lay_out(&mut self, play: &Play, frame: &mut Frame) {
        (self.status, self.advice) = (None, "");
        let rows = if play.scene == Scene::Lesson { LESSON_ROWS } else { HUD_ROWS };
        let chapter = play.rank.plan().chapter;
        if play.scene == Scene::Lesson {
            headline::load(frame, chapter.name());
        }
        frame.display_mut().window_rows = rows;
        let window = &mut frame.window;
        panel::top(window, 0);
        panel::body(window, 1..rows - 1);
        panel::bottom(window, rows - 1);
        if play.scene == Scene::Lesson {
            centre(window, 4, self.medals.as_ref());
            let row = chapter
                .lesson()
                .lines
                .iter()
                .fold(6, |row, line| centre(window, row, line.as_bytes()));
            panel::rule(window, row);
            centre(window, row + 1, icons!("Ⓐ Begin").as_bytes());
            return;
        }
        panel::rule(window, STATUS_ROW + 1);
        let line = match play.scene {
            Scene::Series => Text::from("VAULT ").number(play.rank.number().into()),
            Scene::Room => Text::from("VAULT"),
            Scene::Ending => {
                centre(window, STATUS_ROW, self.medals.as_ref());
                return;
            }
            Scene::Demo => {
                let name = Text::from("THE VAULT: ").then(play.rank.plan().name);
                centre(window, STATUS_ROW, name.as_ref());
                return;
            }
            Scene::Lesson => return,
        };
        write(window, Spot::new(2, STATUS_ROW), line.as_ref());
        write(window, Spot::new(14, STATUS_ROW), icons!("STEPS     ①   UNDOS").as_bytes());
    }

    #[inline(never)]
    pub fn draw(&mut self, play: &Play, actors: &Actors, window: &mut Window) {
        if !play.plays_itself() {
            self.draw_status(play, window);
        }
        if play.scene != Scene::Lesson
            && let Some(advice) = advice::line(play, actors)
            && !core::ptr::eq(advice, self.advice)
        {
            self.advise(advice, window);
        }
    }

    fn draw_status(&mut self, play: &Play, window: &mut Window) {
        let now = play.puzzle.now();
        let steps_left = now.steps_left(play.puzzle.leg());
        let status = Status {
            crystals: play.before.crystals(),
            steps_left,
            spikes: now.spikes,
            undos: play.undos,
        };
        if self.status.replace(status) == Some(status) {
            return;
        }
        let mut put = |column, text: &[u8]| write(window, Spot::new(column, STATUS_ROW), text);
        let sockets = [icons!("②②"), icons!("③②"), icons!("③④")];
        put(11, sockets[usize::from(status.crystals)].as_bytes());
        put(20, &decimal::<2>(steps_left.into(), b' '));
        put(25, &[b'0' + now.spikes]);
        let [tens, ones] = decimal::<2>(play.undos.min(99).into(), b' ');
        match play.scene {
            Scene::Room => put(34, &[ones, b'/', b'0' + ROOM_UNDOS]),
            _ => put(34, &[tens, ones, b' ', medal(Grade::of(play.undos))]),
        }
    }

    pub fn draw_sprites(&self, play: &Play, sprites: &mut SpriteList, clock: u16) {
        if play.scene == Scene::Lesson {
            headline::draw(sprites, play.rank.plan().chapter.name(), 11, clock);
        }
    }
}
