//! A panel that comes over a game. It is painted over several frames, so that none runs late.

use super::{
    Next,
    pause::{Choice, FIRST_MODE_ROW, Pause},
    playing::{Playing, Session, keep_report},
    summary::Summary,
};
use crate::{
    mode::{Mode, Outcome, Screen},
    save::Saves,
    sound::Effect,
    ui::{Keys, headline, panel},
};
use rimekit::{
    audio::Cues,
    clock::Behind,
    gfx::{Frame, SCREEN_ROWS},
    input::Buttons,
};

/// The rows that are covered first, and all that show while the rest is painted.
const FIRST_ROWS: u8 = 4;
const ROWS_PAINTED_A_FRAME: u8 = 12;
const ROWS_MOVED_A_FRAME: u8 = 6;
const ROWS_OPENED_A_FRAME: u8 = 3;
const ROWS_CLOSED_A_FRAME: u8 = 7;
/// How far what is to stay in sight reaches above and below its line.
const FOCUS_REACH: i16 = 24;
/// After a pause, the picture stands still for three counts of this many ticks.
const TICKS_A_COUNT: u8 = 24;
const COUNTS: [&str; 3] = ["GO!", "SET", "READY"];
/// The tick of a pause in which the game saves what it has put off. The panel is painted by then.
const SAVING_AGE: u16 = 12;
/// A pause of more rows is not closed up, since it would hide the middle of the picture anyway.
const MOST_ROWS_TO_CLOSE_UP: u8 = 18;

#[derive(Debug, Hash)]
#[allow(clippy::large_enum_variant, reason = "there is one, and no heap")]
enum Content {
    Pause(Pause),
    /// The game has ended, and the next tick makes the summary.
    Ended(Outcome),
    Summary(Summary),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// The frame of a game's last tick has saved its result, and has no time to begin the panel.
    Waiting,
    Starting,
    /// The empty panel is painted down to this row.
    Covering(u8),
    Writing,
    /// It is written, and has yet to be put where it hides least.
    Placing,
    /// The panel goes to the bottom of the window, and this many of its rows have yet to.
    Moving(u8),
    Open,
    Closing,
    /// The game has its window back, but video memory does not have all of it yet.
    Restored,
    /// The game is in sight, and goes on in this many ticks.
    Counting(u8),
    Gone,
}

#[derive(Debug, Hash)]
pub struct Overlay {
    content: Content,
    step: Step,
    age: u16,
    /// The panel's first row, which is 0 unless it stands at the bottom of the picture.
    top: u8,
    /// In rows, as are the next two.
    height: u8,
    shown: u8,
    /// How much of the window the game was showing.
    game_rows: u8,
}

impl Overlay {
    const fn new(content: Content, step: Step) -> Self {
        Self { content, step, age: 0, top: 0, height: 0, shown: 0, game_rows: 0 }
    }

    pub fn pause(cues: &mut Cues) -> Self {
        cues.pause();
        cues.play(Effect::Pause);
        Self::new(Content::Pause(Pause::default()), Step::Starting)
    }

    /// Pauses again, when the game was about to go on.
    pub fn reopen(&mut self, cues: &mut Cues) {
        if self.step == Step::Closing {
            // The game has not had its window back, so `game_rows` must be kept.
            self.step = self.repaint();
        } else {
            *self = Self::pause(cues);
        }
    }

    /// The step that paints the panel again. One that stands at the top keeps its menu meanwhile.
    fn repaint(&mut self) -> Step {
        if core::mem::take(&mut self.top) > 0 {
            self.shown = 0;
        }
        let is_painted = self.step == Step::Open && self.shown > 0;
        Step::Covering(if is_painted { FIRST_MODE_ROW } else { 0 })
    }

    pub const fn summary(outcome: Outcome) -> Self {
        Self::new(Content::Ended(outcome), Step::Waiting)
    }

    pub const fn screen(&self) -> Screen {
        if matches!(self.content, Content::Pause(_)) { Screen::Paused } else { Screen::GameOver }
    }

    /// Whether the game is about to go on.
    pub const fn is_leaving(&self) -> bool {
        matches!(self.step, Step::Closing | Step::Restored | Step::Counting(_) | Step::Gone)
    }

    pub fn is_gone(&self) -> bool {
        self.step == Step::Gone
    }

    #[inline(never)]
    pub fn tick(&mut self, keys: Keys, session: &mut Session, cues: &mut Cues) -> Option<Next> {
        self.age = self.age.checked_add(1).unwrap_or(1 << 15);
        if let Step::Counting(ticks) = self.step {
            if ticks.is_multiple_of(TICKS_A_COUNT) {
                cues.play(Effect::MenuMove);
            }
            self.step = if ticks > 1 { Step::Counting(ticks - 1) } else { Step::Gone };
            if keys.has(Buttons::START) {
                self.reopen(cues);
            }
            return None;
        }
        // On PAL the first tick may share a frame with the game's last, which has no time for this.
        if let Content::Ended(outcome) = self.content
            && self.step != Step::Waiting
        {
            self.content = Content::Summary(Summary::new(outcome, session, cues));
        }
        let is_leaving = self.is_leaving();
        match &mut self.content {
            Content::Summary(summary) => summary.tick(keys, session.playing, session.saves, cues),
            Content::Pause(pause) if !is_leaving => {
                if self.age == SAVING_AGE && !session.playing.is_finished {
                    session.mode.catch_up(session.saves);
                    keep_report(session.mode, session.saves);
                }
                self.step = match pause.tick(keys, session, cues)? {
                    Choice::Leave(next) => return Some(next),
                    // On PAL a panel can be dismissed before it has touched the picture.
                    Choice::Resume if self.step == Step::Starting => Step::Gone,
                    Choice::Resume => Step::Closing,
                    Choice::TurnPage if self.step == Step::Starting => Step::Starting,
                    // The next page has another height, so it is painted and placed afresh.
                    Choice::TurnPage => self.repaint(),
                };
                None
            }
            Content::Pause(_) | Content::Ended(_) => None,
        }
    }

    /// Draws the game and the panel over it. The panel's sprites go first, so that they have room.
    #[inline(never)]
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        mode: &mut dyn Mode,
        playing: &Playing,
        saves: &Saves,
    ) {
        if self.step == Step::Waiting {
            self.step = Step::Starting;
            return mode.draw(frame, Behind::default());
        }
        let is_whole = self.shown == self.height;
        match (self.step, &mut self.content) {
            (Step::Open, Content::Pause(pause)) => {
                pause.refresh(&mut frame.window, self.top, mode, playing);
                if is_whole {
                    pause.draw(frame, self.top, self.age);
                }
            }
            (Step::Open, Content::Summary(summary)) if is_whole => {
                summary.draw(frame, playing, self.top, self.age);
            }
            (Step::Closing, _)
                if self.shown <= self.game_rows.min(FIRST_ROWS) + ROWS_CLOSED_A_FRAME =>
            {
                frame.window.clear();
                let display = frame.display_mut();
                (display.window_rows, display.window_at_bottom) = (self.game_rows, false);
                mode.resume(frame);
                self.step = Step::Restored;
            }
            (Step::Restored, _) if frame.is_loaded() => {
                let counts = mode.is_real_time() && !playing.is_finished;
                self.step = if counts { Step::Counting(3 * TICKS_A_COUNT) } else { Step::Gone };
            }
            (Step::Counting(ticks), _) => draw_count(frame, ticks, mode.focus()),
            _ => {}
        }
        let own_sprites = frame.sprites.count();
        // So that the mode knows when nothing covers the top of its planes.
        if self.top > 0 && matches!(self.step, Step::Moving(_) | Step::Open | Step::Closing) {
            frame.display_mut().window_at_bottom = true;
        }
        mode.draw(frame, Behind::default());
        self.step = self.next_step(frame, mode, playing, saves);
        if !matches!(self.step, Step::Restored | Step::Counting(_) | Step::Gone) {
            let is_low = self.top > 0 && !matches!(self.step, Step::Moving(_));
            let display = frame.display_mut();
            (display.window_rows, display.window_at_bottom) = (self.shown, is_low);
            let first = if is_low { SCREEN_ROWS - self.shown } else { 0 };
            frame.sprites.cover(first..first + self.shown, own_sprites);
        }
    }

    fn next_step(
        &mut self,
        frame: &mut Frame,
        mode: &mut dyn Mode,
        playing: &Playing,
        saves: &Saves,
    ) -> Step {
        match self.step {
            Step::Starting => {
                self.game_rows = frame.display().window_rows;
                self.shown = self.game_rows.min(FIRST_ROWS);
                cover(frame, 0..FIRST_ROWS);
                Step::Covering(FIRST_ROWS)
            }
            Step::Covering(row) => {
                let end = SCREEN_ROWS.min(row + ROWS_PAINTED_A_FRAME);
                cover(frame, row..end);
                if end == SCREEN_ROWS { Step::Writing } else { Step::Covering(end) }
            }
            Step::Writing => {
                let free = match &mut self.content {
                    Content::Summary(summary) => summary.paint(frame, mode, playing, saves),
                    Content::Pause(pause) => pause.paint(frame, mode),
                    Content::Ended(_) => return Step::Writing,
                };
                self.height = SCREEN_ROWS.min(free + 1);
                self.shown = self.shown.min(self.height);
                panel::bottom(&mut frame.window, self.height - 1);
                Step::Placing
            }
            Step::Placing => mode.focus().map_or(Step::Open, |line| self.avoid(line, frame)),
            Step::Moving(rows) => {
                let left = rows.saturating_sub(ROWS_MOVED_A_FRAME);
                for row in (left..rows).rev() {
                    panel::copy_row(&mut frame.window, row, self.top + row);
                }
                self.shown = 0;
                if left == 0 { Step::Open } else { Step::Moving(left) }
            }
            Step::Open => {
                self.shown = self.height.min(self.shown + ROWS_OPENED_A_FRAME);
                Step::Open
            }
            Step::Closing => {
                self.shown -= ROWS_CLOSED_A_FRAME;
                Step::Closing
            }
            Step::Waiting | Step::Restored | Step::Counting(_) | Step::Gone => self.step,
        }
    }

    /// Keeps the panel off a line of the picture, as far as it can.
    #[inline(never)]
    fn avoid(&mut self, line: i16, frame: &mut Frame) -> Step {
        let room = [line, i16::from(SCREEN_ROWS) * 8 - line].map(|it| (it - FOCUS_REACH) / 8);
        let ([above, below], height) = (room, i16::from(self.height));
        let is_pause = matches!(self.content, Content::Pause(_));
        if is_pause && height > above.max(below) && self.height <= MOST_ROWS_TO_CLOSE_UP {
            self.height = panel::close_up(&mut frame.window, FIRST_MODE_ROW..self.height);
            self.shown = self.shown.min(self.height);
        }
        if above >= below.min(self.height.into()) || self.height == SCREEN_ROWS {
            return Step::Open;
        }
        self.top = SCREEN_ROWS - self.height;
        Step::Moving(self.height)
    }
}

/// Paints these rows of an empty panel.
fn cover(frame: &mut Frame, rows: core::ops::Range<u8>) {
    if rows.start == 0 {
        panel::top(&mut frame.window, 0);
    }
    panel::body(&mut frame.window, rows.start.max(1)..rows.end);
}

/// Shows the count after a pause, in the half of the picture that `focus` is not in.
fn draw_count(frame: &mut Frame, ticks: u8, focus: Option<i16>) {
    let word = COUNTS[usize::from((ticks - 1) / TICKS_A_COUNT)];
    // A frame may hold two ticks, so more than a word's first must load it.
    if (ticks - 1) % TICKS_A_COUNT >= TICKS_A_COUNT - 3 {
        headline::load(frame, word);
    }
    let is_high = focus.is_some_and(|line| line < i16::from(SCREEN_ROWS) * 4);
    headline::draw(&mut frame.sprites, word, if is_high { 152 } else { 52 }, 0);
}
